// Every page has some best list. "No list" is its last rival, and wins where that list is a part of something else.

import { attribute, matches, queryAll, rawText } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import { fold, mentions, wordCount } from '../../lexicon/match.js';
import { share } from '../../model/collections.js';
import { tidy } from '../../model/text.js';
import { isLayer } from '../../tree/compare.js';
import { bodyOf, type PageTree } from '../../tree/page-tree.js';
import { FIELDS, MAIN } from '../../tree/roles.js';
import { childrenOf, closest, isElement, lineage, nodesOf, parentOf, within } from '../../tree/structure.js';
import { lengthOf } from '../../tree/text.js';
import { addressOf } from '../links.js';
import type { Item } from './repeats.js';
import { LIST_CONTAINERS, type ResultList } from './result-list.js';

interface Subject {
  tree: PageTree;
  list: ResultList;
  items: Item[];
}

/** A longer list is an index, whatever stands around it. */
const MOST_PARTS = 60;
const PARAGRAPH_CHARS = 100;
const ARTICLE_CHARS = 500;

const isThumbnail = ([element]: Item): boolean =>
  !rawText(element).trim() &&
  within(element, 'a[href]', 20).every((link) => /\.(jpe?g|png|gif|webp|avif)(\?|$)|^#/i.test(attribute(link, 'href')));

const isFact = ([element]: Item): boolean => /^[^:\d]{2,25}:\s*\S/.test(tidy(rawText(element)));

const isInSentence = ({ tree, list, items }: Subject): boolean =>
  items.every(([element]) => tree.styleOf(element)('display') === 'inline') &&
  nodesOf(list.container).filter((node) => !isElement(node) && /\p{L}{2}/u.test(rawText(node))).length > 1;

function isDwarfedByProse({ tree, list, items }: Subject): boolean {
  const prose = queryAll(closest(list.container, `article,${MAIN}`) ?? bodyOf(tree), 'p')
    .slice(0, 200)
    .filter((paragraph) => lengthOf([paragraph]) > PARAGRAPH_CHARS && !list.holds(paragraph));
  return lengthOf(prose) > Math.max(ARTICLE_CHARS, lengthOf(items.flat()) * 3);
}

/** Whether the address holds a query, and no item has a word of it. */
export function ignoresQuery({ url }: PageTree, { items }: ResultList): boolean {
  const query = [...url.searchParams].find(([key]) => MARKUP.queryName.test(key))?.[1] ?? '';
  const stems =
    fold(query)
      .match(/\S+/g)
      ?.map((word) => word.slice(0, 4)) ?? [];
  const text =
    stems.length > 0
      ? fold(
          items
            .slice(0, 50)
            .flat()
            .map((part) => rawText(part).slice(0, 500))
            .join(' '),
        )
      : '';
  return stems.length > 0 && !stems.some((stem) => text.includes(stem));
}

/** A tag or a menu's entry is a link of a word or two, and at most a count. */
const isBareLink = ([element]: Item): boolean =>
  within(element, 'a[href]', 10).length > 0 && wordCount(rawText(element).slice(0, 200).replace(/\d/g, '')) < 3;

/** A menu has an entry for the page that it is on. */
const leadsHere = (tree: PageTree, [element]: Item): boolean =>
  within(element, 'a[href]', 10).some((link) => addressOf(tree, link)?.href === tree.url.href);

/** An application may keep its views side by side, and show one. Nothing but a dialog then stands outside that "item". */
function isWholePage({ tree, items: [only, other] }: Subject): boolean {
  const hasNeighbour = (near: Element): boolean =>
    childrenOf(parentOf(near) ?? near, 50).some(
      (each) =>
        each !== near &&
        !matches(each, 'head') &&
        tree.isShown(each) &&
        !isLayer(tree, each) &&
        (rawText(each).trim() || within(each, FIELDS, 30).length > 0),
    );
  return only !== undefined && !other && !lineage(only[0]).slice(0, -1).some(hasNeighbour);
}

/** Whether a list is what the page lists, and not the pictures, facts or links of a page about one thing. */
export function beatsNoList(tree: PageTree, list: ResultList, hasPager: boolean): boolean {
  if (list.isVouched) return true;
  // On a page of search results, "Recent posts" is not what was found.
  if (list.isSuggested && tree.url.search !== '') return false;
  const isOfBareLinks = !list.isClear && !hasPager && list.items.slice(0, 20).every(isBareLink);
  if (isOfBareLinks && (ignoresQuery(tree, list) || list.items.slice(0, 20).some((item) => leadsHere(tree, item))))
    return false;
  if (hasPager || list.items.length > MOST_PARTS || mentions(tree.heading(), 'search')) return true;
  const items = list.items.filter(([element]) => tree.isShown(element));
  const subject = { tree, list, items };
  if (!matches(list.container, LIST_CONTAINERS) && isWholePage(subject)) return false;
  if (isInSentence(subject) || items.every(isThumbnail)) return false;
  return list.isClear || (share(items, isFact) <= 0.6 && !isDwarfedByProse(subject));
}
