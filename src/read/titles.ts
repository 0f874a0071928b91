import { commandIn } from '../classify/links.js';
import { withoutTokens } from '../classify/redact.js';
import { codeOf, HEADINGS } from '../dom/names.js';
import { attribute, matches } from '../dom/node.js';
import { linesOf, textOf, type TextOptions } from '../dom/text.js';
import { contains, within } from '../dom/tree.js';
import { isInExcluded, type View } from '../dom/view.js';
import { isExactly } from '../lexicon/match.js';
import { READING_MARKUP } from '../lexicon/reading-markup.js';
import { READING } from '../lexicon/words/reading.js';
import { best } from '../model/collections.js';
import { shorten } from '../model/text.js';
import type { Page } from '../scan/page.js';
import type { Item } from '../scan/repeats.js';

const TITLE_LENGTH = 120;

/** A line of signs alone is decoration. */
export const saysSomething = (line: string): boolean => /[\p{L}\d\p{Extended_Pictographic}]/u.test(line);

const isGeneric = (text: string): boolean => !/\p{L}/u.test(text) || isExactly(text, READING.view, 'edit');

/** In a title such as "owner / project", each link leads below the one before, and the last is the item's own. */
function deepestOf(links: Element[]): Element | undefined {
  const [above, own] = links.slice(-2).map((link) => attribute(link, 'href'));
  const isBelow = above && own?.startsWith(above.replace(/\/?$/, '/'));
  // A thread's title is followed by links to its pages.
  return isBelow && !/\bpage\b|[?#]/.test(own?.slice(above.length) ?? '') ? links.at(-1) : undefined;
}

function titleElement(view: View, item: Item, isRow: boolean): Element | undefined {
  const parts = (selector: string): Element[] =>
    item
      .flatMap((element) => within(element, selector))
      .filter((part) => view.isShown(part) && !isInExcluded(view, part) && textOf(view, part));
  const isWorded = (part: Element): boolean => !isGeneric(textOf(view, part)) && !commandIn(textOf(view, part), true);
  const links = parts('a[href]:not([role=button],.btn,.button)').filter(isWorded);
  if (isRow) {
    const cells = parts('td,th,[role*=cell],[role=rowheader]');
    return links[0] ?? cells.find(isWorded) ?? cells[0];
  }
  const titled = parts('[class]').find(
    (part) => !item.includes(part) && READING_MARKUP.title.test(codeOf(part)) && isWorded(part),
  );
  const named = parts(HEADINGS)[0] ?? titled;
  if (named) {
    const inside = links.filter((link) => contains(named, link));
    return (
      deepestOf(inside) ?? inside.find((link) => textOf(view, link).length * 2 > textOf(view, named).length) ?? named
    );
  }
  // The first row of a story holds its title; later ones hold its author and comments.
  const leading = links.filter((link) => contains(item[0], link));
  const [first] = leading;
  const longest = best(
    leading.length > 0 ? leading : links,
    (link) => textOf(view, link).length + (link === first ? 10 : 0),
  );
  return longest ?? parts('strong,b')[0];
}

export function readTitle(page: Page, item: Item): { element: Element | undefined; title: string } {
  const element = titleElement(page.view, item, Boolean(page.list?.headings.length));
  const firstLine = (replace?: TextOptions['replace']): string | undefined =>
    linesOf(page.view, element ? [element] : item, { limit: 400, replace }).find(saysSomething);
  const title = firstLine((part) => (matches(part, 'img') ? '' : undefined)) ?? firstLine() ?? '';
  return { element, title: shorten(withoutTokens(title.replace(/\s*¶$/, '')), TITLE_LENGTH) };
}
