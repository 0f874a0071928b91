import type { Item } from '../detect/list/repeats.js';
import { webAddressOf, type Page } from '../detect/page.js';
import { matches, rawText } from '../dom/node.js';
import { finish } from '../dom/steps.js';
import { isExactly, mentions } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import type { Facts } from '../model/answer.js';
import { commandIn, judgeLink } from '../safety/link-rules.js';
import { cellsWithoutSecrets, MASK, withoutSecrets } from '../safety/secrets.js';
import type { Verdict } from '../safety/verdict.js';
import { codeOf, HEADINGS, statedChoice } from '../tree/roles.js';
import { closest, contains, lineage, parentOf, within } from '../tree/structure.js';
import { textOf } from '../tree/text.js';
import { CURRENCY, localeOf } from './facts/currencies.js';
import { factsIn } from './facts/result-facts.js';
import { availabilityOf } from './facts/shown.js';
import { cellsByColumn } from './table.js';
import { textOfPhrases, type Line, type Phrase } from './text/line.js';
import { markStruck } from './text/markdown.js';
import { readAll } from './text/reader.js';
import { deepestOf, isShared, readTitle, saysSomething } from './titles.js';

export interface ItemReading {
  title: string;
  /** The link that opens it, if a safe one does. */
  link: Element | undefined;
  /** Why its own link is withheld, where there is no other. */
  verdict: Verdict | undefined;
  text: string;
  fields: Record<string, string> | undefined;
  facts: Facts;
}

const MOST_LINKS = 40;

function linkFor(page: Page, item: Item, title: Element | undefined): Pick<ItemReading, 'link' | 'verdict'> {
  const { tree } = page;
  // Row actions wait offstage until the row is pointed at.
  const links = item
    .flatMap((element) => within(element, 'a[href]'))
    .slice(0, MOST_LINKS)
    .filter((link) => tree.isRendered(link));
  const own = title && (closest(title, 'a[href]') ?? links.find((link) => contains(title, link)));
  const views = links.filter((link) => page.link(link).wording.some((text) => isExactly(text, READING.view)));
  // A link that is dressed as a button acts on the result, unless it says that it opens it.
  const plain = links.filter((link) => !matches(link, '[role=button]') && !/\b(btn|button)\b/.test(codeOf(link)));
  const particular = plain.filter((link) => !isShared(page, link));
  // "Ann opened ann/shop#4" names its author first. A picture that comes first is the result's own.
  const deeper = particular[0] && rawText(particular[0]).trim() ? deepestOf(particular.slice(0, 2)) : undefined;
  const others = [deeper ?? [], particular.length > 0 ? particular : plain].flat();
  const hinted = page.hints?.openerOf(item);
  const candidates = hinted && webAddressOf(page, hinted) ? [hinted] : own ? [own, ...views] : [...views, ...others];
  const link = candidates.find((candidate) => webAddressOf(page, candidate) && !judgeLink(page, candidate, 'result'));
  return { link, verdict: !link && candidates[0] ? judgeLink(page, candidates[0], 'result') : undefined };
}

/** Whether a button is what a result is drawn in, or its title, and not something beside them. */
function isWholeItem({ tree, list }: Page, button: Element): boolean {
  const row = lineage(button).find((near) => parentOf(near) === list?.container);
  return (
    within(button, HEADINGS, 30).length > 0 ||
    (row !== undefined && textOf(tree, button, { limit: 200 }) === textOf(tree, row, { limit: 200 }))
  );
}

const tellsStock = (button: Element): boolean => availabilityOf(rawText(button).trim().slice(0, 40)) !== undefined;

/** A cell may show its value on the button that changes it, as with a status. */
function isCellsValue({ tree }: Page, button: Element): boolean {
  const cell = closest(button, 'td,[role=cell],[role=gridcell]');
  const text = cell ? textOf(tree, button) : '';
  const isCommand =
    isExactly(text, READING.view, 'edit', 'more', ['action|actions|menu|options|select']) || commandIn(text);
  return /[\p{L}\d]/u.test(text) && !isCommand && text === textOf(tree, cell as Element);
}

/** Buttons and commands are for acting on a result, and say nothing about it. */
function withoutControls(page: Page): (element: Element) => string | undefined {
  return (element) => {
    if (matches(element, 'input[type=checkbox]:disabled')) return (element as HTMLInputElement).checked ? 'Yes' : 'No';

    if (matches(element, 'input[role=switch]')) return statedChoice(element) ? '[x]' : '[ ]';
    // A box in a row only selects it.
    if (matches(element, '[role=checkbox]:not([aria-disabled=true],[aria-readonly=true])')) return '';
    if (matches(element, 'button:not([role=switch]),[role=button]') && !isWholeItem(page, element))
      return tellsStock(element) || isCellsValue(page, element) ? undefined : '';
    if (matches(element, 'img') && !closest(element, 'td')) return '';
    const label = matches(element, 'a') ? rawText(element).trim().slice(0, 60) : '';
    return label && (isExactly(label, READING.view, 'edit') || commandIn(label, true)) && page.list?.holds(element)
      ? ''
      : undefined;
  };
}

const plainly = ({ phrases }: Line): string => withoutSecrets(markStruck(phrases, ['(was ', ')']));

/** A title such as "Sold out in 5 minutes" states no fact. The title's element may be a link around the whole card. */
function withoutTitle(line: Line, element: Element | undefined, title: string): Line[] {
  const isTitle = (phrase: Phrase): boolean =>
    title.includes(phrase.text.slice(0, 100)) && phrase.text !== ' ' && (!element || contains(element, phrase.element));
  const [first, ...others] = line.phrases.filter((phrase) => !isTitle(phrase));
  return first ? [{ ...line, phrases: [first, ...others], text: textOfPhrases([first, ...others]) }] : [];
}

/** A cell says what it does by its column's name. Only a column of prices holds a price. */
function labelled(name: string, lines: Line[]): Line[] {
  const [first] = lines;
  if (!first || (!mentions(name, 'price') && new RegExp(CURRENCY, 'u').test(first.text))) return [];
  const label = { text: `${name}: `, element: first.phrases[0].element, look: {} };
  return [{ ...first, phrases: [label, ...first.phrases], text: label.text + first.text }, ...lines.slice(1)];
}

export function readItem(page: Page, item: Item, columns: string[], limit: number): ItemReading {
  const { tree } = page;
  const { element, title } = readTitle(page, item);
  const rules = { limit: limit + 400, replace: withoutControls(page) };
  const read = (roots: Element[]): Line[] => finish(readAll(tree, roots, rules)).lines;
  const base = { title, ...linkFor(page, item, element) };
  const factsBesideTitle = (lines: Line[]): Facts =>
    factsIn(
      lines.flatMap((line) => withoutTitle(line, element, title)),
      localeOf(tree),
    );
  if (columns.length > 0) {
    const cells = cellsByColumn(page, item[0]).flatMap((cell, column, all) => {
      const name = cell === all[column - 1] ? '' : columns[column];
      const lines = name && cell ? read([cell]) : [];
      const value = lines.map(plainly).join(' ');
      return name && /[^\s—–-]/.test(value) ? [{ name, lines, value }] : [];
    });
    const values = cellsWithoutSecrets(
      cells.map(({ value }) => value),
      cells.map(({ name }) => name),
    );
    const fields = Object.fromEntries(cells.map(({ name }, index) => [name, values[index] ?? '']));
    const isTitleSecret = cells.some(({ value }, index) => value === title && values[index] !== value);
    return {
      ...base,
      ...(isTitleSecret && { title: MASK }),
      text: '',
      fields,
      facts: factsBesideTitle(
        cells.flatMap(({ name, lines }, index) => (values[index] === MASK ? [] : labelled(name, lines))),
      ),
    };
  }
  const lines = read(item);
  const at = lines.findIndex((line) => plainly(line).includes(title));
  const rest = lines
    .map((line, index) => withoutSecrets(plainly(line), lines[index - 1]?.text))
    .map((line, index) =>
      index === at
        ? line
            .replace(title, '')
            .replace(/^[\s\d]*\.\s|^[\s·|,:–—-]+/, '')
            .trim()
        : line,
    );
  return { ...base, text: rest.filter(saysSomething).join(' · '), fields: undefined, facts: factsBesideTitle(lines) };
}
