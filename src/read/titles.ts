import type { Item } from '../detect/list/repeats.js';
import type { ResultList } from '../detect/list/result-list.js';
import { cellsOf } from '../detect/list/tables.js';
import type { Page } from '../detect/page.js';
import { attribute, matches, rawText } from '../dom/node.js';
import { READING_MARKUP } from '../lexicon/markup.js';
import { isExactly } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import { best, groupBy, memoize } from '../model/collections.js';
import { shorten, tidy } from '../model/text.js';
import { commandIn } from '../safety/link-rules.js';
import { withoutSecrets } from '../safety/secrets.js';
import type { TextOptions } from '../tree/lines.js';
import { statedName } from '../tree/names.js';
import { codeOf, HEADINGS } from '../tree/roles.js';
import { contains, within } from '../tree/structure.js';
import { linesOf, textOf } from '../tree/text.js';
import { availabilityOf } from './facts/shown.js';

const TITLE_LENGTH = 120;
const SAMPLE = 12;
/** A title is among a result's first links. */
const MOST_LINKS = 30;

/** A line of signs alone is decoration. */
export const saysSomething = (line: string): boolean => /[\p{L}\d\p{Extended_Pictographic}]/u.test(line);

const isGeneric = (text: string): boolean => !/\p{L}/u.test(text) || isExactly(text, READING.view, 'edit');

/** In a title such as "owner / project", each link leads below the one before, and the last is the item's own. */
export function deepestOf(links: Element[]): Element | undefined {
  const [above, own] = links.slice(-2).map((link) => attribute(link, 'href'));
  const isBelow = above && own?.startsWith(above.replace(/\/?$/, '/'));
  // A thread's title is followed by links to its pages.
  return isBelow && !/\bpage\b|[?#]/.test(own?.slice(above.length) ?? '') ? links.at(-1) : undefined;
}

const linkKey = (link: Element): string => `${attribute(link, 'href')} ${rawText(link).trim()}`;
const sharedLinks = new WeakMap<ResultList, Set<string>>();

/** Whether most results have this very link or badge, as they do one for their owner or their category. */
export function isShared({ list }: Page, link: Element): boolean {
  if (!list) return false;
  if (!sharedLinks.has(list)) {
    const sample = list.items.slice(0, SAMPLE);
    const keys = sample.flatMap((item) => [
      ...new Set(item.flatMap((part) => within(part, 'a[href],strong,b')).map(linkKey)),
    ]);
    const copies = [...groupBy(keys, String).values()];
    const common = copies.filter(({ length }) => length > Math.max(sample.length / 2, 2));
    sharedLinks.set(list, new Set(common.flat()));
  }
  return Boolean(sharedLinks.get(list)?.has(linkKey(link)));
}

/** The links that may title a result: its own before those that others share, and words before pictures. */
function likeliest(page: Page, links: Element[]): Element[] {
  const own = links.filter((link) => !isShared(page, link));
  const written = own.filter((link) => rawText(link).trim());
  return written.length > 0 ? written : own;
}

function linkUnderName(headings: Element[], [row]: Item, links: Element[]): Element | undefined {
  const column = headings.findIndex((heading) => /^\W*(name|title|subject)\W*$/i.test(rawText(heading)));
  const cell = cellsOf(row)[column];
  return cell && links.find((link) => contains(cell, link));
}

function titleElement(page: Page, item: Item): Element | undefined {
  const { tree, list } = page;
  const text = memoize((part: Element) => textOf(tree, part));
  const all = (selector: string): Element[] => item.flatMap((element) => within(element, selector));
  const isRead = (part: Element): boolean => tree.isShown(part) && text(part) !== '';
  const isWorded = (part: Element): boolean => isRead(part) && !isGeneric(text(part)) && !commandIn(text(part), true);
  const worded = all('a[href]:not([role=button],.btn,.button)').slice(0, MOST_LINKS).filter(isWorded);
  const links = likeliest(page, worded);
  if (list?.headings.length) {
    const cells = all('td,th,[role*=cell],[role=rowheader]');
    const isPlain = (cell: Element): boolean => isWorded(cell) && !worded.some((link) => contains(cell, link));
    return (
      linkUnderName(list.headings, item, links) ?? links[0] ?? cells.find(isPlain) ?? worded[0] ?? cells.find(isRead)
    );
  }
  const isTitled = (part: Element): boolean =>
    !item.includes(part) && READING_MARKUP.title.test(codeOf(part)) && isWorded(part);
  const named = all(HEADINGS).find(isRead) ?? all('[class]').find(isTitled);
  if (named) {
    const inside = worded.filter((link) => contains(named, link));
    return deepestOf(inside) ?? inside.find((link) => text(link).length * 2 > text(named).length) ?? named;
  }
  // The first row of a story holds its title; later ones hold its author and comments.
  const leading = links.filter((link) => contains(item[0], link));
  const [first] = leading;
  const longest = best(leading.length > 0 ? leading : links, (link) => text(link).length + (link === first ? 10 : 0));
  return (
    longest ??
    all('strong,b').find((part) => isRead(part) && !isShared(page, part) && !availabilityOf(text(part))) ??
    worded[0]
  );
}

/** A cover that is hidden until it has loaded leaves only its link's name. That may repeat what the owner excludes. */
function nameOfLink({ tree }: Page, item: Item): string | undefined {
  return item
    .flatMap((part) => within(part, 'a[href]'))
    .slice(0, MOST_LINKS)
    .filter((link) => tree.isShown(link) && !within(link, '*').some(tree.isExcluded))
    .map((link) => statedName(tree, link) || tidy(attribute(link, 'title')))
    .find((name) => !isGeneric(name) && !commandIn(name, true));
}

export function readTitle(page: Page, item: Item): { element: Element | undefined; title: string } {
  const element = titleElement(page, item);
  const firstLine = (replace?: TextOptions['replace']): string | undefined =>
    linesOf(page.tree, element ? [element] : item, { limit: 400, replace }).find(saysSomething);
  const title =
    firstLine((part) => (matches(part, 'img') ? '' : undefined)) ?? firstLine() ?? nameOfLink(page, item) ?? '';
  return { element, title: shorten(withoutSecrets(title.replace(/\s*¶$/, '')), TITLE_LENGTH) };
}
