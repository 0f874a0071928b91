// A data table's row is one line, so that its values stay together.
import { attribute, matches, query } from '../../dom/node.js';
import { shorten } from '../../model/text.js';
import { textOfPhrases, type Phrase } from './line.js';

const MOST_SPAN = 50;
/** A cell's text is repeated in each place that it spans, but only this much of it. */
const COPY_CHARS = 100;

/** Tables are also used to lay pages out. */
export function isDataTable(table: Element): boolean {
  if (matches(table, '[role=presentation],[role=none]') || query(table, 'table,pre,h1,iframe')) return false;
  if (query(table, 'th,[role=columnheader]')) return true;
  return Boolean(query(table, 'td + td')) && !query(table, 'h2,h3,p + p,br + br,ul,form');
}

const spanOf = (cell: Element, name: string): number =>
  Math.min(Number(attribute(cell, name) || attribute(cell, `aria-${name}`)) || 1, MOST_SPAN);

export interface Cell {
  element: Element;
  phrases: Phrase[];
}

/** Lays out a table's rows one after another, with its spans filled in. */
export class Grid {
  #above: { cell: Cell; rowsLeft: number }[] = [];
  #isFirstRow = true;

  #byColumn(cells: Cell[]): Cell[] {
    const row = this.#above.map(({ cell, rowsLeft }) => (rowsLeft > 1 ? { cell, rowsLeft: rowsLeft - 1 } : undefined));
    let column = 0;
    for (const cell of cells) {
      const { element, phrases } = cell;
      const text = shorten(textOfPhrases(phrases), COPY_CHARS);
      const copy = { element, phrases: text.length < COPY_CHARS ? phrases : [{ text, element, look: {} }] };
      while (row[column]) column++;
      const own = column;
      for (const end = column + spanOf(element, 'colspan'); column < end; column++)
        row[column] = { cell: column === own ? cell : copy, rowsLeft: spanOf(element, 'rowspan') };
    }
    const width = row.findLastIndex(Boolean) + 1;
    const blank = { cell: { element: cells[0]?.element as Element, phrases: [] }, rowsLeft: 0 };
    this.#above = row.slice(0, width).map((place) => place ?? blank);
    return this.#above.map(({ cell }) => cell);
  }

  /** The row's line, and under a first row of headings, the line that Markdown wants there. */
  linesFor(row: Element, cells: Cell[]): Phrase[][] {
    const columns = this.#byColumn(cells);
    if (columns.every(({ phrases }) => phrases.length === 0)) return [];
    const sign = (text: string): Phrase => ({ text, element: row, look: { isSign: true } });
    const isOneCell = columns.every(({ element }) => element === columns[0]?.element);
    const drawn = (isOneCell ? columns.slice(0, 1) : columns).flatMap(({ phrases }, index) => [
      sign(index ? ' | ' : '| '),
      ...phrases,
    ]);
    const isHead =
      this.#isFirstRow && !isOneCell && matches(cells.at(-1)?.element ?? row, 'th,thead td,[role=columnheader]');
    this.#isFirstRow = false;
    return [[...drawn, sign(' |')], ...(isHead ? [[sign(`|${'-|'.repeat(columns.length)}`)]] : [])];
  }
}
