import { withoutFragment } from '../../dom/address.js';
import { attribute, hasAttribute, matches, query, rawText, tagOf, typeOfNode } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import { mentions } from '../../lexicon/match.js';
import { groupBy, share } from '../../model/collections.js';
import type { PageTree } from '../../tree/page-tree.js';
import { codeOf, CURRENT, isChosen } from '../../tree/roles.js';
import { closest, lineage, nodesOf, surroundings, within } from '../../tree/structure.js';
import { addressOf } from '../links.js';

/** A row of page numbers. */
export interface NumberRun {
  holder: Element;
  pages: Map<number, Element>;
  current: number | undefined;
  isInPager: boolean;
  /** Whether most of the addresses state a page. */
  isPaged: boolean;
  /** Whether the current number is shown as such. */
  isMarked: boolean;
  /** Whether the addresses differ only in their numbers. */
  isAlike: boolean;
}

const PAGED_PATH = /(?:\b|_)(?:page|pagina|seite|strona|p|pg|index|start)[-/_=]?(\d+)(?!.*\/\w+\/)/i;

/** Reads "3", "[3]" and "٣". */
export function pageNumberIn(text: string): number | undefined {
  const digits = /^[\s[(|,-]*([\d\u0660-\u0669\u06f0-\u06f9]{1,5})[\s\])|,.-]*$/.exec(text)?.[1];
  return digits ? Number(digits.replace(/\D/g, (digit) => String(digit.charCodeAt(0) % 16))) : undefined;
}

/** The page number or offset that an address states, with the parameter that states it. */
export function pagingIn(url: URL | undefined): { key?: string; value: number } | undefined {
  if (!url) return undefined;
  const pairs = [...url.searchParams].filter(([key]) => MARKUP.pageKey.test(key) && !MARKUP.pageSizeKey.test(key));
  const [key, value] =
    pairs.find(([, each]) => /^\d+$/.test(each)) ?? pairs.find(([each]) => /cursor|after|token/i.test(each)) ?? [];
  if (key) return { key, value: Number(value) };
  const inPath = PAGED_PATH.exec(url.pathname + url.hash)?.[1];
  return inPath ? { value: Number(inPath) } : undefined;
}

/** What the markup around a control says: that it pages the results, or that it moves something else. */
export function pagerContext(element: Element): 'pager' | 'other' | undefined {
  const around = surroundings(element, 3);
  const names = around.map(
    (near) =>
      `${codeOf(near)} ${attribute(near, 'aria-roledescription')} ${attribute(near, 'aria-label').toLowerCase()}`,
  );
  if (names.some((name) => MARKUP.notPager.test(name))) return 'other';
  const isLabelled = around.slice(1).some((near) => mentions(attribute(near, 'aria-label'), 'page'));
  return isLabelled || names.some((name) => MARKUP.pager.test(name)) ? 'pager' : undefined;
}

function isCurrent(tree: PageTree, element: Element): boolean {
  const url = addressOf(tree, element);
  return (
    isChosen(element) ||
    matches(element, ':disabled') ||
    (url !== undefined && !url.hash && url.href === withoutFragment(tree.url))
  );
}

/** The numbers in a row that are not links. */
function plainNumbers(holder: Element): number[] {
  return within(holder, '*', 150)
    .filter((element) => !closest(element, 'a[href],button,select'))
    .flatMap(nodesOf)
    .flatMap((node) =>
      typeOfNode(node) === Node.TEXT_NODE ? (pageNumberIn(rawText(node).replace(/^.*:/s, '')) ?? []) : [],
    );
}

function runOf(tree: PageTree, holder: Element, members: [Element, number][]): NumberRun | undefined {
  const pages = new Map(members.map(([element, number]) => [number, element]));
  const plain = plainNumbers(holder);
  const adjoins = (number: number): boolean => pages.has(number - 1) || pages.has(number + 1);
  const declared = members.filter(([element]) => matches(element, CURRENT));
  const marked = declared.length > 0 ? declared : members.filter(([element]) => isCurrent(tree, element));
  const stated = marked.length < members.length || members.length === 1 ? marked[0]?.[1] : undefined;
  const shown = plain.find((number) => !pages.has(number) && adjoins(number)) ?? stated;
  const [first] = members[0] as [Element, number];
  const context = pagerContext(first);
  const isCalendar =
    tagOf(holder).startsWith('t') &&
    query(closest(holder, 'table') ?? holder, 'tr > :nth-child(7):last-child') &&
    context !== 'pager';
  const isYears = context !== 'pager' && members.every(([, number]) => number > 1900 && number < 2100);
  if (context === 'other' || isCalendar || isYears || ![...pages.keys(), ...plain].some(adjoins)) return undefined;

  const addresses = members.map(([element]) => addressOf(tree, element));
  const isPaged = share(addresses, pagingIn) >= 0.5;
  const patterns = groupBy(addresses.filter(Boolean), (url) => url?.href.replace(/\d+/g, ''));
  const isScripted = members.every(([element]) => !hasAttribute(element, 'href')) || patterns.size === 0;
  const isAlike = !isScripted && patterns.size <= 2;
  const inAddress = pagingIn(tree.url)?.value;
  const guessed =
    inAddress !== undefined && adjoins(inAddress) ? inAddress : pages.has(2) && !inAddress ? 1 : undefined;
  return {
    holder,
    pages,
    current: shown ?? guessed,
    isInPager: context === 'pager',
    isPaged,
    isMarked: Boolean(shown),
    isAlike,
  };
}

/** Groups numbered controls into rows, and keeps the rows that count pages. */
export function numberRuns(tree: PageTree, numbered: [Element, number][]): NumberRun[] {
  const around = new Map(numbered.map(([element]) => [element, lineage(element, 3).slice(1)]));
  const counts = groupBy([...around.values()].flat(), (element) => element);
  const holderOf = ([element]: [Element, number]): Element | undefined => {
    const near = around.get(element) ?? [];
    const isRow = (holder: Element): boolean =>
      (counts.get(holder)?.length ?? 0) > 1 || rawText(holder).trim() !== rawText(element).trim();
    return near.find(isRow);
  };
  return [...groupBy(numbered, holderOf)].flatMap(
    ([holder, members]) => (holder && runOf(tree, holder, members)) || [],
  );
}
