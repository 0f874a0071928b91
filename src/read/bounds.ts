// Where the results end, and whether the best list that the scan has found is results at all.
import { HEADINGS } from '../dom/names.js';
import { attribute, matches, queryAll, rawText, tagOf } from '../dom/node.js';
import { childrenOf, closest, contains, isElement, lineage, nodesOf, siblingBefore, within } from '../dom/tree.js';
import { bodyOf } from '../dom/view.js';
import { mentions } from '../lexicon/match.js';
import { share } from '../model/collections.js';
import { tidy } from '../model/text.js';
import type { Item } from '../scan/list/repeats.js';
import type { Page } from '../scan/page.js';
import { MAIN } from '../scan/regions.js';

/** A longer list has a pager or is a whole index, and other products do not share its container. */
const MOST_SECTIONED = 60;
const PARAGRAPH_CHARS = 100;
const ARTICLE_CHARS = 500;

const lengthOf = (nodes: Node[]): number => nodes.reduce((sum, node) => sum + tidy(rawText(node)).length, 0);

/** The heading that stands before an item, and after the one before it. */
function headingOver({ view }: Page, [element]: Item, previous: Item | undefined): Element | undefined {
  const last = previous?.at(-1);
  for (const start of lineage(element, 4)) {
    for (let node = siblingBefore(start), tries = 0; node && tries < 8; node = siblingBefore(node), tries++) {
      if (!isElement(node)) continue;
      if (last && contains(node, last)) return undefined;
      const heading = [node, ...childrenOf(node, 1)].find((each) => matches(each, HEADINGS));
      // A tile among the results has a heading too, and more text under it.
      if (heading && view.isShown(heading) && lengthOf([node]) < lengthOf([heading]) + 12) return heading;
    }
  }
  return undefined;
}

/** The items before a heading that starts something else. Where each group has a like heading, all are results. */
export function firstSection(page: Page, items: Item[]): Item[] {
  const [first] = items;
  if (!first || items.length > MOST_SECTIONED || page.pager || page.list?.headings.length) return items;
  const headings = items.map((item, index) => headingOver(page, item, items[index - 1]));
  const end = headings.findIndex((heading, index) => heading && index > 0);
  const [own, next] = [headings[0], headings[end]];
  if (!next) return items;
  const namesResults = (heading?: Element): boolean => /result/i.test(heading ? rawText(heading) : '');
  const isGrouped = own !== undefined && tagOf(own) === tagOf(next) && namesResults(own) === namesResults(next);
  const isMore = namesResults(next) && !namesResults(own);
  return (isGrouped || isMore) && !mentions(rawText(next), 'suggestions') ? items : items.slice(0, end);
}

const isThumbnail = ([element]: Item): boolean =>
  !rawText(element).trim() &&
  within(element, 'a[href]', 20).every((link) => /\.(jpe?g|png|gif|webp|avif)(\?|$)|^#/i.test(attribute(link, 'href')));

const isFact = ([element]: Item): boolean => /^[^:\d]{2,25}:\s*\S/.test(tidy(rawText(element)));

/** Whether a list is a part of a page about one thing: its pictures, its facts, or links in its text. */
export function isPartOfContent({ view, list, pager }: Page, items: Item[]): boolean {
  if (!list || list.isVouched || pager || items.length > MOST_SECTIONED || mentions(view.heading(), 'search'))
    return false;
  const isInSentence =
    items.every(([element]) => view.styleOf(element)('display') === 'inline') &&
    nodesOf(list.container).filter((node) => !isElement(node) && /\p{L}{2}/u.test(rawText(node))).length > 1;
  if (isInSentence || items.every(isThumbnail)) return true;
  if (list.isClear) return false;
  const prose = queryAll(closest(list.container, `article,${MAIN}`) ?? bodyOf(view), 'p')
    .slice(0, 200)
    .filter((paragraph) => lengthOf([paragraph]) > PARAGRAPH_CHARS && !list.holds(paragraph));
  return share(items, isFact) > 0.6 || lengthOf(prose) > Math.max(ARTICLE_CHARS, lengthOf(items.flat()) * 3);
}
