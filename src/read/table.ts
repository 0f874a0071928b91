import { cellsOf, columnOf, partsOfRow, ROWS } from '../detect/list/tables.js';
import type { Page } from '../detect/page.js';
import { attribute, matches, query, tagOf } from '../dom/node.js';
import { indexed } from '../model/collections.js';
import { shorten } from '../model/text.js';
import { unique } from '../offer/target.js';
import { wordsIn } from '../tree/names.js';
import { isInExcluded } from '../tree/page-tree.js';
import { childrenOf, closest, isElement, siblingAfter, siblingBefore, within } from '../tree/structure.js';
import { headingText } from '../tree/titles.js';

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
  for (const [index, row] of indexed(rows)) {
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

const areNumbered = (cells: Element[]): boolean =>
  cells.length > 0 && cells.every((cell) => tagOf(cell) !== 'th' && columnOf(cell));

/** A row's cells by column, including those that reach down from the rows above. */
export function cellsByColumn({ tree, list }: Page, row: Element): (Element | undefined)[] {
  const cells = list && areNumbered(list.headings) ? partsOfRow(tree, row).flatMap(cellsOf) : [];
  if (list && areNumbered(cells)) {
    const byColumn = new Map(cells.map((cell) => [columnOf(cell), cell]));
    return list.headings.map((heading) => byColumn.get(columnOf(heading)));
  }
  const above = neighbours(row, siblingBefore).reverse();
  const start = above.findIndex((each) => query(each, ':scope > [rowspan]'));
  return gridOf([...(start < 0 ? [] : above.slice(start)), row]).at(-1) ?? [];
}

/** The headings above each column, from the top down. A heading that spans columns has its parts in the next row. */
export function headingsByColumn(headings: Element[]): Element[][] {
  if (areNumbered(headings)) return headings.map((heading) => [heading]);
  const [first] = headings;
  const top = first && closest(first, ROWS);
  if (!top) return [];
  const [next] = neighbours(top, siblingAfter);
  const hasParts = next && query(top, ':scope > [colspan]') && childrenOf(next).every((cell) => matches(cell, 'th'));
  const grid = gridOf(hasParts ? [top, next] : [top]);
  return (grid[0] ?? []).map((_, column) => [...new Set(grid.flatMap((cells) => cells[column] ?? []))]);
}

export function columnNames({ tree, list }: Page): string[] {
  const textOfHeading = (heading: Element): string => {
    const control = within(heading, 'a[href],button').find((each) => wordsIn(tree, each));
    const isSkipped =
      tree.concealment(heading) ||
      isInExcluded(tree, heading) ||
      within(heading, 'input[type=checkbox]').some(tree.isRendered);
    return isSkipped ? '' : headingText(tree, control ?? heading);
  };
  const names: string[] = [];
  for (const headings of headingsByColumn(list?.headings ?? [])) {
    const name = shorten(headings.map(textOfHeading).join(' ').trim(), 40);
    names.push(name && unique(name, (candidate) => names.includes(candidate)));
  }
  return names;
}
