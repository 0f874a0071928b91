// Which rows, and which of their fields, an answer gives.
import type { Page } from '../detect/page.js';
import { fold, UNSPACED } from '../lexicon/match.js';
import { refused, type ResultItem } from '../model/answer.js';
import { columnNames } from './table.js';

const NUMBERS = /(?:(?<![\p{L}\d])-)?\d+(?:[.,]\d+)*/gu;

const ungrouped = (number: string): string => number.replace(/,(?=\d{3}\b)/g, '');

/** A word matches the start of one, as "lamp" does "lamps". A number matches only itself. */
export function holdsWords({ title, text = '', fields = {}, group = '' }: ResultItem, query: string): boolean {
  const all = [title, text, group, ...Object.values(fields)].join(' ');
  const [folded, numbers] = [` ${fold(all)}`, all.match(NUMBERS)?.map(ungrouped) ?? []];
  return query.split(/\s+/).every((word) => {
    if (word.match(NUMBERS)?.[0] === word) return numbers.includes(ungrouped(word));
    const own = fold(word);
    return own ? folded.includes(UNSPACED.test(own) ? own : ` ${own}`) : all.includes(word);
  });
}

export const titleColumnOf = ({ title, fields = {} }: ResultItem): string | undefined =>
  Object.keys(fields).find((name) => fields[name] === title);

export function withoutTitleCell(item: ResultItem, column: string | undefined): ResultItem {
  const others = Object.entries(item.fields ?? {}).filter(([name, value]) => name !== column || value !== item.title);
  return { ...item, fields: others.length > 0 ? Object.fromEntries(others) : undefined };
}

export function withColumns({ position, title, fields = {}, shortened }: ResultItem, columns: string[]): ResultItem {
  const kept = Object.entries(fields).filter(([name]) => columns.includes(name));
  return { position, title, ...(kept.length > 0 && { fields: Object.fromEntries(kept) }), shortened };
}

/** The columns as the page spells them. */
export function columnsNamed(page: Page, wanted: string[]): string[] {
  const names = columnNames(page).filter(Boolean);
  return wanted.map((column) => {
    const name = names.find((each) => each === column) ?? names.find((each) => fold(each) === fold(column));
    if (name) return name;
    const message =
      names.length > 0 ? 'The table has no such column.' : 'These results are no table, and have no columns.';
    throw refused('invalid_input', message, { field: 'columns', allowed: names });
  });
}
