import { attribute, matches, query } from '../dom/node.js';
import { childrenOf, closest, isElement, siblingAfter, siblingBefore } from '../dom/tree.js';
import { cellsOf, ROWS } from '../scan/tables.js';

const MOST_SPAN = 50;

const spanOf = (cell: Element, name: 'colspan' | 'rowspan'): number =>
  Math.min(Number(attribute(cell, name)) || 1, MOST_SPAN);

/** Up to `MOST_SPAN` rows on one side of a row, nearest first. */
function neighbours(row: Element, step: typeof siblingBefore): Element[] {
  const rows: Element[] = [];
  for (let node = step(row); node && rows.length < MOST_SPAN; node = step(node)) if (isElement(node)) rows.push(node);
  return rows;
}

/** For each row, the cell that covers each column. */
function gridOf(rows: Element[]): Element[][] {
  const grid = rows.map((): Element[] => []);
  for (const [index, row] of rows.entries()) {
    let column = 0;
    for (const cell of cellsOf(row)) {
      while (grid[index]?.[column]) column++;
      const end = column + spanOf(cell, 'colspan');
      for (; column < end; column++)
        for (const covered of grid.slice(index, index + spanOf(cell, 'rowspan'))) covered[column] = cell;
    }
  }
  return grid;
}

/** A row's cells by column, including those that reach down from the rows above. */
export function cellsByColumn(row: Element): Element[] {
  const above = neighbours(row, siblingBefore).reverse();
  const start = above.findIndex((each) => query(each, ':scope > [rowspan]'));
  return gridOf([...(start < 0 ? [] : above.slice(start)), row]).at(-1) ?? [];
}

/** The headings above each column, from the top down. A heading that spans columns has its parts in the next row. */
export function headingsByColumn([first]: Element[]): Element[][] {
  const top = first && closest(first, ROWS);
  if (!top) return [];
  const [next] = neighbours(top, siblingAfter);
  const hasParts = next && query(top, ':scope > [colspan]') && childrenOf(next).every((cell) => matches(cell, 'th'));
  const grid = gridOf(hasParts ? [top, next] : [top]);
  return (grid[0] ?? []).map((_, column) => [...new Set(grid.flatMap((cells) => cells[column] ?? []))]);
}
