// A box that takes a date in the page's own format, or opens a calendar. Its value is the text that it shows, which a
// call turns into an ISO date.
import { inputType } from '../dom/forms.js';
import { codeOf } from '../dom/names.js';
import { matches, queryAll } from '../dom/node.js';
import { surroundings } from '../dom/tree.js';
import { fold, mentions } from '../lexicon/match.js';
import type { FieldState } from '../scan/field-state.js';
import type { SettableWidget } from '../scan/widget.js';

const FORMAT = /([dmyjta])\1+[-./ ]+[dm]+[-./ ]+[dmyjta]+|\b[dm][./][dm][./]y/i;
const SAYS_DATE = /\b(dates?|datum|fecha|calendar|date ?(range|picker)\w*)\b/;
const SAYS_RANGE = /\b(dates|range|daterange|period|between)\b|\d{4}.*\d{4}|y{4}.*y{4}/;

export const asRange = (field: FieldState, label: string): FieldState[] =>
  (['min', 'max'] as const).map((end) => ({ ...field, range: { end, label } }));

/** The one or two dates that an element takes, if its words or its markup say that it takes any. */
export function datesIn(element: Element, labels: string[], value?: string): FieldState[] | undefined {
  const said = `${fold(labels.join(' '))} ${surroundings(element, 3).map(codeOf).join(' ')}`;
  if (!SAYS_DATE.test(said) && !FORMAT.test(labels.join(' '))) return undefined;
  const date: FieldState = { type: 'text', element, labels, choices: [], value, bounds: { format: 'date' } };
  const hasTwin = surroundings(element, 3).some(
    (near) => SAYS_RANGE.test(codeOf(near)) && queryAll(near, 'input').length > 1,
  );
  return SAYS_RANGE.test(`${said} ${value}`) && !hasTwin ? asRange(date, labels[0] ?? '') : [date];
}

export const dateBox: SettableWidget = {
  adopt({ element, labels, choices }) {
    const isBox =
      inputType(element) === 'text' &&
      choices.length === 0 &&
      !matches(element, '[aria-haspopup=listbox],[aria-autocomplete=list]');
    const isOther = mentions(labels.join(' '), 'search', 'sort');
    return isBox && !isOther ? datesIn(element, labels, (element as HTMLInputElement).value) : undefined;
  },
  set: (field, wanted, hands) => hands.enterDate(field, String(wanted)),
  isUsable: (_, element) => (matches(element, '[aria-hidden=true]') ? false : undefined),
};
