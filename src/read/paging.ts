import { addressOf } from '../detect/links.js';
import type { Page } from '../detect/page.js';
import { pagingIn, type NumberRun } from '../detect/pager/numbers.js';
import type { Direction, Turn } from '../detect/pager/turns.js';
import { attribute, query } from '../dom/node.js';
import { isDisabled } from '../tree/roles.js';
import { contains, lineage } from '../tree/structure.js';

/** Where the pager stands, and where it can go. */
export interface Paging {
  /** The control for each move that is possible from here. */
  moves: Partial<Record<Direction, Element>>;
  pages: Map<number, Element>;
  current: number | undefined;
  /** Whether `next` adds to the list instead of replacing it. */
  appends: boolean;
}

/** A class such as `item--disabled` may be on the wrapper. One such as `disabled:opacity-50` only says how it would look. */
const isDead = (element: Element): boolean =>
  isDisabled(element) ||
  lineage(element, 1).some((near) =>
    attribute(near, 'class')
      .split(/\s+/)
      .some((name) => /\bdisabled\b/i.test(name) && !name.includes(':')),
  );

function declaredNext({ tree, inventory }: Page): Element | undefined {
  const declared = query(tree.document, 'link[rel~=next i]');
  const url = declared && addressOf(tree, declared);
  return (
    pagingIn(url) &&
    inventory.links.slice(-500).find((link) => addressOf(tree, link)?.href === url?.href && tree.isShown(link))
  );
}

/** On the last page, "Next" may still be a link: to that same page, or round to the first. */
function leadsBack(page: Page, control: Element, run: NumberRun | undefined): boolean {
  const { url } = page.link(control);
  const numbered = [...(run?.pages.values() ?? [])].map((number) => page.link(number).url?.href);
  // Where all numbers share an address, a script turns the pages, and the address says nothing.
  const isTelling = run ? new Set(numbered).size === numbered.length : pagingIn(url) !== undefined;
  const [here, there] = [pagingIn(page.tree.url), pagingIn(url)];
  const isBare =
    url?.pathname === page.tree.url.pathname && url.search === '' && !url.hash && attribute(control, 'href') !== '';
  // Only a number of a page is sure to rise. An offset may count down from the newest.
  if (
    here &&
    here.value > 1 &&
    /^(paged?|pg)?$/.test(here.key ?? '') &&
    (there ? there.key === here.key && there.value <= 1 : isBare && !/#/.test(attribute(control, 'href')))
  )
    return true;
  const isAtEnd = !run || (run.current !== undefined && run.current >= Math.max(...run.pages.keys()));
  return url !== undefined && isTelling && isAtEnd && [page.tree.url.href, ...numbered].includes(url.href);
}

export function pagingOf(page: Page): Paging | undefined {
  const { popup } = page.list ?? {};
  if (!page.pager || (popup && !page.pager.elements.some((control) => contains(popup, control)))) return undefined;
  const { turns, run } = page.pager;
  const pages = run?.pages ?? new Map<number, Element>();
  const nextPage = pagingIn(turns.next && addressOf(page.tree, turns.next.element));
  const here = pagingIn(page.tree.url);
  // On the last page, "Next" may lead to that same page, or round to the first.
  const isOnward = !here || here.key !== nextPage?.key || Number(nextPage?.value) > here.value;
  const counted =
    nextPage?.key && /^p(age|aged|g)?$/.test(nextPage.key) ? (isOnward ? nextPage.value - 1 : here.value) : undefined;
  const current = run?.current ?? (counted || undefined);
  const choose = (turn: Turn | undefined, number: number): Element | undefined => {
    const [stated, counting] = [turn?.element, number === current ? undefined : pages.get(number)];
    const isEnd = turn === turns.last;
    // An arrow or an icon may jump to the end or by ten pages, so a number is the safer way.
    const isSure = turn?.by === 'words' || (turn?.by === 'markup' && (isEnd || addressOf(page.tree, turn.element)));
    return (isSure ? [stated, counting] : [counting, stated]).find((element) => element && !isDead(element));
  };
  const onward = (turn: Turn | undefined): Turn | undefined =>
    turn && leadsBack(page, turn.element, run) ? undefined : turn;
  const moves = {
    next: choose(onward(turns.next), (current ?? NaN) + 1) ?? choose(turns.more, NaN) ?? declaredNext(page),
    previous: choose(turns.previous, (current ?? NaN) - 1),
    first: choose(turns.first, 1),
    last: choose(onward(turns.last), Math.max(...pages.keys(), current ?? 0)),
  };
  return { moves, pages, current, appends: moves.next !== undefined && moves.next === turns.more?.element };
}

export const hasNextPage = (page: Page): boolean => pagingOf(page)?.moves.next !== undefined;

/** The page that is shown: by the pager, or else by an address that plainly says so. */
export function pageNumberOf(page: Page): number | undefined {
  const { key = '', value } = pagingIn(page.tree.url) ?? {};
  return pagingOf(page)?.current ?? (!page.pager && /^paged?$/.test(key) && Number(value) > 1 ? value : undefined);
}
