// Reaches the rows of a list that draws or loads them only as it is scrolled.
import { dispatch, fromDocument, matches } from '../../dom/node.js';
import { EarlyAnswer, failed, refused, type Answer } from '../../model/answer.js';
import type { Offer } from '../../offer/offer.js';
import { endOf, type Listing } from '../../read/results.js';
import { scrollerOf } from '../../read/window.js';
import { Attempt } from '../attempt.js';
import type { Call } from '../call.js';
import { Stage } from '../stage.js';
import type { Snapshot } from '../witness/snapshot.js';
import { takeSnapshot } from '../witness/take-snapshot.js';
import { showResults } from './show-results.js';

const MOST_SCROLLS = 12;
const DRAWING_MS = 400;
const LOADING_MS = 1500;

const aimAtScrolling = (stage: Stage): void =>
  stage.aimAt({
    key: `scroll ${location.pathname}`,
    label: 'Scrolling the results',
    use: 'page',
    trust: 'clear',
    echoes: ['scroll', 'scrollend'],
  });

const isDrawn = (listing: Listing, index: number): boolean => {
  const { window } = listing;
  return !window || (index >= window.skipped && (index < endOf(listing) || !window.hasMore));
};

/** A scroll event comes with the next frame, which a hidden tab never draws, and which the gate cannot tie to us. */
function scrollTo(stage: Stage, scroller: Element, top: number): void {
  stage.act(() => {
    scroller.scrollTo({ top, behavior: 'instant' });
    const isPage = scroller === fromDocument(document, 'scrollingElement');
    dispatch(isPage ? document : scroller, new Event('scroll', { bubbles: isPage }));
  });
}

/** Scrolls until the row at `index` is drawn. It keeps the row before in view, by which the rows are counted. */
async function scrollToRow(stage: Stage, index: number): Promise<Snapshot> {
  let now = stage.before;
  for (let times = 0; times < MOST_SCROLLS && now.listing.window && !isDrawn(now.listing, index); times++) {
    const { scroller, skipped, pitch } = now.listing.window;
    const [from, rows] = [now, now.listing.items];
    const near = Math.min(Math.max(index - 1 - skipped, 0), rows.length - 1);
    const sightTop = matches(scroller, 'html,body') ? 0 : scroller.getBoundingClientRect().top;
    const distance =
      (rows[near]?.[0].getBoundingClientRect().top ?? 0) - sightTop + (index - 1 - skipped - near) * pitch;
    scrollTo(stage, scroller, scroller.scrollTop + distance);
    ({ snapshot: now } = await stage.settle({ isMet: ({ items }) => items !== from.items, patience: DRAWING_MS }));
    if (now.items === from.items) break;
  }
  return now;
}

/** The page with the row at `index` drawn, if its list has one. `read` runs there, and the list is then scrolled back. */
export async function withRowDrawn(
  call: Call,
  start: Snapshot,
  index: number,
  read?: (there: Snapshot) => Promise<unknown>,
): Promise<Snapshot> {
  const { window } = start.listing;
  let there = start;
  if (!window || isDrawn(start.listing, index)) return start;
  await Stage.run(call, start.offer, async (stage) => {
    const top = window.scroller.scrollTop;
    aimAtScrolling(stage);
    there = await scrollToRow(stage, index);
    stage.stopIfAnyStopped(isDrawn(there.listing, index) ? 'fresh' : 'none');
    if (!isDrawn(there.listing, index))
      throw failed('effect_not_observed', 'The list was scrolled, but did not draw that row.');
    if (read) await read(there).finally(() => scrollTo(stage, window.scroller, top));
    return { status: 'succeeded' };
  });
  return there;
}

/** `next` for a list with no pager: answers with the rows after the last that is drawn. */
export function scrollOnward(call: Call, offer: Offer): Promise<Answer> {
  return Stage.run(call, offer, async (stage) => {
    const { listing } = stage.before;
    const [end, last] = [endOf(listing), listing.items.at(-1)?.[0]];
    const noMore = (): EarlyAnswer =>
      refused('not_found', 'The list showed no more results when it was scrolled to its end.', { field: 'page' });
    if (!last || end === listing.total) throw noMore();
    const attempt = new Attempt(stage, { to: 'turn', page: 'next' });
    aimAtScrolling(stage);
    call.step('Scrolled the list');
    const scroller = listing.window?.scroller ?? scrollerOf(offer.page.tree, last);
    const top = scroller.scrollTop;
    if (listing.window?.hasMore) await scrollToRow(stage, end);
    else {
      // What loads more may be just under the last row, or at the very end of the page.
      stage.act(() => last.scrollIntoView({ block: 'center', behavior: 'instant' }));
      scrollTo(stage, scroller, scroller.scrollTop);
      await stage.breathe();
      if (endOf((await takeSnapshot(call)).listing) <= end) scrollTo(stage, scroller, scroller.scrollHeight);
    }
    const hasGrown = (now: Snapshot): boolean => endOf(now.listing) > end;
    const settled = await stage.settle({ isMet: hasGrown, patience: LOADING_MS });
    // What an observer of the list's end asks for cannot be tied to the scroll, so any request that failed leaves doubt.
    const isSilent =
      !settled.isLoading &&
      stage.gate.traffic.exchanges.every(
        ({ status, redirect, isPing, isOwn }) =>
          isPing || (status === 'open' ? !isOwn : Number(status) < 400 && !redirect),
      );
    if (!hasGrown(settled.snapshot) && isSilent && stage.gate.stops.length === 0) {
      scrollTo(stage, scroller, top);
      throw noMore();
    }
    return showResults(attempt, settled, { offset: () => end });
  });
}
