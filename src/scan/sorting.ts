import { codeOf, labelText } from '../dom/names.js';
import { hasAttribute, queryAll, rawText } from '../dom/node.js';
import { childrenOf, within } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { choiceField, type Field } from './field.js';
import { addressOf } from './links.js';
import type { ResultList } from './result-list.js';
import { headingText } from './tables.js';

export const SORT_DIRECTIONS = ['ascending', 'descending'];

/** The heading, and the wrapper and button that it may leave its marks to. */
export const partsOfHeading = (heading: Element): Element[] => [heading, ...childrenOf(heading, 2)];

function controlOf(view: View, heading: Element): Element | undefined {
  const worded = queryAll(heading, 'a[href],button,[role=button]').find((control) =>
    /\D/.test(labelText(view, control)),
  );
  const url = worded && addressOf(view, worded);
  if (worded) return !url || url.pathname === view.url.pathname || /sort|order/i.test(url.href) ? worded : undefined;
  const isSortable = (part: Element): boolean =>
    hasAttribute(part, 'aria-sort') ||
    (/\b(sort\w*|orderable)\b/.test(codeOf(part)) && !/\b(none|disabled|no sort)\b/.test(codeOf(part)));
  const sortable = partsOfHeading(heading).slice(0, 2).find(isSortable);
  // A press on the heading's words reaches a listener on any of the wrappers around them.
  const text = sortable && rawText(sortable).trim();
  return sortable && within(sortable, '*', 12).findLast((part) => rawText(part).trim() === text);
}

/** A table's sortable headings make two fields: the column and the direction. A call reads their values. */
export function sortFields(view: View, list: ResultList | undefined): Field[] {
  const columns = (list?.headings ?? [])
    .flatMap((heading) => (!view.concealment(heading) && controlOf(view, heading)) || [])
    .map((element) => ({ label: headingText(view, element), element, chosen: false }));
  const element = columns[0]?.element;
  if (!element) return [];
  const directions = SORT_DIRECTIONS.map((label) => ({ label, element, chosen: false }));
  return [
    { ...choiceField({ widget: 'links', element, labels: ['Sort'] }, columns), sorts: 'column' },
    { ...choiceField({ widget: 'links', element, labels: ['Order'] }, directions), sorts: 'direction' },
  ];
}
