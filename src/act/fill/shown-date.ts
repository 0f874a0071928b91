import { attribute, rawText } from '../../dom/node.js';
import { datePatternIn, orderOf, readDates, type DayOrder } from '../../read/dates.js';
import type { FieldState } from '../../scan/field-state.js';

/** The order of day and month in each control, where a pick from its calendar has shown it. */
export const learntOrders = new WeakMap<Element, DayOrder>();

export const textIn = (element: Element): string =>
  element instanceof HTMLInputElement ? element.value : rawText(element);

export const patternFor = ({ element, labels }: FieldState): string | undefined =>
  datePatternIn(
    [
      ...labels,
      ...['placeholder', 'title', 'data-date-format', 'data-format'].map((name) => attribute(element, name)),
    ].join(' '),
  );

export const isShared = ({ range }: FieldState): boolean => range !== undefined && !range.other;

/** The field's date in ISO 8601, '' if it shows none, and undefined if that cannot be told. */
export function dateShownBy(field: FieldState): string | undefined {
  const pattern = patternFor(field);
  const dates = readDates(textIn(field.element), pattern ? orderOf(pattern) : learntOrders.get(field.element));
  if (dates.length === 0) return /\d/.test(textIn(field.element)) ? undefined : '';
  const index = isShared(field) && field.range?.end === 'max' ? 1 : 0;
  return index < dates.length ? dates[index] : '';
}
