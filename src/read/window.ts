// A list that draws only the rows in view, and keeps room for the rest.
import { SIZED } from '../detect/list/behaviour.js';
import type { Item } from '../detect/list/repeats.js';
import type { Page } from '../detect/page.js';
import { fromDocument, matches, numberIn, query, rawText } from '../dom/node.js';
import { best, indexed } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import type { PageTree } from '../tree/page-tree.js';
import { contains, inStyledOrder, lineage, nearest, parentOf } from '../tree/structure.js';

export interface RowWindow {
  /** How many rows come before the first that is drawn. */
  skipped: number;
  hasMore: boolean;
  /** How many rows the list says that it has. */
  size: number | undefined;
  /** The usual distance from one row to the next. */
  pitch: number;
  scroller: Element;
}

const SIZER_LEVELS = 4;

const rectOf = (element: Element): DOMRect => Element.prototype.getBoundingClientRect.call(element);

/** Each row's number by its distance from the list's top, for lists whose rows differ in height. */
const numbered = new WeakMap<Element, Map<string, number>>();

export function scrollerOf(tree: PageTree, element: Element): Element {
  const scrolls = (near: Element): boolean =>
    near.scrollHeight > near.clientHeight + 1 &&
    /auto|scroll/.test(tree.styleOf(near)('overflow-y')) &&
    !matches(near, 'html');
  return nearest(element, scrolls) ?? fromDocument(document, 'scrollingElement') ?? element;
}

/** Styles may sort a list, and rows that are recycled come in any order. */
export function inDrawnOrder({ tree, list }: Page, found: Item[]): Item[] {
  const isOneParent =
    list && found.length <= LIMITS.choices && parentOf(found.at(-1)?.[0] ?? list.container) === list.container;
  const items = isOneParent
    ? inStyledOrder(found, tree.styleOf(list.container), ([row]) => Number(tree.styleOf(row)('order')))
    : found;
  const isPlaced =
    tree.document === document &&
    items[0] &&
    items.length < 500 &&
    tree.styleOf(items[0][0])('position') === 'absolute' &&
    matches(items[0][0], SIZED);
  const tops = new Map(isPlaced ? items.map((item) => [item, rectOf(item[0]).top]) : []);
  const isColumn = isPlaced && new Set(items.map(([row]) => rectOf(row).left)).size === 1;
  return isColumn ? items.toSorted((a, b) => (tops.get(a) ?? 0) - (tops.get(b) ?? 0)) : items;
}

function countSkipped(container: Element, rows: Element[], top: number, estimate: number): number {
  const known = numbered.get(container) ?? new Map<string, number>();
  const keys = rows.map((row) => `${Math.round(rectOf(row).top - top)} ${rawText(row).slice(0, 40)}`);
  const anchor = keys.findIndex((key) => known.has(key));
  const skipped = estimate === 0 || anchor < 0 ? estimate : (known.get(keys[anchor] ?? '') ?? 0) - anchor;
  for (const [index, key] of indexed(keys)) known.set(key, skipped + index);
  numbered.set(container, known);
  return skipped;
}

export function windowOf({ tree, list, pager }: Page, items: Item[]): RowWindow | undefined {
  const rows = items.map(([row]) => row);
  const [first, last] = [rows[0], rows.at(-1)];
  if (tree.document !== document || !list || !first || !last || rows.length < 2 || rows.length > 500) return undefined;
  const isSizer = (near: Element): boolean =>
    matches(near, SIZED) || Boolean(query(near, ':scope > [style*=height]:not(:has(:not(td)))'));
  const sizers = lineage(list.container, SIZER_LEVELS).filter(isSizer);
  if (sizers.length === 0) return undefined;
  const scroller = scrollerOf(tree, list.container);
  const inner = sizers.filter((sizer) => contains(scroller, sizer));
  // What is sized may be the scroller's whole content, by a sibling of the rows.
  const isOwnScroller = !matches(scroller, 'html,body') && lineage(list.container, SIZER_LEVELS + 1).includes(scroller);
  const sizer = best(inner, (each) => rectOf(each).height);
  if (!sizer) return undefined;
  const frame = isOwnScroller
    ? new DOMRect(0, rectOf(scroller).top - scroller.scrollTop, 0, scroller.scrollHeight)
    : rectOf(sizer);
  const lines = new Set(rows.map((row) => Math.round(rectOf(row).top))).size;
  const [height, across] = [(rectOf(last).bottom - rectOf(first).top) / lines, Math.round(rows.length / lines)];
  const heading = list.headings[0];
  const top = frame.top + (heading && contains(isOwnScroller ? scroller : sizer, heading) ? rectOf(heading).height : 0);
  const sight = matches(scroller, 'html,body') ? new DOMRect(0, 0, 0, innerHeight) : rectOf(scroller);
  // Room that is in sight and empty is only a margin. A list that draws on demand would have filled it.
  const hasMore =
    frame.bottom - rectOf(last).bottom > height * 0.9 &&
    rectOf(last).bottom > sight.bottom - 20 &&
    !drawsBelow(last, frame.bottom);
  const above =
    rectOf(first).top < sight.top + (top - frame.top) + 2
      ? Math.max(Math.round((rectOf(first).top - top) / height), 0) * across
      : 0;
  const stated = pager ? undefined : (numberIn(first, 'aria-posinset') ?? NaN) - 1;
  const skipped = stated !== undefined && stated >= 0 ? stated : countSkipped(list.container, rows, top, above);
  const size = numberIn(first, 'aria-setsize');
  return hasMore || skipped > 0
    ? { skipped, hasMore, size: size && size > 0 ? size : undefined, pitch: height / across, scroller }
    : undefined;
}

/** Whether the room under the last row holds something else, such as a pager. */
function drawsBelow(last: Element, bottom: number): boolean {
  const after = lineage(last, SIZER_LEVELS + 1).flatMap((near) => near.nextElementSibling ?? []);
  return after.some(
    (each) =>
      rawText(each).trim() &&
      rectOf(each).top >= rectOf(last).bottom &&
      rectOf(each).top < rectOf(last).bottom + 100 &&
      rectOf(each).top < bottom,
  );
}
