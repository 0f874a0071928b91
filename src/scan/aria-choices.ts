import { isDisabled } from '../dom/forms.js';
import { wordingOf } from '../dom/names.js';
import { keyword, matches } from '../dom/node.js';
import type { Choice } from './field-state.js';
import type { Labeller } from './labels.js';

export const CHOSEN = '[aria-checked=true],[aria-selected=true],[aria-pressed=true],button.active';
export const OPTIONS = '[role=option],[role=menuitemradio],[role=menuitemcheckbox]';

export const isAriaRequired = (element: Element): boolean => keyword(element, 'aria-required') === 'true';

export function choicesAmong({ view, names }: Labeller, members: Element[]): Choice[] {
  return members
    .filter((element) => !isDisabled(element) && view.concealment(element) !== 'removed')
    .map((element) => ({
      label: wordingOf(view, element)[0] ?? names(element)[0] ?? '',
      element,
      chosen: matches(element, CHOSEN),
    }));
}
