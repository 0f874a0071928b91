import { matches, queryAll, rawText, shadowOf } from '../../dom/node.js';
import { weigh, type Clue, type Weighed } from '../../model/clue.js';
import { tidy } from '../../model/text.js';
import { FIELDS, HEADINGS, MAIN, MENUS } from '../../tree/roles.js';
import { partsOf, within } from '../../tree/structure.js';
import { SEARCH_LANDMARKS } from '../regions.js';
import type { Item } from './repeats.js';
import { headingsOf, ROWS } from './tables.js';

const PRICE = /[$€£¥₽₹]\s?\d|\d\s?[€₽円元원]/;
/** A candidate may hold the whole page, and this much shows that it is no result. */
const MOST_WEIGHED_CHARS = 60_000;
const LONGEST_ITEM = 3000;
const TITLE_CHARS = 40;

interface ItemFacts {
  item: Item;
  parts(selector: string): Element[];
  text: string;
  links: number;
  /** How much of the text is outside links. */
  ownChars: number;
  isPictured: boolean;
  isTitled: boolean;
}

function isMenu({ item: [element], text, links, ownChars }: ItemFacts): boolean {
  // A heading above a list of links is a group of results, or of menu entries.
  const isGroup = links > 1 && text.length <= LONGEST_ITEM && queryAll(element, ':scope li a').length === links;
  return (links > 4 || isGroup) && ownChars < links * 8 && !matches(element, `${ROWS},table`);
}

/** The first of these that holds is the item's whole weight. */
const AGAINST: Clue<ItemFacts>[] = [
  { id: 'empty-item', reason: 'An item is empty', weight: 0, holds: (it) => !it.text && !(it.isPictured && it.links) },
  {
    id: 'layout-item',
    reason: 'An item is a part of the layout',
    weight: 0,
    holds: (it) => matches(it.item[0], MENUS) || it.parts(`h1:not(article h1),${MAIN},${SEARCH_LANDMARKS}`).length,
  },
  {
    id: 'choice-item',
    reason: 'An item is a choice',
    weight: 0,
    holds: (it) =>
      !it.links &&
      !it.isTitled &&
      it.parts(FIELDS).length &&
      !matches(it.item[0], '[role=row]') &&
      !headingsOf(it.item[0]).length,
  },
  { id: 'menu-item', reason: 'An item is a menu', weight: 0.2, holds: isMenu },
  { id: 'long-item', reason: 'An item is very long', weight: 0.2, holds: (it) => it.text.length > LONGEST_ITEM },
];

/** These are added. */
const IN_FAVOUR: Clue<ItemFacts>[] = [
  { id: 'item', reason: 'An item has content', weight: 0.5, holds: () => true },
  { id: 'item-title', reason: 'An item has a title', weight: 2, holds: (it) => it.isTitled },
  { id: 'item-picture', reason: 'An item has a picture', weight: 1, holds: (it) => it.isPictured },
  { id: 'item-link', reason: 'An item has a link and text', weight: 1, holds: (it) => it.links && it.ownChars > 3 },
  { id: 'item-summary', reason: 'An item has a summary', weight: 1, holds: (it) => it.ownChars > 30 },
  { id: 'item-price', reason: 'An item has a price', weight: 1, holds: (it) => PRICE.test(it.text) },
];

/** A link that is a whole card has a title and a summary in it. */
function titleCharsOf(link: Element): number {
  const { length } = rawText(link).trim();
  const isCard = length > TITLE_CHARS && partsOf(link, 6).filter((part) => rawText(part).trim()).length > 1;
  return isCard ? TITLE_CHARS : length;
}

/** How much one item looks like a result, and not like a menu entry or a part of the layout. */
export function weighItem(item: Item): { clues: Weighed[]; isLinked: boolean } {
  const parts = (selector: string): Element[] => item.flatMap((element) => within(element, selector, 80));
  const textOfPart = (part: Element): string =>
    tidy((rawText(part) + (shadowOf(part)?.textContent ?? '')).slice(0, MOST_WEIGHED_CHARS));
  const text = item.map(textOfPart).join(' ');
  const links = parts('a[href]');
  const facts = {
    item,
    parts,
    text,
    links: links.length,
    ownChars: text.length - links.reduce((sum, link) => sum + titleCharsOf(link), 0),
    isPictured: parts('img,picture').length > 0,
    isTitled: parts(HEADINGS).length > 0,
  };
  const against = AGAINST.find((clue) => clue.holds(facts));
  return { clues: weigh(against ? [against] : IN_FAVOUR, facts), isLinked: links.length > 0 };
}
