import { matches, query, tagOf } from '../../dom/node.js';
import { share } from '../../model/collections.js';
import { childrenOf, closest, surroundings, within } from '../../tree/structure.js';

export const ROWS = 'tr,[role=row]';
const TABLES = 'table,[role=table],[role$=grid]';

/** An ARIA row may wrap its cells, or put handles between them. */
export function cellsOf(row: Element): Element[] {
  const marked = tagOf(row) === 'tr' ? [] : within(row, '[role$=cell],[role$=header]', 2000);
  return marked.length > 0 ? marked : childrenOf(row);
}

function headingsIn(table: Element | undefined): Element[] {
  const first = table && within(table, ROWS, 40).find((row) => childrenOf(row).length > 0);
  const cells = first ? cellsOf(first) : [];
  return cells.length > 1 && share(cells, (cell) => matches(cell, 'th,[role=columnheader]')) > 0.5 ? cells : [];
}

/** The column headings of the data table that a row is in, if it is in one. */
export function headingsOf(row: Element): Element[] {
  const table = matches(row, ROWS) ? closest(row, TABLES) : undefined;
  const own = headingsIn(table);
  if (!table || own.length > 0) return own;
  // To keep the headings in view as the rows scroll, they are put in a table of their own.
  const above = surroundings(table, 4)
    .map((near) => query(near, 'table'))
    .find((other) => other && other !== table);
  const borrowed = above && !query(above, 'td') ? headingsIn(above) : [];
  return borrowed.length === cellsOf(row).length ? borrowed : [];
}
