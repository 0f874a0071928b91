// A table's sortable headings, which make two fields: the column and the direction. Telling their values forces layout,
// so a call does that, in `read/order.ts`.
import { codeOf, labelText } from '../dom/names.js';
import { hasAttribute, queryAll, rawText } from '../dom/node.js';
import { mapped, type Steps } from '../dom/steps.js';
import { childrenOf, within } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { withChoices, type FieldState } from '../scan/field-state.js';
import { addressOf } from '../scan/links.js';
import { headingText } from '../scan/list/tables.js';
import type { Landmarks, PlacedWidget } from '../scan/widget.js';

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

function* find({ view, list }: Landmarks): Steps<FieldState[]> {
  const controls = yield* mapped(
    list?.headings ?? [],
    (heading) => !view.concealment(heading) && controlOf(view, heading),
  );
  const columns = controls.flatMap((element) =>
    element ? { label: headingText(view, element), element, chosen: false } : [],
  );
  const element = columns[0]?.element;
  if (!element) return [];
  const directions = SORT_DIRECTIONS.map((label) => ({ label, element, chosen: false }));
  return [
    { ...withChoices({ element, labels: ['Sort'] }, columns), sorts: 'column' },
    { ...withChoices({ element, labels: ['Order'] }, directions), sorts: 'direction' },
  ];
}

export const sortHeadings: PlacedWidget = { find };
