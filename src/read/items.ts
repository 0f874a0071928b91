import { codeOf, HEADINGS, labelText } from '../dom/names.js';
import { attribute, matches, query, rawText } from '../dom/node.js';
import { where, type Steps } from '../dom/steps.js';
import { linesOf, textOf, type TextOptions } from '../dom/text.js';
import { closest, contains, lineage, within } from '../dom/tree.js';
import { isInExcluded, type View } from '../dom/view.js';
import { commandIn, judgeLink } from '../classify/links.js';
import { withoutTokens } from '../classify/redact.js';
import { unique } from '../classify/target.js';
import type { Verdict } from '../classify/verdict.js';
import { READING_MARKUP } from '../lexicon/reading-markup.js';
import { isExactly } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import { best } from '../model/collections.js';
import { shorten } from '../model/text.js';
import type { Page } from '../scan/page.js';
import type { Item } from '../scan/repeats.js';
import { cellsOf } from '../scan/tables.js';
import { joinCents, spellPrice } from './prices.js';
import { cellsByColumn, headingsByColumn } from './table.js';

export interface ItemReading {
  title: string;
  /** The link that opens it, if a safe one does. */
  link: Element | undefined;
  /** Why its own link is withheld, where there is no other. */
  verdict: Verdict | undefined;
  text: string;
  fields: Record<string, string> | undefined;
}

const TITLE_LENGTH = 120;

function isAdvert([element]: Item): boolean {
  const isBadge = (part: Element): boolean => rawText(part).length < 20 && isExactly(rawText(part), READING.advert);
  return (
    READING_MARKUP.advert.test(codeOf(element)) ||
    isExactly(attribute(element, 'aria-label'), READING.advert) ||
    within(element, ':not(a,td,a *)', 8).some(isBadge)
  );
}

/** The items that the visitor sees: no hidden ones, adverts, spacers or notices that span a table. */
export function* shownItems({ view, list }: Page): Steps<Item[]> {
  if (!list) return [];
  const isRow = ([row]: Item): boolean =>
    list.headings.length === 0 ||
    cellsOf(row).length > list.headings.length / 2 ||
    (!query(row, ':scope > [colspan]') && cellsByColumn(row).length >= list.headings.length);
  const hasContent = (item: Item): boolean => linesOf(view, item, { limit: 1 }).length > 0;
  const shown = yield* where(
    list.items,
    (item) => isRow(item) && view.isShown(item[0]) && !isInExcluded(view, item[0]) && hasContent(item),
  );
  // A grid that recycles its rows tells their order by this attribute alone.
  const rowIndexOf = ([row]: Item): number => Number(attribute(row, 'aria-rowindex'));
  if (shown[0] && rowIndexOf(shown[0])) shown.sort((a, b) => rowIndexOf(a) - rowIndexOf(b));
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

/** A line of signs alone is decoration. */
const saysSomething = (line: string): boolean => /[\p{L}\d\p{Extended_Pictographic}]/u.test(line);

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

function linkFor(page: Page, item: Item, title: Element | undefined): Pick<ItemReading, 'link' | 'verdict'> {
  const { view } = page;
  // Row actions wait offstage until the row is pointed at.
  const links = item
    .flatMap((element) => within(element, 'a[href]'))
    .filter((link) => view.isRendered(link) && !isInExcluded(view, link));
  const own = title && (closest(title, 'a[href]') ?? links.find((link) => contains(title, link)));
  const views = links.filter((link) => page.link(link).wording.some((text) => isExactly(text, READING.view)));
  // A link that is dressed as a button acts on the result, unless it says that it opens it.
  const plain = links.filter((link) => !matches(link, '[role=button]') && !/\b(btn|button)\b/.test(codeOf(link)));
  const candidates = own ? [own, ...views] : [...views, ...plain];
  const link = candidates.find((candidate) => !judgeLink(page, candidate, 'result'));
  return { link, verdict: !link && candidates[0] ? judgeLink(page, candidates[0], 'result') : undefined };
}

/** Buttons and commands are for acting on a result, and say nothing about it. */
function withoutControls(page: Page): (element: Element) => string | undefined {
  return (element) => {
    if (matches(element, 'input[type=checkbox]:disabled')) return (element as HTMLInputElement).checked ? 'Yes' : 'No';
    if (matches(element, 'del,s,strike,sup')) return spellPrice(page.view, element);
    if (matches(element, 'button,[role=button]')) return '';
    if (matches(element, 'img') && !closest(element, 'td')) return '';
    const label = matches(element, 'a') ? rawText(element).trim().slice(0, 60) : '';
    return label && (isExactly(label, READING.view, 'edit') || commandIn(label, true)) && page.list?.holds(element)
      ? ''
      : undefined;
  };
}

export function columnNames({ view, list }: Page): string[] {
  const textOfHeading = (heading: Element): string => {
    const control = within(heading, 'a[href],button').find((each) => labelText(view, each));
    const isSkipped =
      view.concealment(heading) || isInExcluded(view, heading) || within(heading, 'input[type=checkbox]').length > 0;
    return isSkipped ? '' : labelText(view, control ?? heading).replace(/\s*[▲▼↑↓⇅]$/, '');
  };
  const names: string[] = [];
  for (const headings of headingsByColumn(list?.headings ?? [])) {
    const name = shorten(headings.map(textOfHeading).join(' ').trim(), 40);
    names.push(name && unique(name, (candidate) => names.includes(candidate)));
  }
  return names;
}

export function readTitle(page: Page, item: Item): { element: Element | undefined; title: string } {
  const element = titleElement(page.view, item, Boolean(page.list?.headings.length));
  const firstLine = (replace?: TextOptions['replace']): string | undefined =>
    linesOf(page.view, element ? [element] : item, { limit: 400, replace }).find(saysSomething);
  const title = firstLine((part) => (matches(part, 'img') ? '' : undefined)) ?? firstLine() ?? '';
  return { element, title: shorten(withoutTokens(title.replace(/\s*¶$/, '')), TITLE_LENGTH) };
}

export function readItem(page: Page, item: Item, columns: string[], limit: number): ItemReading {
  const { view } = page;
  const { element, title } = readTitle(page, item);
  const replace = withoutControls(page);
  const read = (roots: Element[]): string[] =>
    linesOf(view, roots, { limit: limit + 400, replace })
      .map(withoutTokens)
      .map(joinCents);
  const base = { title, ...linkFor(page, item, element) };
  if (columns.length > 0) {
    const cells = cellsByColumn(item[0]).flatMap((cell, column, all) => {
      const name = cell === all[column - 1] ? '' : columns[column];
      const value = name ? read([cell]).join(' ') : '';
      return name && /[^\s—–-]/.test(value) ? [[name, value] as const] : [];
    });
    return { ...base, text: '', fields: Object.fromEntries(cells) };
  }

  const lines = read(item.filter((part) => !lineage(part, 1).some(view.concealment)));
  const at = lines.findIndex((line) => line.includes(title));
  const rest = lines.map((line, index) =>
    index === at
      ? line
          .replace(title, '')
          .replace(/^[\s\d]*\.\s|^[\s·|,:–—-]+/, '')
          .trim()
      : line,
  );
  return { ...base, text: rest.filter(saysSomething).join(' · '), fields: undefined };
}
