import { pause } from '../../dom/pause.js';
import { once } from '../../model/collections.js';
import { pagingOf } from '../../read/paging.js';
import { stopIfAborted, type Call } from '../call.js';
import type { Activity } from './activity.js';
import { wordsOf, type Snapshot } from './snapshot.js';
import { takeSnapshot } from './take-snapshot.js';

export interface Expectation {
  /** Whether the page has come to a state that can be reported. */
  isMet(snapshot: Snapshot): boolean;
  /** How long an idle page is given to get there. */
  patience: number;
  isInterrupted?(): boolean;
  /** Whether a request is open that must be answered first, whatever the page shows. */
  isAwaiting?(): boolean;
  /** How long an idle page's sign of being busy is believed. Some pages always show a spinner. */
  trustsBusyMs?: number;
  /** Whether a change of the text, and not only of the results, restarts the wait. */
  followsText?: boolean;
  /** Whether `isMet` is the action's postcondition, so that little more is to be waited for. */
  isProof?: boolean;
  /** Whether what is shown may answer an earlier move, or the first of several replies. */
  mayBeInterim?(): boolean;
  timersDueAt?(): number;
}

export interface Settled {
  snapshot: Snapshot;
  /** Whether the page was still at work when time ran out. */
  isLoading: boolean;
}

const POLL_MS = 40;
const FIRST_POLL_MS = 10;
/** A framework may draw in two or three frames. */
const PROVEN_CALM_MS = 60;
const TIMER_MS = 420;
const INTERIM_MS = 450;
const CALM_MS = 200;
/** Rows that arrive one by one come with pauses. */
const CALM_WHILE_GROWING_MS = 1200;
/** Styles can show and hide things with no change to the markup. */
const LOOK_AGAIN_MS = 400;
const THIN_CHARS = 80;
const THIN_CALM_MS = 700;
const DEADLINE_MS = 8000;
/** A request that stays open after the results have come is a poll or a stream. */
const STRAGGLER_MS = 2500;
/** A request that is not known to be the action's may still bring its results, but is not waited for to the end. */
const OTHER_REQUEST_MS = 5000;
/** The longest fade or slide of a result that is waited for. */
const ANIMATION_MS = 1500;

/** Results that fade out are still in the list, beside those that replace them. */
function isAnimating({ offer: { page } }: Snapshot): boolean {
  const items = once(() => new Set(page.list?.items.flat()));
  return Document.prototype.getAnimations.call(document).some(({ effect, playState }) => {
    const target = effect instanceof KeyframeEffect && playState === 'running' ? effect.target : null;
    const isBrief = Number(effect?.getComputedTiming().endTime) <= ANIMATION_MS;
    return target && isBrief && items().has(target);
  });
}

/** How long results must stay as they are to count as complete. `growths` is how often the list has got longer. */
function calmNeeded(
  { listing: { items, total }, offer }: Snapshot,
  growths: number,
  hasChanged: boolean,
  hadNext: boolean,
  { isProof, followsText }: Expectation,
): number {
  const mayGrow = growths > 0 || (items.length === 1 && hasChanged && !offer.page.pager);
  // An empty list, or one that is short of its total, may be only the first thing drawn.
  const isWhole =
    followsText || (items.length > 0 && (total === undefined || total === items.length || offer.page.pager));
  // "Next" may be disabled only while the page is being drawn.
  if (isProof && hadNext && !mayGrow && offer.page.pager && !pagingOf(offer.page)?.moves.next && total !== items.length)
    return TIMER_MS;
  if (!mayGrow || items.length === total) return isProof && isWhole ? PROVEN_CALM_MS : CALM_MS;
  return growths > 1 ? CALM_WHILE_GROWING_MS : CALM_WHILE_GROWING_MS / 2;
}

/** Waits until the page meets the expectation and is calm, or has been idle for too long to expect more. */
export async function settle(
  call: Call,
  activity: Activity,
  start: Snapshot,
  expectation: Expectation,
): Promise<Settled> {
  const began = performance.now();
  let snapshot = start;
  let [lookedAt, changedAt, busyAt, mutations, growths] = [
    -Infinity,
    began,
    expectation.isProof ? activity.lastAt : began,
    -1,
    0,
  ];
  let hasChanged = false;
  const hadNext = pagingOf(start.offer.page)?.moves.next !== undefined;
  for (let wait = FIRST_POLL_MS; ;) {
    await pause(wait);
    stopIfAborted(call);
    if (expectation.isInterrupted?.()) return { snapshot, isLoading: false };
    if (activity.mutations !== mutations || performance.now() - lookedAt > LOOK_AGAIN_MS) {
      const wasMutated = activity.mutations > Math.max(mutations, 0);
      mutations = activity.mutations;
      const next = await takeSnapshot(call);
      lookedAt = performance.now();
      if (next.results !== snapshot.results || (expectation.followsText && wordsOf(next) !== wordsOf(snapshot)))
        [changedAt, hasChanged] = [wasMutated ? activity.lastAt : lookedAt, true];
      const [had, has] = [snapshot.listing.items, next.listing.items];
      if (has.length > had.length && had[0]?.[0] === has[0]?.[0]) growths++;
      snapshot = next;
    }
    const now = performance.now();
    const isMet = expectation.isMet(snapshot);
    // A page with little more than its heading has likely more to draw.
    const isThin = expectation.followsText && snapshot.text.length < THIN_CHARS;
    const isFetching =
      expectation.isAwaiting?.() ||
      (activity.isFetching && now - changedAt < (isThin ? DEADLINE_MS : isMet ? STRAGGLER_MS : OTHER_REQUEST_MS));
    const showsBusy = snapshot.listing.isBusy && now - activity.lastAt < (expectation.trustsBusyMs ?? Infinity);
    if (isFetching || showsBusy || (now - changedAt < ANIMATION_MS && isAnimating(snapshot))) busyAt = now;
    const calm = isMet
      ? isThin
        ? THIN_CALM_MS
        : calmNeeded(snapshot, growths, hasChanged, hadNext, expectation)
      : expectation.patience;
    // A list that turns by itself is not waited for without end.
    const stirredAt = isMet || expectation.followsText ? changedAt : Math.min(changedAt, busyAt + calm);
    const calmSince = Math.max(stirredAt, busyAt);
    // A timer that the action has set may draw the rest. One that is set again and again is not waited for.
    const due = Math.min((expectation.timersDueAt?.() ?? 0) + FIRST_POLL_MS, calmSince + TIMER_MS);
    const final = expectation.mayBeInterim?.()
      ? Math.min(Math.max(activity.lastAt, began), calmSince + STRAGGLER_MS) + INTERIM_MS
      : 0;
    const left = Math.max(calmSince + calm, isMet && expectation.isProof ? Math.max(due, final) : 0) - now;
    if (left <= 0) return { snapshot, isLoading: false };
    wait = Math.min(left + 1, POLL_MS);
    if (now - began > DEADLINE_MS) return { snapshot, isLoading: true };
  }
}
