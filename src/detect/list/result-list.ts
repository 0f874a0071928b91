import { attribute, matches, query, rawText, tagOf } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import { isExactly, mentions } from '../../lexicon/match.js';
import { sumOf, weigh, type Ground } from '../../model/clue.js';
import { share } from '../../model/collections.js';
import { tidy } from '../../model/text.js';
import type { PageTree } from '../../tree/page-tree.js';
import { codeOf, HEADINGS } from '../../tree/roles.js';
import {
  closest,
  contains,
  isElement,
  nearest,
  siblingsOf,
  surroundings,
  unwrapped,
  within,
  wrappedBy,
} from '../../tree/structure.js';
import { captionOf } from '../../tree/titles.js';
import { chromeAround } from '../regions.js';
import { weighItem } from './item-clues.js';
import { LIST_CLUES } from './list-clues.js';
import { ownerOf, signatureOf, type Item } from './repeats.js';
import { headingsOf } from './tables.js';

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
  /** Whether the owner's hint says so. */
  isHinted?: true;
  /** Whether it is headed as related, popular or the like. */
  isSuggested: boolean;
  score: number;
  /** The clues that made the score. */
  grounds: Ground[];
  holds(element: Element): boolean;
  /** Identifies the other lists on the page, which are then known not to be results. */
  rivals?: string[];
  /** The popup that it is in, if it holds a search's hits. What the page states outside it is about something else. */
  popup?: Element;
}

/** Lists seen earlier, by signature. They are how a list that is down to one item is recognised. */
export interface SeenLists {
  /** Those that were reported as results in this tab. */
  results: string[];
  /** Those that stood beside the results. They do not become the results when a search finds nothing. */
  beside?: string[];
  /** The list that this document had at the last scan. */
  latest?: string;
  /** The hits that the last search brought up in a popup, while that is open. */
  hits?(tree: PageTree): ResultList | undefined;
}

export const MARKED = '[data-wcc~=results i]';
export const LIST_CONTAINERS = 'ul,ol,tbody,[role=list],[role=listbox],[role=feed],[role=rowgroup]';
const CLEAR_SCORE = 6;
function isHeadedAsRelated(tree: PageTree, container: Element): boolean {
  return surroundings(container, 2).some((near) => {
    const before = [...siblingsOf(near, 'before', 2)].find(isElement);
    const caption = before && matches(before, `${HEADINGS},p`) ? rawText(before).slice(0, 40) : '';
    return (
      MARKUP.suggestions.test(codeOf(near)) ||
      mentions(`${caption} ${captionOf(tree, near).slice(0, 40)}`.replace(tree.heading().trim(), ''), 'suggestions')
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

/** The kinds of part that an item has, leaving out those that only style its text. */
const makeOf = ([element]: Item): string =>
  [...new Set([element, ...within(element, `${HEADINGS},a,form,nav,ul,table`, 80)].map(tagOf))].sort().join();

/** Scores a container's repeating children as results. Undefined where they cannot be that. */
export function asResultList(
  tree: PageTree,
  container: Element,
  found: Item[],
  seen: SeenLists,
): ResultList | undefined {
  const last = found.at(-1);
  const headings = last ? headingsOf(last[0]) : [];
  const atEdge = (index: number): boolean => index === 0 || index >= found.length - 2;
  const items = found.filter(
    (item, index) => !(atEdge(index) && (isPagerItem(item) || (headings[0] && contains(item[0], headings[0])))),
  );
  const shown = items.slice(0, 600).values();
  const sample: Item[] = [];
  for (let next; sample.length < 5 && (next = shown.next().value);) if (!tree.concealment(next[0])) sample.push(next);
  const first = sample[0]?.[0];
  if (!first) return undefined;

  const signature = `${signatureOf(container)}>${tagOf(first)}`;
  const code = surroundings(container, 3).map(codeOf).filter(Boolean).slice(0, 3).join(' ');
  const isMarked = Boolean(closest(container, MARKED));
  const isNamed =
    MARKUP.results.test(`${code} ${codeOf(first)}`) || mentions(attribute(container, 'aria-label'), 'results');
  const isKnown = seen.results.includes(signature);
  // A grid's column only wraps its card.
  const card = wrappedBy(first).map(codeOf).filter(Boolean).slice(0, 2);
  const isListing =
    tagOf(unwrapped(first)) === 'article' || MARKUP.listing.test([codeOf(ownerOf(container)), ...card].join(' '));
  const isTable = headings.length > 0;
  const isList = matches(container, LIST_CONTAINERS);
  const weighed = sample.map(weighItem);
  const itemClues = weighed.flatMap(({ clues }) => clues);
  const linked = share(weighed, ({ isLinked }) => isLinked);
  const isVouched = isMarked || isNamed || isKnown || isTable;
  const weight = sumOf(itemClues) / weighed.length;
  const mayStandAlone =
    isTable ||
    isKnown ||
    signature === seen.latest ||
    (isList && weight > 2) ||
    (isVouched && (isList || isListing || linked > 0)) ||
    (isList && isListing) ||
    ((isList || isListing) && tree.url.search !== '');
  // Any layout has two blocks in a row. With no markup of a list, they are results only if both are links of one make.
  const areTwins = sample.length === 2 && linked === 1 && new Set(sample.map(makeOf)).size === 1;
  const isPair = items.length === 2 && (isList || isListing || isVouched || areTwins);
  if (items.length < 3 && !isPair && !mayStandAlone) return undefined;

  const isSuggested = isHeadedAsRelated(tree, container);
  const hasColumns = items.length < 4 && weighed.some(({ clues }) => sumOf(clues) === 0);
  const targets = new Set(
    sample.flat().flatMap((part) => within(part, 'a[href]', 80).map((link) => attribute(link, 'href'))),
  );
  const isOneThing =
    items.length > 1 &&
    items.length < 7 &&
    !isTable &&
    !isList &&
    !isKnown &&
    targets.size === 1 &&
    !/^(#|javascript:|$)/.test([...targets].join()) &&
    !sample.every(([element]) => query(element, HEADINGS));
  const kinds = {
    isOneThing,
    isMarked,
    isNamed,
    isKnown,
    isTable,
    isList,
    isListing,
    isVouched,
    isSuggested,
    hasColumns,
  };
  const clues = weigh(LIST_CLUES, { tree, container, first, code, linked, chrome: chromeAround(container), ...kinds });
  const score = clues.reduce((product, clue) => product * clue.weight, weight * Math.sqrt(Math.min(items.length, 30)));
  if (score < (isList || signature === seen.latest ? 0.1 : 0.6) || !tree.isShown(container)) return undefined;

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
    isVouched,
    isSuggested,
    isClear: isVouched || score >= CLEAR_SCORE,
    score,
    grounds: [...itemClues, ...clues],
    holds,
  };
}
