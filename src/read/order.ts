import { textOf } from '../dom/text.js';
import { contains } from '../dom/tree.js';
import type { Page } from '../scan/page.js';
import { cellsByColumn, headingsByColumn } from './table.js';

const SAMPLE = 50;
const AMOUNT = /^\D{0,3}\d[\d.,'\s]*\D{0,4}$/;

function amountIn(text: string): number {
  const plain = text.replace(/[.,'\s](?=\d{3}\b)/g, '').replace(',', '.');
  return AMOUNT.test(text) ? Number(plain.replace(/[^\d.-]/g, '')) : NaN;
}

/** Which way the values run in the column of a heading's control, if enough of them differ and all run one way. */
export function orderOfColumn({ view, list }: Page, control: Element): 'ascending' | 'descending' | undefined {
  const column = headingsByColumn(list?.headings ?? []).findIndex((headings) =>
    headings.some((heading) => contains(heading, control)),
  );
  const values = (list?.items ?? [])
    .slice(0, SAMPLE)
    .flatMap(([row]) => (view.isShown(row) && cellsByColumn(row)[column]) || [])
    .map((cell) => textOf(view, cell))
    .filter(Boolean);
  const compare = values.map(amountIn).every(Number.isFinite)
    ? (a: string, b: string) => amountIn(a) - amountIn(b)
    : new Intl.Collator(undefined, { numeric: true }).compare;
  const steps = values.slice(1).flatMap((value, index) => Math.sign(compare(value, values[index] ?? '')) || []);
  if (steps.length < 2 || new Set(steps).size > 1) return undefined;
  return steps[0] === 1 ? 'ascending' : 'descending';
}
