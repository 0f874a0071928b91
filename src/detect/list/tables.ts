import { attribute, matches, query, queryAll, rawText, tagOf } from '../../dom/node.js';
import { best, groupBy, share } from '../../model/collections.js';
import { perTree, type PageTree } from '../../tree/page-tree.js';
import { childrenOf, closest, surroundings, within } from '../../tree/structure.js';

export const ROWS = 'tr,[role=row]';
const TABLES = 'table,[role=table],[role$=grid]';

/** An ARIA row may wrap its cells, or put handles between them. */
export function cellsOf(row: Element): Element[] {
  const marked = tagOf(row) === 'tr' ? [] : within(row, '[role$=cell],[role$=header]', 2000);
  return marked.length > 0 ? marked : childrenOf(row);
}

export const columnOf = (cell: Element): number => Number(attribute(cell, 'aria-colindex'));

const rowsIn = perTree((_, grid: Element) =>
  groupBy(queryAll(grid, '[role=row][aria-rowindex]'), (row) => attribute(row, 'aria-rowindex')),
);

/** A grid with pinned columns draws a row in parts, which share its index. They are given from the left. */
export function partsOfRow(tree: PageTree, row: Element): [Element, ...Element[]] {
  const grid = matches(row, '[role=row][aria-rowindex]') && closest(row, TABLES);
  const parts = grid && rowsIn(tree, grid).get(attribute(row, 'aria-rowindex'));
  const own =
    parts && parts.length > 1 ? parts.filter((part) => closest(part, TABLES) === grid && tree.isShown(part)) : [];
  const startOf = (part: Element): number => columnOf(cellsOf(part)[0] ?? part);
  const [first = row, ...others] = own.includes(row) ? own.sort((a, b) => startOf(a) - startOf(b)) : [];
  return [first, ...others];
}

/** The lowest heading of each column, where a grid numbers its columns. */
function numberedHeadings(table: Element): Element[] {
  const byColumn = groupBy(queryAll(table, '[role=row] > [role=columnheader][aria-colindex]'), columnOf);
  const rowOf = (cell: Element): number => Number(attribute(closest(cell, ROWS) ?? cell, 'aria-rowindex'));
  return [...byColumn.values()]
    .map(
      (cells) =>
        best(
          cells.filter((cell) => rawText(cell).trim()),
          (cell) => rowOf(cell) + 1,
        ) ?? cells[0],
    )
    .sort((a, b) => columnOf(a) - columnOf(b));
}

function headingsIn(table: Element | undefined): Element[] {
  const numbered = table && tagOf(table) !== 'table' ? numberedHeadings(table) : [];
  if (numbered.length > 1) return numbered;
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
