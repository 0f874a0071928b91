// Whether a list may be longer than the rows that it has drawn, where the page states no total.
import { isMarkedEndless } from '../detect/list/behaviour.js';
import type { Item } from '../detect/list/repeats.js';
import type { ResultList } from '../detect/list/result-list.js';
import type { Page } from '../detect/page.js';
import { matches, numberIn } from '../dom/node.js';
import { runsScripts } from '../dom/scripts.js';
import { OVERLAYS } from '../tree/roles.js';
import { closest, groupOf, within } from '../tree/structure.js';
import { leadsToAll } from './shown.js';

/** The sizes in which scripts fetch rows. A list of just that many, with no pager, has likely more to fetch. */
const BATCHES = [20, 25, 30, 40, 50, 60, 75, 100, 150, 200];

/** Pages differ on whether this counts the headings, so it gives no total. */
function statesMoreRows({ container, headings }: ResultList, items: Item[]): boolean {
  const grid = closest(container, '[aria-rowcount]');
  const stated = grid ? numberIn(grid, 'aria-rowcount') : numberIn(items[0]?.[0] ?? container, 'aria-setsize');
  const headingRows =
    grid && headings.length > 0
      ? within(grid, ':is(tr,[role=row]):has(th:not([scope=row]),[role=columnheader])').length
      : 0;
  return stated === -1 || (stated ?? 0) > items.length + headingRows;
}

const hasFoldedRows = (items: Item[]): boolean =>
  items
    .slice(0, 500)
    .some(
      ([row]) =>
        closest(row, '[role=treegrid],[role=tree]') &&
        matches(row, '[aria-expanded=false],:has([aria-expanded=false]:not([aria-haspopup]))'),
    );

function linksToAll({ tree }: Page, { container, popup }: ResultList): boolean {
  const area = popup ?? closest(container, OVERLAYS) ?? groupOf(container) ?? container;
  return within(area, 'a,button,[role=option]', 2000).some((control) => leadsToAll(control) && tree.isShown(control));
}

export function mayBeLonger(page: Page, items: Item[], hasPager: boolean): boolean {
  const { list, tree } = page;
  if (!list || items.length === 0) return false;
  if (hasFoldedRows(items)) return true;
  const isBatch = list.isClear && BATCHES.includes(items.length) && runsScripts(tree.document);
  return !hasPager && (isMarkedEndless(list) || isBatch || statesMoreRows(list, items) || linksToAll(page, list));
}
