import { commandIn, judgeLink } from '../classify/link-rules.js';
import { withoutTokens } from '../classify/redact.js';
import type { Verdict } from '../classify/verdict.js';
import { codeOf, HEADINGS } from '../dom/names.js';
import { matches, rawText } from '../dom/node.js';
import { linesOf, textOf } from '../dom/text.js';
import { closest, contains, lineage, parentOf, within } from '../dom/tree.js';
import { isInExcluded } from '../dom/view.js';
import { isExactly } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import type { Item } from '../scan/list/repeats.js';
import type { Page } from '../scan/page.js';
import { joinCents, spellPrice } from './prices.js';
import { cellsByColumn } from './table.js';
import { deepestOf, isShared, readTitle, saysSomething } from './titles.js';

export interface ItemReading {
  title: string;
  /** The link that opens it, if a safe one does. */
  link: Element | undefined;
  /** Why its own link is withheld, where there is no other. */
  verdict: Verdict | undefined;
  text: string;
  fields: Record<string, string> | undefined;
}

const MOST_LINKS = 40;

function linkFor(page: Page, item: Item, title: Element | undefined): Pick<ItemReading, 'link' | 'verdict'> {
  const { view } = page;
  // Row actions wait offstage until the row is pointed at.
  const links = item
    .flatMap((element) => within(element, 'a[href]'))
    .slice(0, MOST_LINKS)
    .filter((link) => view.isRendered(link) && !isInExcluded(view, link));
  const own = title && (closest(title, 'a[href]') ?? links.find((link) => contains(title, link)));
  const views = links.filter((link) => page.link(link).wording.some((text) => isExactly(text, READING.view)));
  // A link that is dressed as a button acts on the result, unless it says that it opens it.
  const plain = links.filter((link) => !matches(link, '[role=button]') && !/\b(btn|button)\b/.test(codeOf(link)));
  const particular = plain.filter((link) => !isShared(page, link));
  // "Ann opened ann/shop#4" names its author first. A picture that comes first is the result's own.
  const deeper = particular[0] && rawText(particular[0]).trim() ? deepestOf(particular.slice(0, 2)) : undefined;
  const others = [deeper ?? [], particular.length > 0 ? particular : plain].flat();
  const candidates = own ? [own, ...views] : [...views, ...others];
  const link = candidates.find((candidate) => !judgeLink(page, candidate, 'result'));
  return { link, verdict: !link && candidates[0] ? judgeLink(page, candidates[0], 'result') : undefined };
}

/** Whether a button is what a result is drawn in, or its title, and not something beside them. */
function isWholeItem({ view, list }: Page, button: Element): boolean {
  const row = lineage(button, 5).find((near) => parentOf(near) === list?.container);
  return (
    within(button, HEADINGS, 30).length > 0 ||
    (row !== undefined && textOf(view, button, { limit: 200 }) === textOf(view, row, { limit: 200 }))
  );
}

/** Buttons and commands are for acting on a result, and say nothing about it. */
function withoutControls(page: Page): (element: Element) => string | undefined {
  return (element) => {
    if (matches(element, 'input[type=checkbox]:disabled')) return (element as HTMLInputElement).checked ? 'Yes' : 'No';
    if (matches(element, 'del,s,strike,sup')) return spellPrice(page.view, element);
    if (matches(element, 'button,[role=button]') && !isWholeItem(page, element)) return '';
    if (matches(element, 'img') && !closest(element, 'td')) return '';
    const label = matches(element, 'a') ? rawText(element).trim().slice(0, 60) : '';
    return label && (isExactly(label, READING.view, 'edit') || commandIn(label, true)) && page.list?.holds(element)
      ? ''
      : undefined;
  };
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
