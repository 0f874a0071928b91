import type { Offer } from '../classify/offer.js';
import { pause } from '../dom/pause.js';
import { failed, refused, type Answer, type EarlyAnswer } from '../model/answer.js';
import { REFUSALS } from '../model/refusals.js';
import { watchActivity, type Activity } from './activity.js';
import type { Call } from './call.js';
import { Guard } from './guard.js';
import { leaveSoon } from './leave.js';
import { startLoad, type Load } from './loads.js';
import { settle, stopIfAborted, type Expectation, type Settled } from './settle.js';
import { snapshotOf, type Snapshot } from './snapshot.js';

const BREATH_MS = 60;
const LONGEST_BREATH_MS = 5000;

/** A script's own request cannot be held, so an answer must not say that nothing happened. */
export const mayHaveWritten = (then: string): EarlyAnswer =>
  failed('outcome_unknown', `The page's own script sent a request that may have changed something. ${then}`);

/** The page while a call acts on it: guarded, and watched for what it does in return. */
export class Stage {
  readonly guard: Guard;
  readonly activity: Activity;
  readonly #watching = new AbortController();

  private constructor(
    readonly call: Call,
    readonly before: Snapshot,
  ) {
    const { page } = before.offer;
    call.tab.liftGuard?.();
    this.guard = new Guard(page, call.lifetime);
    this.activity = watchActivity(page.inventory.roots, this.#watching.signal);
    call.tab.liftGuard = () => this.guard.lift();
  }

  static async run(call: Call, offer: Offer, work: (stage: Stage) => Promise<Answer>): Promise<Answer> {
    const before = await snapshotOf(call, offer);
    stopIfAborted(call);
    const stage = new Stage(call, before);
    try {
      return await work(stage);
    } finally {
      stage.#close();
    }
  }

  act<Result>(work: () => Result): Result {
    stopIfAborted(this.call);
    return this.call.edits.asAgent(work);
  }

  stopIfBlocked(): void {
    const { blocked } = this.guard;
    if (!blocked) return;
    throw this.activity.hasPosted
      ? mayHaveWritten('What it tried next was cancelled.')
      : refused('withheld', `The page tried to do more than was asked, and that was cancelled. ${REFUSALS[blocked]}`);
  }

  /** A short wait between two moves, for the page to redraw and finish the requests that the first one caused. */
  async breathe(): Promise<void> {
    const began = performance.now();
    const { activity } = this;
    for (let waited = 0; waited < LONGEST_BREATH_MS; waited = performance.now() - began) {
      await pause(waited === 0 ? 15 : 30);
      stopIfAborted(this.call);
      const isCalm = performance.now() - activity.lastAt > BREATH_MS || waited > BREATH_MS * 4;
      if (this.guard.isInterrupted || (activity.openRequests === 0 && isCalm)) break;
    }
    this.stopIfBlocked();
  }

  async settle(expectation: Expectation): Promise<Settled> {
    const settled = await settle(this.call, this.activity, this.before, {
      isInterrupted: () => this.guard.isInterrupted,
      trustsBusyMs: this.before.listing.isBusy ? 0 : Infinity,
      ...expectation,
    });
    this.stopIfBlocked();
    return settled;
  }

  /** Lets a held load go ahead, once the call has answered. */
  leaveFor(load: Load): void {
    leaveSoon(this.call, () => {
      this.guard.release(load);
      startLoad(load);
    });
  }

  #close(): void {
    this.#watching.abort();
    const { isLeaving } = this.call.tab;
    this.guard.linger(isLeaving);
    // After a form's load is cancelled, automation tools wait for it for ever unless some navigation ends.
    if (this.guard.isInterrupted && !isLeaving) history.replaceState(history.state, '');
  }
}
