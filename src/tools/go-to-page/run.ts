import { activate } from '../../act/actions/follow.js';
import { scrollOnward } from '../../act/actions/scroll.js';
import { awaitResults, showResults } from '../../act/actions/show-results.js';
import { Attempt } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { refuseIfRedrawLoses } from '../../act/fill/unsaved.js';
import { isGood } from '../../act/judge/outcome.js';
import { Stage } from '../../act/stage.js';
import type { Settled } from '../../act/witness/settle.js';
import { isConclusive, type Snapshot } from '../../act/witness/snapshot.js';
import { mayScroll } from '../../detect/list/behaviour.js';
import type { ResultList } from '../../detect/list/result-list.js';
import { webAddressOf, type Page } from '../../detect/page.js';
import { pagingIn } from '../../detect/pager/numbers.js';
import { DIRECTIONS, type Direction } from '../../detect/pager/turns.js';
import { parseAddress } from '../../dom/address.js';
import { runsScripts } from '../../dom/scripts.js';
import { refused, type Answer } from '../../model/answer.js';
import type { Ask } from '../../model/ask.js';
import { pagingOf, type Paging } from '../../read/paging.js';
import { scrollerOf } from '../../read/window.js';
import { judgeLink } from '../../safety/link-rules.js';
import { answerAsItIs } from '../current-results.js';
import { lookAgain, notOnThisPage } from '../presence.js';
import type { Runner } from '../tool.js';
import { controlFor, Walk } from './walk.js';

const PATIENCE_MS = 3000;
const WALKING_MS = 14_000;

/** A list of any length may load more, if its end is out of sight. */
function mayGrow({ tree }: Page, list: ResultList): boolean {
  const scroller = scrollerOf(tree, list.container);
  return (
    mayScroll(list) || (list.isClear && list.items.length > 4 && scroller.scrollHeight > scroller.clientHeight + 1)
  );
}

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

/** Whether the pager shows where it ends, and that is before the page. */
function endsBefore(page: Page, { moves, pages, current }: Paging, wanted: number): boolean {
  const highest = Math.max(...pages.keys(), current ?? 0);
  const last = pagingIn(moves.last && page.link(moves.last).url)?.value ?? 0;
  const hasGap = [...pages.keys()].some((number) => number > (current ?? 1) + 1 && !pages.has(number - 1));
  // Only a long row of numbers slides along.
  const isAll = pages.size > 0 && highest < 4 && !page.pager?.turns.next;
  return wanted > highest && (isAll || (last >= highest && wanted > last && pages.size > 0) || hasGap);
}

/** Turns page after page in place, until the walk is over or a page load begins. */
async function walkOn(attempt: Attempt, walk: Walk, first: Element): Promise<Settled> {
  const { stage } = attempt;
  let settled: Settled = { snapshot: stage.before, isLoading: false };
  const deadline = performance.now() + WALKING_MS;
  for (let control: Element | undefined = first; control;) {
    const from = settled.snapshot;
    walk.rowsBefore = from.listing.items.length;
    await activate(stage, from.offer, control, 'control');
    if (walk.isDone && from === stage.before) return awaitResults(attempt);
    const isMet = (now: Snapshot): boolean => now.items !== from.items && isConclusive(now);
    settled = await stage.settle({ isMet, patience: PATIENCE_MS, isProof: true });
    if (stage.isInterrupted) break;
    if (settled.isLoading || settled.snapshot.items === from.items) {
      walk.halt(settled.snapshot.offer.page, !settled.isLoading && attempt.replies().every(isGood));
      break;
    }
    const { page } = settled.snapshot.offer;
    walk.isDone ||= walk.isThere(page);
    walk.note(page);
    control = performance.now() < deadline ? walk.next(page) : undefined;
  }
  return settled;
}

async function run(call: Call, input: { page: string }): Promise<Answer> {
  const wanted = parsePage(input.page);
  const offer = await lookAgain(call);
  const { page } = offer;
  const pager = pagingOf(page);
  if (!pager && wanted === 'next' && page.list && runsScripts(document) && mayGrow(page, page.list))
    return scrollOnward(call, offer);
  if (!pager) throw notOnThisPage('pager');
  const walk = new Walk(call, page, wanted);
  if (walk.isThere(page)) return answerAsItIs(call);
  const isNumber = typeof wanted === 'number';
  const url = isNumber && !controlFor(pager, wanted, walk.at) ? addressFor(page, pager, wanted) : undefined;
  const control = url || (isNumber && endsBefore(page, pager, wanted)) ? undefined : walk.next(page);
  if (!control && !url) {
    const allowed = [
      ...DIRECTIONS.filter((direction) => pager.moves[direction]),
      ...[...pager.pages.keys()].map(String),
    ].slice(0, 20);
    throw refused(
      'not_found',
      `The pager does not lead to ${isNumber ? `page ${wanted}` : `a ${wanted} page`} from here.`,
      { field: 'page', allowed },
    );
  }
  walk.isDone ||= url !== undefined;

  if (!pager.appends) refuseIfRedrawLoses(call, offer, false);

  return Stage.run(call, offer, async (stage) => {
    // A hint does not say whether its control replaces the results or adds to them.
    const mayAppend = pager.appends || (wanted === 'next' && page.hints?.shown('next'));
    const ask: Ask = { to: 'turn', page: wanted };
    const attempt = new Attempt(stage, ask);
    if (url) stage.gate.hold(url);
    const settled = control ? await walkOn(attempt, walk, control) : await awaitResults(attempt);
    if (walk.isDone && settled.snapshot.items !== stage.before.items) walk.note(settled.snapshot.offer.page);
    Object.assign(ask, { isUnfinished: !walk.isDone, isStuck: walk.isStuck });
    return showResults(attempt, settled, {
      offset: ({ listing: { items } }) => (mayAppend && items.length > walk.rowsBefore ? walk.rowsBefore : 0),
      onward({ page: there }) {
        const link = walk.next(there);
        const next = link && !judgeLink(there, link, 'control') ? webAddressOf(there, link) : undefined;
        ask.isUnfinished = link ? !next || !walk.isDone : !walk.isDone && !walk.isThere(there);
        return next;
      },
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
