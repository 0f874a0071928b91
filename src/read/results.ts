import type { Item } from '../detect/list/repeats.js';
import type { Page } from '../detect/page.js';
import { matches, query, rawText } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { mentions, wordCount } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import type { Answer, ResultItem } from '../model/answer.js';
import { indexed } from '../model/collections.js';
import { digest, shorten } from '../model/text.js';
import { MENUS } from '../tree/roles.js';
import { isText, nodesOf } from '../tree/structure.js';
import { textOf } from '../tree/text.js';
import { firstSection, groupsOf } from './bounds.js';
import { mayBeLonger } from './extent.js';
import { fitItems, sizeOf } from './fit.js';
import { readItem } from './items.js';
import { pageNumberOf, pagingOf } from './paging.js';
import type { Place } from './place.js';
import { columnsNamed, holdsWords, titleColumnOf, withColumns, withoutTitleCell } from './row-query.js';
import { shownItems } from './shown.js';
import { saysBusy, statementsOf, type Statements } from './statements.js';
import { columnNames } from './table.js';
import { inDrawnOrder, windowOf, type RowWindow } from './window.js';

export interface Listing extends Statements {
  page: Page;
  items: Item[];
  /** Present where `items` are only the rows that are drawn. */
  window?: RowWindow;
}

/** How much of a row a `query` is looked for in. */
const SEARCHED_CHARS = 4000;
const MOST_ROWS = 9999;

/** How many rows there are up to the last that is drawn. */
export const endOf = ({ items, window }: Listing): number => items.length + (window?.skipped ?? 0);

/** With nothing found, the "list" may be a notice with a hint or two, the search form's block or an empty table's. */
function isNotice({ tree }: Page, [element]: Item): boolean {
  if (query(element, 'form input:is([type=search i],[name=q]),thead:not(:has(~ tbody td))')) return true;
  // A result's link comes first. In a sentence, words do.
  const [opening] = matches(element, 'p') ? nodesOf(element).filter((node) => rawText(node).trim()) : [];
  if (opening && isText(opening) && wordCount(opening.data) > 1) return true;
  // Its menus lead to other searches.
  return (
    !query(element, `a[href]:not(:scope :is(${MENUS}) *)`) && mentions(textOf(tree, element), READING.nothingFound)
  );
}

/** Until its results come, a list may hold one line that says to wait. In any language, that trails off. */
function isPlaceholder({ tree }: Page, [only, ...others]: Item[]): boolean {
  if (!only || others.length > 0 || query(only[0], 'a[href]')) return false;
  const text = textOf(tree, only[0]);
  return saysBusy(text) || (text.length < 30 && /(…|\.\.\.)$/.test(text));
}

/** A row may keep its place with dots until its words come. */
const isSkeleton = (item: Item | undefined): boolean =>
  item !== undefined &&
  item.every((part) => /^\s*[.…·█][\s.…·█]*$/.test(rawText(part).slice(0, 2000)) && !query(part, 'img,a[href]'));

export function* listingOf(page: Page): Steps<Listing> {
  const shown = inDrawnOrder(page, yield* shownItems(page));
  const hasNotice = shown[0] !== undefined && shown.length <= 3 && isNotice(page, shown[0]);
  const isWaiting = !hasNotice && isPlaceholder(page, shown);
  const items = hasNotice || isWaiting ? [] : page.list?.isHinted ? shown : firstSection(page, shown);
  const statements = yield* statementsOf(page, items.length);
  const window = windowOf(page, items);
  // Whatever is listed below "No results" is a suggestion.
  return {
    page,
    ...statements,
    window,
    total: statements.total ?? window?.size,
    isBusy: statements.isBusy || isWaiting || isSkeleton(items[0]) || isSkeleton(items.at(-1)),
    items: statements.saysEmpty ? [] : items,
  };
}

/** Identifies a result across reorderings and page loads. */
export const identityOf = ({ title, url = '' }: Pick<ResultItem, 'title' | 'url'>): string =>
  digest(`${title.slice(0, 20)} ${url.slice(0, 60)}${url.slice(-20)}`);

function cut(item: ResultItem, length: number): ResultItem {
  const texts = [item.text ?? '', ...Object.values(item.fields ?? {})];
  if (texts.every((text) => text.length <= length)) return item;
  const fields =
    item.fields &&
    Object.fromEntries(Object.entries(item.fields).map(([name, value]) => [name, shorten(value, length)]));
  return { ...item, ...(fields ? { fields } : { text: shorten(item.text ?? '', length) }), shortened: true };
}

function shrink(item: ResultItem, room: number): ResultItem {
  const { position, title, url } = item;
  const attempts: ResultItem[] = [
    ...[80, 30, 12].map((length) => cut(item, length)),
    { position, title, url, shortened: true },
    { position, title: shorten(title, 20), shortened: true },
  ];
  return attempts.find((attempt) => sizeOf(attempt) <= room) ?? (attempts.at(-1) as ResultItem);
}

/** The listing's items from `offset` on, each read only when it is asked for. */
export function* resultItems(
  { page, items, window }: Listing,
  place: Place,
  offset: number,
  length: number,
): Generator<ResultItem> {
  const columns = columnNames(page);
  const skipped = window?.skipped ?? 0;
  const start = Math.max(offset, skipped);
  const groups = groupsOf(page, items).slice(start - skipped);
  for (const [index, item] of indexed(items.slice(start - skipped))) {
    const { title, link, text, fields, facts } = readItem(page, item, columns, length);
    const url = link && page.link(link).url;
    yield cut(
      {
        position: start + index + 1,
        title,
        ...(url && { url: place.show(url) }),
        ...(groups[index] && { group: shorten(groups[index], 80) }),
        ...facts,
        ...(text && { text }),
        ...(fields && { fields }),
      },
      length,
    );
  }
}

export interface Window {
  offset: number;
  maxChars: number;
  /** Keeps the rows that hold all of its words. */
  query?: string;
  /** Keeps these fields of a table's rows. */
  columns?: string[];
}

export function* resultsAnswer(
  listing: Listing,
  place: Place,
  { offset, maxChars, query: wanted, columns }: Window,
  extras: Partial<Answer>,
  loading: boolean,
): Steps<Answer> {
  const { page, items, total, window } = listing;
  const paging = items.length > 0 ? pagingOf(page) : undefined;
  // With no way on from the first page, or no pager at all, a higher total means that a part is out of reach.
  const isShort =
    total !== undefined &&
    total > items.length &&
    !paging?.moves.next &&
    !paging?.moves.previous &&
    (paging?.current ?? 1) === 1;
  const mayGrow = total === undefined && mayBeLonger(page, items, paging !== undefined);
  // A search that has stayed on a later page may be empty for that reason alone.
  const number = items.length > 0 || pageNumberOf(page) !== 1 ? pageNumberOf(page) : undefined;
  let matching = 0;
  let titleColumn: string | undefined;
  const build = (taken: ResultItem[], more: boolean): Answer => ({
    status: 'succeeded',
    ...place.head,
    ...extras,
    ...(((isShort && !loading) || window || mayGrow || page.inventory.partial) && { partial: true }),
    results: {
      ...(total !== undefined && { total }),
      onPage: items.length,
      ...(wanted && !window && { matching }),
      ...(number && { page: number }),
      ...(paging && !isShort && { hasNextPage: paging.moves.next !== undefined }),
      ...(loading && { loading }),
      ...((more || (window?.hasMore && offset < endOf(listing))) && {
        nextOffset: more ? (taken.at(-1)?.position ?? MOST_ROWS) : endOf(listing),
      }),
      ...(titleColumn && { titleColumn }),
      items: taken,
    },
  });
  const read: ResultItem[] = [];
  const kept = columns && items.length > 0 ? columnsNamed(page, columns) : undefined;
  const length = Math.max(maxChars / 8, 160);
  let room = maxChars;
  for (const whole of resultItems(listing, place, wanted ? 0 : offset, wanted ? SEARCHED_CHARS : length)) {
    yield;
    if (wanted && !holdsWords(whole, wanted)) continue;
    matching++;
    if (whole.position <= offset || (read.length > 1 && room < -maxChars / 2)) continue;
    if (read.length === 0 && !kept) titleColumn = titleColumnOf(whole);
    const item = cut(kept ? withColumns(whole, kept) : withoutTitleCell(whole, titleColumn), length);
    // One item more than fits shows that there are more.
    if (read.push(item) > 1 && room < 0 && !wanted) break;
    room -= sizeOf(item);
  }
  return fitItems(read, maxChars, build, shrink);
}
