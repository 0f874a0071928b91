import { activate } from '../../act/actions/follow.js';
import { scrollOnward } from '../../act/actions/scroll.js';
import { awaitResults, showResults } from '../../act/actions/show-results.js';
import { Attempt } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { refuseIfRedrawLoses } from '../../act/fill/unsaved.js';
import { Stage } from '../../act/stage.js';
import { mayScroll } from '../../detect/list/behaviour.js';
import type { Page } from '../../detect/page.js';
import { pagingIn } from '../../detect/pager/numbers.js';
import { DIRECTIONS, type Direction } from '../../detect/pager/turns.js';
import { parseAddress } from '../../dom/address.js';
import { runsScripts } from '../../dom/scripts.js';
import { refused, type Answer } from '../../model/answer.js';
import type { Offer } from '../../offer/offer.js';
import { pagingOf, type Paging } from '../../read/paging.js';
import { judgeLink } from '../../safety/link-rules.js';
import { answerWithCurrent } from '../current-results.js';
import { lookAgain, notOnThisPage } from '../presence.js';
import type { Runner } from '../tool.js';

function parsePage(page: string): Direction | number {
  const text = page.trim().toLowerCase();
  const wanted = /^[1-9]\d{0,6}$/.test(text) ? Number(text) : DIRECTIONS.find((direction) => direction === text);
  if (!wanted)
    throw refused('invalid_input', 'page must be one of the allowed words, or a number from 1.', {
      field: 'page',
      allowed: DIRECTIONS,
    });
  return wanted;
}

function controlFor({ moves, pages, current }: Paging, wanted: Direction | number): Element | undefined {
  if (typeof wanted === 'string') return moves[wanted];
  const neighbour = wanted - 1 === current ? moves.next : wanted + 1 === current ? moves.previous : undefined;
  return pages.get(wanted) ?? neighbour ?? (wanted === 1 ? moves.first : undefined);
}

/** The address of a page that the pager skips, from a link that states its own page number. */
function addressFor(page: Page, { moves, pages, current }: Paging, wanted: number): URL | undefined {
  const known: [number, Element | undefined][] = [
    ...pages,
    [(current ?? NaN) + 1, moves.next],
    [(current ?? NaN) - 1, moves.previous],
  ];
  const last = Math.max(...pages.keys(), pagingIn(moves.last && page.link(moves.last).url)?.value ?? 0, current ?? 0);
  for (const [number, link] of wanted <= last ? known : []) {
    const url = link && !judgeLink(page, link, 'control') ? parseAddress(page.link(link).url?.href ?? '') : undefined;
    const paging = pagingIn(url);
    if (!url || !paging?.key || paging.value !== number) continue;
    url.searchParams.set(paging.key, String(wanted));
    return url;
  }
  return undefined;
}

/** A pager with no "Last" shows only the numbers nearby, so the highest of them may show higher ones. */
function higherPage({ page }: Offer): URL | undefined {
  const { pages = new Map<number, Element>(), current = Infinity } = pagingOf(page) ?? {};
  const highest = Math.max(...pages.keys());
  const link = highest > current ? pages.get(highest) : undefined;
  return link && !judgeLink(page, link, 'control') ? page.link(link).url : undefined;
}

/** A pager may lead onward only, so having no way back does not show that this is the first page. */
function isAtStart({ tree }: Page, { current }: Paging): boolean {
  const stated = pagingIn(tree.url)?.value;
  return current === undefined ? stated === undefined || stated <= 1 : current <= 1;
}

async function run(call: Call, input: { page: string }): Promise<Answer> {
  const wanted = parsePage(input.page);
  const offer = await lookAgain(call);
  const { page } = offer;
  const pager = pagingOf(page);
  if (!pager && wanted === 'next' && page.list && runsScripts(document) && mayScroll(page.list))
    return scrollOnward(call, offer);
  if (!pager) throw notOnThisPage('pager');
  const { moves, current } = pager;
  const isThere =
    wanted === current ||
    (wanted === 'first' && !moves.first && !moves.previous && isAtStart(page, pager)) ||
    (wanted === 'last' && !moves.last && !moves.next);
  if (isThere) return answerWithCurrent(call);
  const control = controlFor(pager, wanted);
  const url = !control && typeof wanted === 'number' ? addressFor(page, pager, wanted) : undefined;
  if (!control && !url) {
    const allowed = [
      ...DIRECTIONS.filter((direction) => moves[direction]),
      ...[...pager.pages.keys()].map(String),
    ].slice(0, 20);
    throw refused(
      'not_found',
      `The pager does not lead to ${typeof wanted === 'number' ? `page ${wanted}` : `a ${wanted} page`} from here.`,
      { field: 'page', allowed },
    );
  }

  if (!pager.appends) refuseIfRedrawLoses(call, offer, false);

  return Stage.run(call, offer, async (stage) => {
    const had = stage.before.listing.items;
    // A hint does not say whether its control replaces the results or adds to them.
    const mayAppend = pager.appends || (wanted === 'next' && page.hints?.shown('next'));
    const attempt = new Attempt(stage, { to: 'turn', page: wanted });
    if (url) stage.gate.hold(url);
    else await activate(stage, offer, control as Element, 'control');
    return showResults(attempt, await awaitResults(attempt), {
      offset: ({ listing: { items } }) => (mayAppend && items.length > had.length ? had.length : 0),
      onward: wanted === 'last' ? higherPage : undefined,
    });
  });
}

export const runner: Runner<{ page: string }> = {
  tolerate(input) {
    const page = (input as { page?: unknown } | null)?.page;
    return typeof page === 'number' ? { ...(input as object), page: String(page) } : input;
  },
  run,
  sample: ({ page }) => pagingOf(page)?.moves.next && { page: 'next' },
};
