// What a list's markup lets on about how it behaves.
import { matches, query, tagOf } from '../../dom/node.js';
import { foldCode } from '../../lexicon/match.js';
import { hasClickHandler } from '../../tree/page-tree.js';
import { codeOf } from '../../tree/roles.js';
import { surroundings, within, wrappedBy } from '../../tree/structure.js';
import type { Page } from '../page.js';
import type { ResultList } from './result-list.js';

/** Whether the results have no links, and are made to be pressed. Whether that opens one is for a call to judge. */
export function hasPressableRows({ tree, list, pager, hints }: Page): boolean {
  const row = list?.items[0]?.[0];
  if (hints?.shown('open')) return true;
  if (!row || list.hasLinks || !(list.isClear || pager)) return false;
  const marks = 'a:not([href]),[data-href],[onclick],[role=link],[role=option],[role=gridcell]';
  const parts = within(row, '*', 24);
  return (
    hasClickHandler(row) ||
    parts.some((part) => matches(part, marks)) ||
    parts.some((part) => tree.styleOf(part)('cursor') === 'pointer' && !matches(part, 'label,label *'))
  );
}

/** Whether something marks a list as one that grows, or is redrawn, as it is scrolled. */
export function isMarkedEndless({ container, items }: ResultList): boolean {
  const after = surroundings(container, 2).flatMap((near) =>
    near.nextElementSibling ? wrappedBy(near.nextElementSibling) : [],
  );
  const isSentinel = (element: Element): boolean =>
    /sentinel|infinite|endless|observ|load ?(er|more)/.test(foldCode(tagOf(element)) + codeOf(element)) ||
    (element === container.nextElementSibling && matches(element, 'div:empty:not([class],[id])'));
  return items.length > 4 && (matches(container, '[role=feed]') || [...after, container].some(isSentinel));
}

/** A list that draws only the rows in view keeps room for the rest by an inline size. */
export const SIZED = '[style*=height],[style*=padding],[style*=translate]';

export function mayScroll(list: ResultList): boolean {
  const isSized =
    list.items.length > 4 && (matches(list.container, SIZED) || query(list.container, ':scope > :empty[style]'));
  return isMarkedEndless(list) || Boolean(isSized) || (list.isClear && list.items.length >= 20 && !list.headings[0]);
}
