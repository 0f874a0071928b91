import { captionOf, codeOf, FIELDS, HEADINGS } from '../dom/names.js';
import { attribute, matches, query, queryAll, rawText, shadowOf, tagOf } from '../dom/node.js';
import { childrenOf, closest, contains, isElement, nearest, siblingBefore, surroundings, within } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { MARKUP } from '../lexicon/markup.js';
import { isExactly, mentions } from '../lexicon/match.js';
import { share } from '../model/collections.js';
import { tidy } from '../model/text.js';
import { chromeAround, MAIN, OVERLAYS, SEARCH_LANDMARKS } from './regions.js';
import { signatureOf, type Item } from './repeats.js';
import { headingsOf, ROWS } from './tables.js';

export interface ResultList {
  container: Element;
  /** Hidden items and adverts are still here; the reader leaves them out. */
  items: Item[];
  /** A data table's column headings. */
  headings: Element[];
  /** Identifies the same list on another page of the site. */
  signature: string;
  hasLinks: boolean;
  /** Whether this is clearly a list of results, and not just the best list that the page has. */
  isClear: boolean;
  /** Whether its markup, or an earlier answer, says that it holds results. */
  isVouched: boolean;
  /** Whether it is headed as related, popular or the like. */
  isSuggested: boolean;
  score: number;
  holds(element: Element): boolean;
}

/** Lists seen earlier, by signature. They are how a list that is down to one item is recognised. */
export interface SeenLists {
  /** Those that were reported as results in this tab. */
  results: string[];
  /** The list that this document had at the last scan. */
  latest?: string;
}

export const MARKED = '[data-wcc~=results i]';
const LIST_CONTAINERS = 'ul,ol,tbody,[role=list],[role=listbox],[role=feed],[role=rowgroup]';
const PRICE = /[$€£¥₽₹]\s?\d|\d\s?[€₽円元원]/;
const CLEAR_SCORE = 6;
/** A candidate may hold the whole page, and this much shows that it is no result. */
const MOST_WEIGHED_CHARS = 60_000;

/** How much one item looks like a result, and not like a menu entry or a part of the layout. */
function weigh(item: Item): { weight: number; linked: boolean } {
  const parts = (selector: string): Element[] => item.flatMap((element) => within(element, selector, 80));
  const textOfPart = (part: Element): string =>
    tidy((rawText(part) + (shadowOf(part)?.textContent ?? '')).slice(0, MOST_WEIGHED_CHARS));
  const text = item.map(textOfPart).join(' ');
  const links = parts('a[href]');
  const pictured = parts('img,picture').length > 0;
  const linked = links.length > 0;
  if ((!text && !(pictured && linked)) || parts(`h1:not(article h1),${MAIN},${SEARCH_LANDMARKS}`).length > 0)
    return { weight: 0, linked };
  const ownWords = text.length - links.reduce((sum, link) => sum + rawText(link).trim().length, 0);
  const titled = parts(HEADINGS).length > 0;
  const isChoice = parts(FIELDS).length > 0 && !linked && !titled && !matches(item[0], 'table:has(th) tr');
  // A heading above a list of links is a group of results, or of menu entries.
  const isGroup = links.length > 1 && text.length <= 3000 && queryAll(item[0], ':scope li a').length === links.length;
  const isMenu = (links.length > 4 || isGroup) && ownWords < links.length * 8 && !matches(item[0], `${ROWS},table`);
  if (isChoice || isMenu || text.length > 3000) return { weight: isChoice ? 0 : 0.2, linked };
  const extras = [titled, titled, pictured, ownWords > 3 && linked, ownWords > 30, PRICE.test(text)];
  return { weight: 0.5 + extras.filter(Boolean).length, linked };
}

function isSuggested(view: View, container: Element): boolean {
  return surroundings(container, 3).some((near) => {
    let before = siblingBefore(near);
    while (before && !isElement(before)) before = siblingBefore(before);
    const caption = before && matches(before, `${HEADINGS},p`) ? rawText(before).slice(0, 40) : '';
    return (
      MARKUP.suggestions.test(codeOf(near)) ||
      mentions(`${caption} ${captionOf(view, near).slice(0, 40)}`.replace(view.heading().trim(), ''), 'suggestions')
    );
  });
}

function isPagerItem([element]: Item): boolean {
  const text = tidy(rawText(element).slice(0, 200));
  const words = text.replace(/[\d\s]+/g, ' ').trim();
  const turnsPage = mentions(words, 'page')
    ? mentions(words, 'next', 'previous')
    : isExactly(words, 'next', 'previous', 'more');
  return MARKUP.pager.test(codeOf(element)) || (text.length < 30 && turnsPage);
}

/** Scores a container's repeating children as results. Undefined where they cannot be that. */
export function asResultList(view: View, container: Element, found: Item[], seen: SeenLists): ResultList | undefined {
  const last = found.at(-1);
  const headings = last ? headingsOf(last[0]) : [];
  const atEdge = (index: number): boolean => index === 0 || index >= found.length - 2;
  const items = found.filter(
    (item, index) => !(atEdge(index) && (isPagerItem(item) || (headings[0] && contains(item[0], headings[0])))),
  );
  const shown = items.slice(0, 600).values();
  const sample: Item[] = [];
  for (let next; sample.length < 5 && (next = shown.next().value);) if (!view.concealment(next[0])) sample.push(next);
  const first = sample[0]?.[0];
  if (!first) return undefined;

  const signature = `${signatureOf(container)}>${tagOf(first)}`;
  const code = surroundings(container, 3).map(codeOf).join(' ');
  const marked = Boolean(closest(container, MARKED));
  const named =
    MARKUP.results.test(`${code} ${codeOf(first)}`) || mentions(attribute(container, 'aria-label'), 'results');
  const isKnown = seen.results.includes(signature);
  // A grid's column only wraps its card.
  const [card = first, second] = childrenOf(first, 2);
  const listed =
    tagOf(first) === 'article' || MARKUP.listing.test([container, first, second ? first : card].map(codeOf).join(' '));
  const isTable = headings.length > 0;
  const isList = matches(container, LIST_CONTAINERS);
  const weights = sample.map(weigh);
  const linked = share(weights, (each) => each.linked);
  const vouched = marked || named || isKnown || isTable;
  const weight = weights.reduce((sum, each) => sum + each.weight, 0) / weights.length;
  const mayStandAlone =
    isTable ||
    isKnown ||
    signature === seen.latest ||
    (isList && weight > 2) ||
    (vouched && (isList || listed || linked > 0)) ||
    (isList && listed) ||
    ((isList || listed) && view.url.search !== '');
  if (items.length < 2 && !mayStandAlone) return undefined;

  const chrome = chromeAround(container);
  const suggested = isSuggested(view, container);
  const floats = (near: Element): boolean => matches(near, OVERLAYS) || view.styleOf(near)('position') === 'fixed';
  const isPopup =
    (named || (linked > 0 && matches(container, '[role=listbox]'))) && surroundings(container, 8).some(floats);
  const factors: [applies: unknown, factor: number][] = [
    [marked, 1000],
    [isPopup, 200],
    [named, 4],
    [isKnown, 3],
    [isTable, 5],
    [listed, 1.5],
    [closest(container, MAIN), 1.5],
    [!isTable, 0.25 + 0.75 * linked ** 2],
    [!isList && !vouched && !listed, linked > 0.7 ? 0.7 : 0.4],
    [!vouched && /^(p|span|section|h\d|td|dl|pre|label|button)$/.test(tagOf(first)), 0.25],
    [/^(td|th)$/.test(tagOf(first)) && query(closest(container, 'table') ?? container, 'th'), 0],
    [chrome === 'surely' && !marked, named || (isTable && closest(container, '[role=grid]')) ? 0.5 : 0],
    [chrome === 'probably' && !named, 0.15],
    [MARKUP.pager.test(codeOf(container)) || MARKUP.notPager.test(code), 0.05],
    [!named && MARKUP.filter.test(code) && !isTable && !listed, 0.1],
    [suggested, 0.1],
    // A few parts, one of which holds the page's heading, are its columns.
    [items.length < 4 && weights.some((each) => !each.weight), 0.2],
  ];
  const score = factors.reduce(
    (product, [applies, factor]) => (applies ? product * factor : product),
    weight * Math.sqrt(Math.min(items.length, 30)),
  );
  if (score < (isList || signature === seen.latest ? 0.1 : 0.6) || !view.isShown(container)) return undefined;

  let members: Set<Element> | undefined;
  const holds = (element: Element): boolean => {
    const all = (members ??= new Set(items.flat()));
    return Boolean(nearest(element, (near) => all.has(near)));
  };
  return {
    container,
    items,
    headings,
    signature,
    hasLinks: linked > 0,
    isVouched: vouched,
    isSuggested: suggested,
    isClear: vouched || score >= CLEAR_SCORE,
    score,
    holds,
  };
}
