// The way to a page that the pager has no control for: one page at a time, counting where it shows no numbers.
import { perTab, type Call } from '../../act/call.js';
import type { Page } from '../../detect/page.js';
import { pagingIn } from '../../detect/pager/numbers.js';
import type { Direction } from '../../detect/pager/turns.js';
import { routeOf } from '../../dom/address.js';
import { rawText } from '../../dom/node.js';
import { digest } from '../../model/text.js';
import { pageNumberOf, pagingOf, type Paging } from '../../read/paging.js';

export type Wanted = Direction | number;

/** The numbers of the pages that calls have turned to in place, by route and first row. */
const countedIn = perTab(() => new Map<string, Map<string, number | undefined>>());

const rowsOf = ({ list }: Page): string => digest(`${list?.items.length} ${list?.items[0]?.map(rawText).join()}`);

export function controlFor({ moves, pages }: Paging, wanted: Wanted, at: number | undefined): Element | undefined {
  if (typeof wanted === 'string') return moves[wanted];
  const neighbour = wanted - 1 === at ? moves.next : wanted + 1 === at ? moves.previous : undefined;
  return pages.get(wanted) ?? neighbour ?? (wanted === 1 ? moves.first : undefined);
}

/** A pager may lead onward only, so having no way back does not show that this is the first page. */
function numberOf(call: Call, page: Page): number | undefined {
  const counted = countedIn(call).get(routeOf(page.tree.url));
  const { moves = {} } = pagingOf(page) ?? {};
  const mayHaveTurned = !page.pager?.turns.previous && page.tree.document === document && call.edits.lastPress();
  const isAtStart = !mayHaveTurned && !moves.previous && !moves.first && (pagingIn(page.tree.url)?.value ?? 0) <= 1;
  return pageNumberOf(page) ?? (counted?.has(rowsOf(page)) ? counted.get(rowsOf(page)) : isAtStart ? 1 : undefined);
}

export class Walk {
  /** The number of the page that it has come to, where that is known. */
  at: number | undefined;
  /** Whether the last control that it gave leads to the wanted page. */
  isDone = false;
  /** Whether its last press changed nothing. */
  isStuck = false;
  /** How many rows there were before its last press, for a list that grows. */
  rowsBefore = Infinity;

  constructor(
    readonly call: Call,
    start: Page,
    readonly wanted: Wanted,
  ) {
    this.at = numberOf(call, start);
    this.note(start);
  }

  note(page: Page): void {
    const [all, route] = [countedIn(this.call), routeOf(page.tree.url)];
    all.set(route, (all.get(route) ?? new Map<string, number | undefined>()).set(rowsOf(page), this.at));
  }

  isThere(page: Page): boolean {
    const { moves = {}, pages = new Map<number, Element>(), current } = pagingOf(page) ?? {};
    const { wanted } = this;
    this.at = pageNumberOf(page) ?? this.at ?? (moves.previous || moves.first ? undefined : numberOf(this.call, page));
    if (wanted !== 'last') return (wanted === 'first' ? 1 : wanted) === this.at;
    return !moves.next && (!moves.last || (current !== undefined && current >= Math.max(...pages.keys())));
  }

  /** For a press that changed nothing. On the last page, "Next" may look alive, and only the numbers can tell. */
  halt(page: Page, isIdle: boolean): void {
    const { pages, current } = pagingOf(page) ?? {};
    const isHighest = current !== undefined && Boolean(pages?.size) && current >= Math.max(...(pages?.keys() ?? []));
    this.isDone = isIdle && isHighest && this.wanted === 'last';
    this.isStuck = isIdle && !this.isDone;
  }

  /** The next control to press on this page, if the wanted one is another and something leads towards it. */
  next(page: Page): Element | undefined {
    const paging = pagingOf(page);
    if (!paging || this.isDone || this.isThere(page)) return undefined;
    const { at, wanted } = this;
    const { moves, pages } = paging;
    const target = wanted === 'first' ? 1 : wanted === 'last' ? Infinity : wanted;
    const direct = controlFor(paging, wanted, at);
    const numberAt = (control: Element): number | undefined =>
      [...pages].find(([, each]) => each === control)?.[0] ??
      (control === moves.first
        ? 1
        : at && (control === moves.next ? at + 1 : control === moves.previous ? at - 1 : undefined));
    // Of the numbers that are shown, the highest may bring higher ones.
    this.isDone = direct !== undefined && (wanted !== 'last' || ![...pages.values()].includes(direct));
    const control = direct ?? (typeof target === 'number' ? towards(paging, at, target) : undefined);
    if (control) this.at = numberAt(control);
    return control;
  }
}

function towards({ moves, pages }: Paging, at: number | undefined, target: number): Element | undefined {
  // From a page of unknown number, the count starts at the first.
  if (at === undefined) return target === Infinity ? moves.next : (moves.first ?? moves.previous);
  const between = [...pages.keys()].filter((number) => (number - at) * (target - number) > 0);
  const nearest = target > at ? Math.max(...between) : Math.min(...between);
  return pages.get(nearest) ?? (target > at ? moves.next : moves.previous);
}
