import { ignoresQuery } from '../detect/list/no-list.js';
import { partsOfRow } from '../detect/list/tables.js';
import type { Page } from '../detect/page.js';
import { attribute, matches, query, queryAll, rawText } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { READING_MARKUP } from '../lexicon/markup.js';
import { beginsWith, fold, mentions, patternOf } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import { once } from '../model/collections.js';
import { bodyOf } from '../tree/page-tree.js';
import { codeOf, OVERLAYS } from '../tree/roles.js';
import { closest, contains, precedes } from '../tree/structure.js';
import { readLines, textOf } from '../tree/text.js';

/** What a page says about its results, apart from listing them. */
export interface Statements {
  total: number | undefined;
  saysEmpty: boolean;
  /** Whether a spinner, `aria-busy` or a word such as "Searching" shows that more is on its way. */
  isBusy: boolean;
}

const LIST = '⁂';
const NUMBER = /\d{1,3}(?:,\d\d)*(?:[.,'’\s]\d{3})+(?!\d)|\d+/g;

/** What a page quotes is the query, which can say anything. */
const unquoted = (line: string): string => line.replace(/["“„«].*?["”“»]/g, '');

/** "If you didn't find it…" and "Didn't find it?" stand beside results too. */
function statesNothingFound(line: string): boolean {
  return unquoted(line)
    .split(/(?<=[.!?])\s/)
    .some(
      (sentence) =>
        mentions(sentence, READING.nothingFound) && !sentence.endsWith('?') && !beginsWith(sentence, READING.condition),
    );
}

/** Folded text with whole numbers as single words, and "to" for the dash of a range. */
function normalise(line: string): string {
  const western = line.replace(/[\u0660-\u0669]/g, (digit) => String(digit.charCodeAt(0) % 16)).replace(/٬/g, ',');
  const joined = western.replace(NUMBER, (number) => ` ${number.replace(/\D/g, '')} `);
  return ` ${fold(joined.replace(/(\d)\s*[-–—~〜]\s*(?=\d)/g, '$1 to '))} `;
}

const totalPatterns = once(() => {
  const [results, of] = [patternOf('results'), patternOf(READING.of)];
  return [
    ` \\d+ [^ \\d]{1,5} \\d+(?: [^ \\d]+)?${of} (\\d+)`,
    `${of} (\\d+)${results}`,
    ` (\\d+)(?: [^ \\d]+)?${results}(?! (?:per|pro|par|por|a|na) )`,
    `^(?! (?:product|item|article|post|document|entry|record) \\d)(?: [^ \\d]+){0,2}${results}(?:${of})? (\\d+) $`,
    `(?: found| total(?:${results})?| найдено| всего| znaleziono) (\\d+)`,
    `^ (\\d+) (?:matching|filtered) [^ \\d]+ $`,
  ].map((source) => new RegExp(source));
});

function totalIn(lines: string[], onPage: number): number | undefined {
  const numbered = lines
    .filter((line) => /[\d\u0660-\u0669]/.test(line) && !mentions(line, READING.basket))
    .map((line) => ({ line, text: normalise(unquoted(line)) }));
  // In any language, "1–20 … 90" is a range and a total if the range is as long as the list.
  for (const { text } of numbered) {
    const [, from, to, total] = (/ (\d+) [^ \d]{1,5} (\d+)(?: [^ \d]+){0,3} (\d+) /.exec(text) ?? []).map(Number);
    if (from && to && total && to - from + 1 === onPage && total >= to) return total;
  }
  // "Product code: Product 16" names a thing, and counts nothing.
  const texts = numbered
    .filter(({ line }) => !/selected|per page|\b(code|sku|model|id|no|number|ref)\.?:/i.test(line))
    .map(({ text }) => text);
  // "Free delivery on over 5,000 products" counts something else.
  const counts = texts.filter(
    (text) =>
      !/^( [^ \d]+){4}/.test(text) || /result|show|match|found/.test(text) || mentions(text, 'search', READING.of),
  );
  const stated = totalPatterns().flatMap((pattern) => counts.flatMap((text) => pattern.exec(text)?.[1] ?? []));
  return stated.map(Number).find((total) => total >= onPage);
}

/** In words that we do not know, the total is the highest number. */
function hintedTotal({ tree, hints, learned }: Page, onPage: number): number | undefined {
  const element = hints?.shown('total') ?? learned?.shown('total');
  const text = element ? textOf(tree, element) : '';
  const numbers = normalise(unquoted(text)).match(/\d+/g)?.map(Number);
  return numbers && (totalIn([text], onPage) ?? Math.max(...numbers));
}

export const saysBusy = (line: string): boolean =>
  line.length < 40 && beginsWith(line, READING.busy) && (/(\.|…)$/.test(line) || fold(line).split(' ').length <= 2);

function showsSpinner({ tree, list, inventory }: Page): boolean {
  const selector =
    '[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow]),:is([class*=spinner i],[class*=load i],[class*=skeleton i]):not(img,body,html,button,a)';
  return inventory.roots
    .flatMap((root) => queryAll(root, selector).slice(0, 30))
    .some((element) => {
      if (attribute(element, 'aria-busy') === 'true') return tree.isShown(element);
      // After a list, a spinner may be the fixture that loads more on scrolling.
      const isApart =
        !list ||
        (list.popup ? contains(list.popup, element) : !list.holds(element) && precedes(element, list.container));
      const isSpinner =
        matches(element, 'progress,[role=progressbar]') ||
        (READING_MARKUP.busy.test(codeOf(element)) &&
          !/lazy|\bnot?\b/.test(codeOf(element)) &&
          !query(element, 'a,input,table') &&
          rawText(element).trim().length < 100 &&
          !closest(element, 'aside,nav,footer'));
      return isApart && isSpinner && tree.isShown(element) && tree.styleOf(element)('opacity') !== '0';
    });
}

export function* statementsOf(page: Page, onPage: number): Steps<Statements> {
  const { tree, list } = page;
  const overlay = list && (list.popup ?? closest(list.container, OVERLAYS));
  const members = new Set(onPage > 0 ? list?.items.flat().flatMap((part) => partsOfRow(tree, part)) : []);
  const replace = (element: Element): string | undefined => {
    if (members.has(element)) return element === list?.items[0]?.[0] ? LIST : '';
    const isChrome = matches(
      element,
      'aside,footer,label,pre,code,a:not(:has(*)),[aria-haspopup],[data-toggle=dropdown],[data-bs-toggle=dropdown],nav:has(li ul),header:not(main *,:has(input))',
    );
    return isChrome ? '' : undefined;
  };
  const all = (yield* readLines(tree, [overlay ?? bodyOf(tree)], { limit: 20_000, replace })).filter(
    (line) => line.length < 200,
  );
  const end = all.findIndex((line) => line.includes(LIST));
  const before = end < 0 ? all : all.slice(0, end);
  // What stands nearest to the list is most likely about it.
  const lines = [...before.slice(-12).reverse(), ...(end < 0 ? before.slice(0, -12) : all.slice(end + 1, end + 13))];
  // With no list for it to belong to, a count is a total only if it speaks of a search.
  const isOfSearch = (line: string): boolean =>
    /result|match|found|hits?\b|treffer|ergebnis|résultat|^\D*0\D*$/i.test(line);
  const hinted = hintedTotal(page, onPage);
  const total = hinted ?? totalIn(onPage > 0 ? lines : lines.filter(isOfSearch), onPage);
  // A basket in the header also counts "0 items", so a count must stand right above the list.
  const isNone = (line: string, index: number, { length }: string[]): boolean => {
    const isNear = end < 0 || index >= length - 3;
    return (
      !mentions(line, READING.basket) &&
      (isOfSearch(line) || !mentions(unquoted(line), READING.otherLists)) &&
      !/comment|review/i.test(line) &&
      // Above a full list, "No items" is about something else, unless it speaks of the search.
      !(list?.isClear && onPage > 2 && mentions(line, READING.nothingThere) && !isOfSearch(line)) &&
      (statesNothingFound(line) || (isNear && totalIn([line], 0) === 0))
    );
  };
  // One or two entries that lead nowhere may be a part of the layout, and tags or links a side list, above the notice.
  const isDoubtful =
    end < 0 ||
    (onPage < 3 && !(list?.hasLinks && list.isClear)) ||
    (list !== undefined && (!list.isClear || ((!list.isVouched || onPage < 4) && ignoresQuery(tree, list))));
  const saysEmpty = hinted === 0 || ((isDoubtful ? all : before.slice(-8)).some(isNone) && !(total && onPage > 0));
  return {
    total: saysEmpty ? (total === 0 ? 0 : undefined) : total,
    saysEmpty,
    isBusy: before.some(saysBusy) || showsSpinner(page),
  };
}
