import { codeOf, labelText } from '../dom/names.js';
import { attribute, hasAttribute, queryAll, rawText } from '../dom/node.js';
import type { View } from '../dom/view.js';
import { choiceField, type Field } from './field.js';
import { addressOf } from './links.js';
import type { ResultList } from './lists.js';

const DIRECTIONS = ['ascending', 'descending'];

function directionOf(heading: Element): string | undefined {
  const code = codeOf(heading);
  // A column that is merely sortable may carry a direction too: the one that it would take.
  const coded =
    /\b(sortable|orderable)\b/.test(code) && !/\bsorted\b/.test(code)
      ? undefined
      : /\b(asc|desc)(ending)?\b/.exec(code)?.[1];
  const stated = attribute(heading, 'aria-sort') || coded;
  return DIRECTIONS.find((direction) => stated && direction.startsWith(stated));
}

function controlOf(view: View, heading: Element): Element | undefined {
  const worded = queryAll(heading, 'a[href],button,[role=button]').find((control) =>
    /\D/.test(labelText(view, control)),
  );
  const url = worded && addressOf(view, worded);
  if (worded) return !url || url.pathname === view.url.pathname || /sort|order/i.test(url.href) ? worded : undefined;
  const code = codeOf(heading);
  return hasAttribute(heading, 'aria-sort') ||
    (/\b(sort\w*|orderable)\b/.test(code) && !/\b(none|disabled|no sort)\b/.test(code))
    ? heading
    : undefined;
}

/** A table's sortable headings make two fields: the column and the direction. */
export function sortFields(view: View, list: ResultList | undefined): Field[] {
  const columns = (list?.headings ?? []).flatMap((heading) => {
    const element = view.concealment(heading) ? undefined : controlOf(view, heading);
    const direction = directionOf(heading);
    return element ? { element, heading, direction, label: labelText(view, element).replace(/\s*[▲▼↑↓⇅]$/, '') } : [];
  });
  const [first] = columns;
  if (!first) return [];
  // A table that is sorted by several columns numbers them.
  const inUse = columns.filter((column) => column.direction);
  const sorted = inUse.find(({ heading }) => /\b1\b/.test(rawText(heading))) ?? inUse[0];
  const choices = columns.map((column) => ({
    label: column.label,
    element: column.element,
    chosen: column === sorted,
  }));
  const directions = DIRECTIONS.map((label) => ({
    label,
    element: (sorted ?? first).element,
    chosen: sorted?.direction === label,
  }));
  return [
    { ...choiceField({ widget: 'links', element: first.element, labels: ['Sort'] }, choices), sorts: 'column' },
    { ...choiceField({ widget: 'links', element: first.element, labels: ['Order'] }, directions), sorts: 'direction' },
  ];
}
