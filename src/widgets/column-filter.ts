// The button in a column's heading that opens its filter. The column's values tell which kind of filter to expect.
import { FIELDS } from '../dom/names.js';
import { matches, query, rawText } from '../dom/node.js';
import { mapped } from '../dom/steps.js';
import { within } from '../dom/tree.js';
import { indexed } from '../model/collections.js';
import type { FieldState } from '../scan/field-state.js';
import { cellsOf, headingText } from '../scan/list/tables.js';
import type { Landmarks, PlacedWidget } from '../scan/widget.js';
import { asRange } from './date-box.js';

const SAYS_FILTER =
  '[aria-label*=filter i],[title*=filter i],[class*=filter i]:is([role=button],[class*=button i],[class*=trigger i],[class*=btn i])';

function read({ view, list }: Landmarks, heading: Element, column: number): FieldState[] {
  const element = within(heading, SAYS_FILTER, 40).find(
    (part) => part !== heading && !query(part, FIELDS) && !matches(part, FIELDS) && view.isRendered(part),
  );
  if (!element) return [];
  const label = headingText(view, heading);
  const cells = (list?.items ?? []).slice(0, 3).map(([row]) => rawText(cellsOf(row)[column] ?? heading).trim());
  const base = { element, labels: [label], choices: [], value: undefined };
  const isDate = cells.every((text) => /^\d{1,4}([-./])\d\d?\1\d{2,4}$/.test(text));
  if (!isDate && !cells.every((text) => /^\P{L}*\d\P{L}*$/u.test(text))) return [{ ...base, type: 'many' }];
  return asRange(isDate ? { ...base, type: 'text', bounds: { format: 'date' } } : { ...base, type: 'number' }, label);
}

export const columnFilter: PlacedWidget = {
  *find(landmarks) {
    const columns = yield* mapped(indexed(landmarks.list?.headings ?? []), ([column, heading]) =>
      read(landmarks, heading, column),
    );
    return columns.flat();
  },
  hidesValue: true,
  fewestChoices: 0,
  set: (field, wanted, hands) => (field.range ? hands.enterRange(field, wanted) : hands.pick(field, wanted)),
};
