import type { Item } from '../detect/list/repeats.js';
import { cellsOf, partsOfRow } from '../detect/list/tables.js';
import type { Page } from '../detect/page.js';
import { attribute, matches, query, rawText } from '../dom/node.js';
import { mapped, where, type Steps } from '../dom/steps.js';
import { READING_MARKUP } from '../lexicon/markup.js';
import { beginsWith, isExactly } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import { LIMITS } from '../model/limits.js';
import { codeOf } from '../tree/roles.js';
import { within } from '../tree/structure.js';
import { linesOf } from '../tree/text.js';
import { cellsByColumn } from './table.js';

function isAdvert([element]: Item): boolean {
  const isBadge = (part: Element): boolean => rawText(part).length < 20 && isExactly(rawText(part), READING.advert);
  return (
    READING_MARKUP.advert.test(codeOf(element)) ||
    isExactly(attribute(element, 'aria-label'), READING.advert) ||
    within(element, ':not(a,td,a *)', 8).some(isBadge)
  );
}

/** "See all results", under the first few. */
export function leadsToAll(element: Element): boolean {
  const text = rawText(element).slice(0, 200).trim();
  return text.length < 60 && beginsWith(text.replace(/\d+/g, ''), READING.seeAll);
}

/** A grid that recycles its rows tells their order by this attribute alone. */
export function inStatedOrder(items: Item[]): Item[] {
  const rowIndexOf = ([row]: Item): number => Number(attribute(row, 'aria-rowindex'));
  return items.slice(0, 3).some(rowIndexOf) ? items.toSorted((a, b) => rowIndexOf(a) - rowIndexOf(b)) : items;
}

/** The items that the visitor sees: no hidden ones, adverts, spacers or notices that span a table. */
export function* shownItems(page: Page): Steps<Item[]> {
  const { tree, list } = page;
  if (!list) return [];
  const isRow = ([row]: Item): boolean =>
    list.headings.length === 0 ||
    cellsOf(row).length > list.headings.length / 2 ||
    (!query(row, ':scope > [colspan]') && cellsByColumn(page, row).length >= list.headings.length);
  // A cover may have its title before it has its picture.
  const hasContent = (item: Item): boolean =>
    linesOf(tree, item, { limit: 1 }).length > 0 || matches(item[0], 'a[href][title]:not([title=""])');
  // Beside options, anything else in a listbox names a group of them.
  const options = matches(list.container, '[role=listbox]')
    ? within(list.container, '[role=option]', LIMITS.choices)
    : [];
  const whole = (item: Item): Item => (list.headings[0] && item.length === 1 ? partsOfRow(tree, item[0]) : item);
  const all =
    options.length > 0
      ? options.map((option): Item => [option])
      : [...new Map((yield* mapped(list.items, whole)).map((item) => [item[0], item])).values()];
  const shown = yield* where(
    inStatedOrder(all),
    (item) => isRow(item) && !(item === all.at(-1) && leadsToAll(item[0])) && tree.isShown(item[0]) && hasContent(item),
  );
  // A layout table's first row holds its headings in plain cells.
  const isLinked = (item: Item): boolean => item.some((part) => query(part, 'a[href]'));
  const [top, ...below] = shown.slice(0, 6);
  if (
    top &&
    matches(top[0], 'tr') &&
    list.headings.length === 0 &&
    !isLinked(top) &&
    below.length > 2 &&
    below.every(isLinked)
  )
    shown.shift();
  const unpaid = yield* where(shown, (item) => !isAdvert(item));
  // On a site of classified ads, the ads are the results.
  return unpaid.length >= shown.length / 2 ? unpaid : shown;
}
