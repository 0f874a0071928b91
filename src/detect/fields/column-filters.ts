// The button in a column's heading that opens its filter. The column's values tell which kind of filter to expect.
import { asRange, type Field } from '../../controls/field.js';
import { matches, query, rawText } from '../../dom/node.js';
import { mapped, type Steps } from '../../dom/steps.js';
import { indexed } from '../../model/collections.js';
import { FIELDS } from '../../tree/roles.js';
import { within } from '../../tree/structure.js';
import { headingText } from '../../tree/titles.js';
import { cellsOf } from '../list/tables.js';
import type { Landmarks } from './landmarks.js';

const SAYS_FILTER =
  '[aria-label*=filter i],[title*=filter i],[class*=filter i]:is([role=button],[class*=button i],[class*=trigger i],[class*=btn i])';

function read({ tree, list }: Landmarks, heading: Element, column: number): Field[] {
  const element = within(heading, SAYS_FILTER, 40).find(
    (part) => part !== heading && !query(part, FIELDS) && !matches(part, FIELDS) && tree.isRendered(part),
  );
  if (!element) return [];
  const label = headingText(tree, heading);
  const cells = (list?.items ?? []).slice(0, 3).map(([row]) => rawText(cellsOf(row)[column] ?? heading).trim());
  const base = { kind: 'menu' as const, element, labels: [label], choices: [], value: undefined };
  const isDate = cells.every((text) => /^\d{1,4}([-./])\d\d?\1\d{2,4}$/.test(text));
  if (!isDate && !cells.every((text) => /^\P{L}*\d\P{L}*$/u.test(text))) return [{ ...base, type: 'many' }];
  return asRange(isDate ? { ...base, type: 'text', bounds: { format: 'date' } } : { ...base, type: 'number' }, label);
}

export function* findColumnFilters(landmarks: Landmarks): Steps<Field[]> {
  const headings = indexed(landmarks.list?.headings ?? []);
  return (yield* mapped(headings, ([column, heading]) => read(landmarks, heading, column))).flat();
}
