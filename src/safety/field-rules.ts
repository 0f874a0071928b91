import { labelOf, type Field } from '../controls/field.js';
import { isReachable } from '../detect/openers.js';
import type { Page } from '../detect/page.js';
import { parseAddress } from '../dom/address.js';
import { attribute, matches } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, isExactly, mentions } from '../lexicon/match.js';
import { worstOf } from '../model/risk.js';
import { inputType, secretIn, triggersWrite } from '../tree/forms.js';
import { labelsOf } from '../tree/names.js';
import { isInSight } from '../tree/page-tree.js';
import { codeOf, isDisabled } from '../tree/roles.js';
import { contains, lineage, parentOf } from '../tree/structure.js';
import { judgeAddress } from './address-rules.js';
import { commandIn, judgeLink } from './link-rules.js';
import { firstVerdict, type Rule, type Verdict } from './verdict.js';

/** Not among the words that react, because a link that says it opens a film. */
const WATCH = ['watch'];

export const fieldCode = ({ element }: Field): string => `${foldCode(attribute(element, 'name'))} ${codeOf(element)}`;

export const secretOf = (field: Field): 'credentials' | 'payment' | undefined =>
  secretIn(field.element, field.labels.join(' '));

/** A trap for robots is out of sight. A styled checkbox or select is too, but has a visible stand-in. */
export function isUsable({ tree }: Page, field: Field): boolean {
  const { element, kind } = field;
  if (MARKUP.honeypot.test(fieldCode(field))) return false;
  if ((kind === 'select' || field.choices.length === 0) && isDisabled(element)) return false;
  if (kind === 'box' && matches(element, '[readonly],[type=file i],[aria-hidden=true][tabindex="-1"]')) return false;
  if (kind === 'date-box' && matches(element, '[aria-hidden=true]')) return false;
  // These may hide their own input inside what is drawn for them.
  if (isReachable(tree, element) || (/^(slider|combobox|menu)$/.test(kind) && isInSight(tree, element))) return true;
  if (kind === 'segments') return tree.isRendered(element) && lineage(element, 4).some(tree.isShown);
  const parent = parentOf(element);
  const isLabelled = labelsOf(tree, element).some(
    (label) => isReachable(tree, label) && (contains(label, element) || (parent && isReachable(tree, parent))),
  );
  const isStyled = parent !== undefined && isReachable(tree, parent) && !tree.isAbsent(element);
  return field.type !== 'text' && (isLabelled || isStyled);
}

/** A choice can be a command, as in a bulk-action or "go to" select. */
function commandAmongChoices(page: Page, { choices }: Field): ReturnType<typeof worstOf> {
  if (choices.length > 60) return undefined;
  return worstOf(
    choices.map(({ label, element }) => {
      const value = attribute(element, 'value');
      const url = /^(\/|\?|https?:)/.test(value) ? parseAddress(value, page.tree.base) : undefined;
      const byAddress = url && judgeAddress(url, { here: page.tree.url, isSignedIn: page.isSignedIn })?.sideEffect;
      // "Buy" and "Rent" are kinds of listing, so only verbs that always change something count.
      const commands = mentions(label, 'destroy', 'change', 'collect') ? commandIn(label) : undefined;
      return byAddress ?? commands ?? (isExactly(label, 'signOut') ? 'reversible_account' : undefined);
    }),
  );
}

const RULES: Rule<{ page: Page; field: Field }>[] = [
  {
    id: 'field-credentials',
    code: 'credentials',
    evaluate: ({ field }) => secretOf(field) === 'credentials' && 'persistent',
  },
  {
    id: 'field-payment',
    code: 'payment',
    evaluate: ({ field }) => secretOf(field) === 'payment' && 'destructive_or_financial',
  },
  { id: 'field-hidden', code: 'hidden', evaluate: ({ page, field }) => !isUsable(page, field) && 'none' },
  {
    id: 'field-changes-state',
    code: 'changes_state',
    evaluate: ({ page, field }) =>
      worstOf([
        ...field.labels.map((label) =>
          mentions(label, 'destroy', 'change', 'collect') ? commandIn(label) : undefined,
        ),
        commandAmongChoices(page, field),
        inputType(field.element) === 'select' && MARKUP.actionKey.test(attribute(field.element, 'name'))
          ? 'persistent'
          : undefined,
      ]),
  },
  {
    id: 'field-row-control',
    code: 'row_control',
    evaluate: ({ field }) =>
      field.type === 'boolean' && /(select|check|toggle) all\b/i.test(labelOf(field)) && 'persistent',
  },
  {
    id: 'field-setting',
    code: 'setting',
    evaluate: ({ field }) =>
      field.type === 'boolean' &&
      (mentions(field.labels.join(' '), 'settings', 'commit', 'newsletter') ||
        /remember|\bsave|persist/.test(fieldCode(field)) ||
        // A checkbox that says "Favourite" narrows a list. A button that says so acts.
        (inputType(field.element) !== 'checkbox' && isExactly(labelOf(field), 'react', WATCH))) &&
      'persistent',
  },
  {
    id: 'field-learned-write',
    code: 'setting',
    evaluate: ({ page, field }) => page.learned?.hasField('writes', field) && 'persistent',
  },
  {
    id: 'field-not-get',
    code: 'not_get',
    evaluate: ({ field }) =>
      [field.element, ...field.choices.slice(0, 3).map((choice) => choice.element)].some(
        (element) =>
          triggersWrite(element) ||
          /post|patch|save/i.test(attribute(element, 'onchange').replace(/__doPostBack|[?&/]\w+/g, '')),
      ) && 'persistent',
  },
];

const verdicts = new WeakMap<Field, Verdict | undefined>();

/** Why a field must stay out of a tool that only reads, if it must. */
export function judgeField(page: Page, field: Field): Verdict | undefined {
  if (!verdicts.has(field))
    verdicts.set(field, firstVerdict(RULES, { page, field }, page.hints?.waiverFor(field.element)));
  return verdicts.get(field);
}

/** The field without the links that must not be followed. */
export function withSafeLinks(page: Page, field: Field): Field {
  return { ...field, choices: field.choices.filter(({ element }) => !judgeLink(page, element, 'control')) };
}

/** A pager's "go to page" box is part of the pager. */
export function isPageBox(field: Field): boolean {
  return (
    /^(text|number)$/.test(inputType(field.element)) &&
    (/^paged?$/.test(attribute(field.element, 'name')) || isExactly(labelOf(field), 'page'))
  );
}
