// How much of the scan's judgement a hint overrules.

import { attribute, matches, rawText } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import { foldCode, isExactly } from '../../lexicon/match.js';
import type { Waiver } from '../../model/hint.js';
import type { RefusalCode } from '../../model/refusals.js';
import { surroundings, within } from '../../tree/structure.js';

/** These are guesses from words and places. What markup states, and what concerns an account, no hint overrules. */
export const GUESSES: RefusalCode[] = [
  'changes_state',
  'opens_editor',
  'unknown_action',
  'scripted',
  'setting',
  'row_control',
];

export const waivesAll: Waiver = (code) => GUESSES.includes(code);
export const waivesMild: Waiver = (code, effect) => GUESSES.includes(code) && effect !== 'destructive_or_financial';

/** A part of the page that filters may also hold a setting, which the owner has not spoken of. */
export const waivesInside: Waiver = (code, effect) =>
  waivesMild(code, effect) && code !== 'setting' && code !== 'row_control';

/** The scan counts such a choice among those that change something, which a hint would overrule. */
export function hasSignOutChoice(control: Element): boolean {
  const group = matches(control, '[type=radio i],[type=checkbox i]')
    ? (surroundings(control, 3).at(-1) ?? control)
    : control;
  return within(group, 'option,label,[role=option],[role=radio],[role^=menuitem]').some(
    (choice) =>
      isExactly(rawText(choice).slice(0, 40), 'signOut') || MARKUP.signOut.test(foldCode(attribute(choice, 'value'))),
  );
}
