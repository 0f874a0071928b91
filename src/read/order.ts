// How a table is sorted: by what its headings say, or else by the values in a column.
import type { Choice } from '../controls/field.js';
import { partsOfHeading, SORT_DIRECTIONS } from '../detect/fields/sort-headings.js';
import type { Page } from '../detect/page.js';
import { attribute, rawText } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import type { Value } from '../model/schema.js';
import type { Property } from '../offer/target.js';
import { codeOf } from '../tree/roles.js';
import { contains } from '../tree/structure.js';
import { textOf } from '../tree/text.js';
import { inStatedOrder } from './shown.js';
import { cellsByColumn, headingsByColumn } from './table.js';

interface Sort {
  column: Choice;
  direction: string;
}

const SAMPLE = 50;
const AMOUNT = /^\D{0,3}\d[\d.,'\s]*\D{0,4}$/;

function markedDirection(heading: Element): string | undefined {
  // A column that is merely sortable may carry a direction too: the one that it would take.
  const isIdle = /\b(sortable|orderable)\b/.test(codeOf(heading)) && !/\bsorted\b/.test(codeOf(heading));
  const marked = partsOfHeading(heading).filter((part) => part === heading || /\bsort/.test(codeOf(part)));
  const coded = isIdle ? undefined : /\b(asc|desc)(ending)?\b/.exec(marked.map(codeOf).join(' '))?.[1];
  const stated = attribute(heading, 'aria-sort') || coded;
  return SORT_DIRECTIONS.find((direction) => stated && direction.startsWith(stated));
}

function markedSort({ list }: Page, columns: Choice[]): Sort | undefined {
  const marked = columns.flatMap((column) => {
    const heading = list?.headings.find((each) => contains(each, column.element));
    const direction = heading && markedDirection(heading);
    return direction ? { column, heading, direction } : [];
  });
  // A table that is sorted by several columns numbers them. One that gives every column a direction marks the one in use.
  return (
    marked.find(
      ({ heading, column }) => /\b1\b/.test(rawText(heading)) || MARKUP.current.test(codeOf(column.element)),
    ) ?? (marked.length < Math.max(columns.length, 2) ? marked[0] : undefined)
  );
}

function amountIn(text: string): number {
  const plain = text.replace(/(?<!^\D*0)[.,'\s](?=\d{3}\b)/g, '').replace(',', '.');
  return AMOUNT.test(text) ? Number(plain.replace(/[^\d.-]/g, '')) : NaN;
}

/** Undefined for values whose order cannot be told from their text, such as local dates or sizes in several units. */
function comparatorFor(values: string[]): ((a: string, b: string) => number) | undefined {
  const units = new Set(values.map((value) => value.replace(/[\d.,'\s-]/g, '')));
  if (units.size === 1 && values.map(amountIn).every(Number.isFinite)) return (a, b) => amountIn(a) - amountIn(b);
  const isText = values.every((value) => /^\p{L}|^\d{4}-\d\d-\d\d/u.test(value));
  return isText ? new Intl.Collator(undefined, { numeric: true }).compare : undefined;
}

function valuesUnder(page: Page, column: Choice): string[] {
  const { tree, list } = page;
  const index = headingsByColumn(list?.headings ?? []).findIndex((headings) =>
    headings.some((heading) => contains(heading, column.element)),
  );
  return inStatedOrder(list?.items ?? [])
    .slice(0, SAMPLE)
    .flatMap(([row]) => (tree.isShown(row) && cellsByColumn(page, row)[index]) || [])
    .map((cell) => textOf(tree, cell))
    .filter(Boolean);
}

/** Undefined unless enough of the column's values differ, and all run one way. */
function observedSort(page: Page, column: Choice): Sort | undefined {
  const values = valuesUnder(page, column);
  const compare = comparatorFor(values);
  if (!compare) return undefined;
  const steps = values.slice(1).flatMap((value, at) => Math.sign(compare(value, values[at] ?? '')) || []);
  if (steps.length < 2 || new Set(steps).size > 1) return undefined;
  return { column, direction: steps[0] === 1 ? 'ascending' : 'descending' };
}

/**
 * The properties, with the values of a table's sort column and direction. `pressed` is the label of a heading that
 * this call has pressed. Only then do a column's values count, because one page of rows can be in order by chance.
 */
export function withSortValues(page: Page, properties: Property[], pressed?: Value): Property[] {
  const columns = properties.find(({ field }) => field.sorts === 'column')?.field.choices ?? [];
  const column = columns.find(({ label }) => label === pressed);
  const sort = markedSort(page, columns) ?? (column && observedSort(page, column));
  return properties.map((property) => {
    const { field } = property;
    if (!sort || !field.sorts) return property;
    const isColumn = field.sorts === 'column';
    const value = isColumn ? sort.column.label : sort.direction;
    const choices = field.choices.map(({ label, element }) => ({
      label,
      element: isColumn ? element : sort.column.element,
      chosen: label === value,
    }));
    return { ...property, field: { ...field, choices, value } };
  });
}

/** A page may sort a column of numbers as text, and still mark it as sorted. */
export function isOutOfOrder(page: Page, properties: Property[]): boolean {
  const column = properties.find(({ field }) => field.sorts === 'column')?.field.choices.find(({ chosen }) => chosen);
  const values = column ? valuesUnder(page, column) : [];
  const numbers = values.every((value) => /^\d+(\.\d+)?$/.test(value)) ? values.map(Number) : [];
  return new Set(numbers.slice(1).flatMap((number, at) => Math.sign(number - (numbers[at] ?? 0)) || [])).size > 1;
}
