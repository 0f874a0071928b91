import { pause } from '../../dom/pause.js';
import { once } from '../../model/collections.js';
import { stopIfAborted, type Call } from '../call.js';
import type { Activity } from './activity.js';
import { calmNeeded, mayChangeUntil, type Course, type Haste } from './calm.js';
import { wordsOf, type Snapshot } from './snapshot.js';
import { takeSnapshot } from './take-snapshot.js';

export interface Expectation extends Haste {
  /** Whether the page has come to a state that can be reported. */
  isMet(snapshot: Snapshot): boolean;
  /** How long an idle page is given to get there. */
  patience: number;
  isInterrupted?(): boolean;
  /** Whether a request is open that must be answered first, whatever the page shows. */
  isAwaiting?(): boolean;
  /** How long an idle page's sign of being busy is believed. Some pages always show a spinner. */
  trustsBusyMs?: number;
}

export interface Settled {
  snapshot: Snapshot;
  /** Whether the page was still at work when time ran out. */
  isLoading: boolean;
}

const POLL_MS = 40;
const FIRST_POLL_MS = 10;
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

/** Waits until the page meets the expectation and is calm, or has been idle for too long to expect more. */
export async function settle(
  call: Call,
  activity: Activity,
  start: Snapshot,
  expectation: Expectation,
): Promise<Settled> {
  const began = performance.now();
  const course: Course = { start, changes: 0, growths: 0 };
  let snapshot = start;
  let [lookedAt, changedAt, mutations] = [-Infinity, began, -1];
  let busyAt = expectation.isProof ? activity.lastAt : began;
  for (let wait = FIRST_POLL_MS; ;) {
    const now = await pause(wait);
    stopIfAborted(call);
    if (expectation.isInterrupted?.()) return { snapshot, isLoading: false };
    if (activity.mutations !== mutations || performance.now() - lookedAt > LOOK_AGAIN_MS) {
      const wasMutated = activity.mutations > Math.max(mutations, 0);
      mutations = activity.mutations;
      const next = await takeSnapshot(call);
      lookedAt = performance.now();
      if (next.results !== snapshot.results || (expectation.followsText && wordsOf(next) !== wordsOf(snapshot))) {
        changedAt = wasMutated ? activity.lastAt : lookedAt;
        course.changes++;
      }
      const [had, has] = [snapshot.listing.items, next.listing.items];
      if (has.length > had.length && had[0]?.[0] === has[0]?.[0]) course.growths++;
      snapshot = next;
    }
    const isMet = expectation.isMet(snapshot);
    // A page with little more than its heading has likely more to draw.
    const isThin = expectation.followsText && snapshot.text.length < THIN_CHARS;
    const isFetching =
      expectation.isAwaiting?.() ||
      (activity.isFetching && now - changedAt < (isThin ? DEADLINE_MS : isMet ? STRAGGLER_MS : OTHER_REQUEST_MS));
    const showsBusy = snapshot.listing.isBusy && now - activity.lastAt < (expectation.trustsBusyMs ?? Infinity);
    if (isFetching || showsBusy || (now - changedAt < ANIMATION_MS && isAnimating(snapshot)))
      busyAt = performance.now();
    const calm = !isMet ? expectation.patience : isThin ? THIN_CALM_MS : calmNeeded(snapshot, course, expectation);
    // A list that turns by itself is not waited for without end.
    const stirredAt = isMet || expectation.followsText ? changedAt : Math.min(changedAt, busyAt + calm);
    const calmSince = Math.max(stirredAt, busyAt);
    const extra =
      isMet && expectation.isProof ? mayChangeUntil(calmSince, Math.max(activity.lastAt, began), expectation) : 0;
    const calmAt = Math.max(calmSince + calm, extra);
    if (calmAt <= now) return { snapshot, isLoading: false };
    wait = Math.min(Math.max(calmAt - performance.now() + 1, 0), POLL_MS);
    if (now - began > DEADLINE_MS) return { snapshot, isLoading: true };
  }
}
