import { codeOf, labelText } from '../dom/names.js';
import { attribute, hasAttribute, queryAll, rawText } from '../dom/node.js';
import { childrenOf, within } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { MARKUP } from '../lexicon/markup.js';
import { choiceField, type Field } from './field.js';
import { addressOf } from './links.js';
import type { ResultList } from './result-list.js';
import { headingText } from './tables.js';

const DIRECTIONS = ['ascending', 'descending'];

/** The heading, and the wrapper and button that it may leave its marks to. */
const partsOf = (heading: Element): Element[] => [heading, ...childrenOf(heading, 2)];

function directionOf(heading: Element): string | undefined {
  // A column that is merely sortable may carry a direction too: the one that it would take.
  const isIdle = /\b(sortable|orderable)\b/.test(codeOf(heading)) && !/\bsorted\b/.test(codeOf(heading));
  const marked = partsOf(heading).filter((part) => part === heading || /\bsort/.test(codeOf(part)));
  const coded = isIdle ? undefined : /\b(asc|desc)(ending)?\b/.exec(marked.map(codeOf).join(' '))?.[1];
  const stated = attribute(heading, 'aria-sort') || coded;
  return DIRECTIONS.find((direction) => stated && direction.startsWith(stated));
}

function controlOf(view: View, heading: Element): Element | undefined {
  const worded = queryAll(heading, 'a[href],button,[role=button]').find((control) =>
    /\D/.test(labelText(view, control)),
  );
  const url = worded && addressOf(view, worded);
  if (worded) return !url || url.pathname === view.url.pathname || /sort|order/i.test(url.href) ? worded : undefined;
  const isSortable = (part: Element): boolean =>
    hasAttribute(part, 'aria-sort') ||
    (/\b(sort\w*|orderable)\b/.test(codeOf(part)) && !/\b(none|disabled|no sort)\b/.test(codeOf(part)));
  const sortable = partsOf(heading).slice(0, 2).find(isSortable);
  // A press on the heading's words reaches a listener on any of the wrappers around them.
  const text = sortable && rawText(sortable).trim();
  return sortable && within(sortable, '*', 12).findLast((part) => rawText(part).trim() === text);
}

/** A table's sortable headings make two fields: the column and the direction. */
export function sortFields(view: View, list: ResultList | undefined): Field[] {
  const columns = (list?.headings ?? []).flatMap((heading) => {
    const element = view.concealment(heading) ? undefined : controlOf(view, heading);
    const direction = directionOf(heading);
    return element ? { element, heading, direction, label: headingText(view, element) } : [];
  });
  const [first] = columns;
  if (!first) return [];
  // A table that is sorted by several columns numbers them. One that gives every column a direction marks the one in use.
  const inUse = columns.filter((column) => column.direction);
  const sorted =
    inUse.find(({ heading, element }) => /\b1\b/.test(rawText(heading)) || MARKUP.current.test(codeOf(element))) ??
    (inUse.length < Math.max(columns.length, 2) ? inUse[0] : undefined);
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
