// What an owner is told about refusals and runs: what it is, why, and how to change it.

import { attribute, isValidSelector, matches, tagOf } from '../dom/node.js';
import { mentions } from '../lexicon/match.js';
import type { ErrorCode } from '../model/answer.js';
import type { RefusalCode } from '../model/refusals.js';
import type { Risk } from '../model/risk.js';
import type { Run } from '../model/run.js';
import { mergeSettings } from '../model/settings.js';
import { shorten, tidy } from '../model/text.js';
import type { Basis } from '../runtime/shared.js';
import { FIELDS } from '../tree/roles.js';

const SAFE = 'If it only reads, pick it under Correct and call it safe.';
const OPT_IN = 'A <wcc-tool> offers a form that writes, and the browser then asks the visitor.';
const NEVER = 'No setting changes that.';
const APPROVE = 'Run wcc manifest again, and publish the new file.';

export const REMEDIES: Record<RefusalCode, string> = {
  credentials: NEVER,
  payment: NEVER,
  not_get: OPT_IN,
  post_search: 'Add post-search to the element, or paste this.',
  changes_state: SAFE,
  signs_out: NEVER,
  opens_editor: SAFE,
  unknown_action: SAFE,
  scripted: SAFE,
  download: NEVER,
  other_site: NEVER,
  no_evidence: 'If it filters, pick it under Correct and say so.',
  ambiguous: 'Label one button "Search", or paste this.',
  row_control: `If the results are not the right list, pick that under Correct. ${OPT_IN}`,
  setting: 'If it filters, pick it under Correct and say so.',
  hidden: 'It is judged again when it is shown.',
  declared_tool: 'Remove its toolname to have it scanned.',
  frame: "Add the script tag to the frame's own page.",
  excluded: 'Take it out of exclude or exclude-paths, or remove its data-wcc="ignore".',
  signed_in: 'Remove signed-in="off" to offer tools here.',
  invalid_learned: 'Run wcc learn again, and publish the new file.',
  invalid_setting: 'Correct that setting.',
  invalid_opt_in: 'Correct that <wcc-tool>, or remove it.',
  invalid_hint: 'Correct that hint, or remove it. The other hints still work.',
  critical_action: 'Change its mode to prepare.',
  unapproved_new: APPROVE,
  unapproved_changed: APPROVE,
  invalid_manifest: APPROVE,
  limit: 'Exclude parts of the page that agents do not need.',
};

const FAILURES: Record<ErrorCode, string> = {
  invalid_input: 'The input was not valid, so nothing was done. The answer names the property.',
  not_found: 'The page has no such thing. The answer lists what it has.',
  not_on_this_page: 'This page does not offer it.',
  withheld: 'It might have changed something, so it was stopped. Withheld says why.',
  unsaved_input: 'It would have lost or sent what the visitor typed. Send or clear that first.',
  target_changed: 'The page changed during the call. Call it again.',
  effect_not_observed:
    'The page did not change as it should. If the wrong list is read, pick the right one under Correct.',
  http_error: 'The server answered with an error, or not at all.',
  auth_required: 'The site asked the visitor to sign in.',
  aborted: 'The caller gave up.',
  outcome_unknown:
    'The server failed or gave no clear reply, so it may still have been done. Check before you repeat it.',
};

export function outcomeOf({ status, effect, errorCode, steps }: Run): string {
  if (errorCode) return FAILURES[errorCode];
  if (status === 'declined')
    return `${steps.at(-1) ?? 'The visitor did not allow it'}. It is sent only once they press OK.`;
  return status === 'pending'
    ? 'Its outcome has not been seen yet. A reader on the next page tells it.'
    : (effect ?? '');
}

/** What a refusal's own message leaves out about the worst side effect. */
export function dangerOf(label: string, { sideEffect }: Risk): string {
  if (sideEffect !== 'destructive_or_financial') return '';
  return mentions(label, 'spend')
    ? 'It spends money.'
    : mentions(label, 'destroy')
      ? 'It deletes something.'
      : 'It may delete something or spend money.';
}

/** An element as an owner would know it: by its tag, its id or class, and its first words. */
export function nameOfElement(element: Element): string {
  const [id, name] = [attribute(element, 'id'), attribute(element, 'class').match(/\S+/)?.[0]];
  const label = attribute(element, 'aria-label') || attribute(element, 'placeholder') || attribute(element, 'alt');
  const words = matches(element, FIELDS) ? attribute(element, 'name') : ((element as HTMLElement).innerText ?? '');
  const text = shorten(tidy(label || words.slice(0, 200)), 40);
  return `${tagOf(element)}${id ? `#${id}` : name ? `.${name}` : ''}${text && ` “${text}”`}`;
}

/** The setting or attribute that excludes an element. */
export function excluderOf(element: Element, { options }: Basis): string {
  const selector = mergeSettings(options).exclude.find((each) => isValidSelector(each) && matches(element, each));
  return selector ? `exclude="${selector}"` : 'data-wcc="ignore"';
}
