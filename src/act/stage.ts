// One action, from top to bottom: open the gate, fill in and press, wait for the page, and have an `Attempt` judged.
// `actions/` has what is particular to showing results, following a link and submitting a write.
import { pause } from '../dom/pause.js';
import { nextTask } from '../dom/steps.js';
import { mentions } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import { refused, stale, type Answer, type EarlyAnswer } from '../model/answer.js';
import { REFUSALS, type RefusalCode } from '../model/refusals.js';
import type { Value } from '../model/schema.js';
import { digest } from '../model/text.js';
import type { Offer } from '../offer/offer.js';
import { perTab, stopIfAborted, type Call } from './call.js';
import { noteFocus } from './fill/focus.js';
import { keepDrafts } from './fill/keep-drafts.js';
import { refuseIfUnsaved } from './fill/unsaved.js';
import type { Aim } from './gate/aim.js';
import { Gate } from './gate/gate.js';
import { isBypassed } from './gate/habits.js';
import { leaveSoon, type Leaving, type Purpose } from './gate/leave.js';
import { startLoad, type Load } from './gate/loads.js';
import { RequestGate } from './gate/request-gate.js';
import { stopIfStaying } from './gate/stay.js';
import type { Stop } from './gate/watch.js';
import { watchActivity, type Activity } from './witness/activity.js';
import { forgetPending } from './witness/pending.js';
import { repliesToRead } from './witness/replies.js';
import { settle, type Expectation, type Settled } from './witness/settle.js';
import { likenessOf, type Snapshot } from './witness/snapshot.js';
import { snapshotOf } from './witness/take-snapshot.js';

/** What came although a request was stopped: `fresh` is what was asked for, and `restated` may be the page's way of failing. */
export type Shown = 'fresh' | 'restated' | 'none';

const BREATH_MS = 60;
const LONGEST_BREATH_MS = 3000;
/** How much longer readers wait for a load that is overdue. It may have ended in a download. */
const OVERDUE_MS = 40_000;
const MOST_STOPPED = 50;
const MOST_LEFT = 20;

const SIDE_STOPPED = 'The page also tried to send something else, which was stopped.';
const BYPASSED = 'The page sends requests that cannot be checked, so a control whose effect is unknown is not used.';

const overstepped = (code: RefusalCode, when = 'The page'): EarlyAnswer =>
  refused('withheld', `${when} tried to do more than was asked, and that was cancelled. ${REFUSALS[code]}`);

/** A target that has tried to write stays withheld in the tab. */
function remember({ memory }: Call, { aim, code, isBeside }: Stop): void {
  const { stopped = [] } = memory.get();
  if (!aim || isBeside || aim.trust === 'confirmed' || stopped.some(({ key }) => key === digest(aim.key))) return;
  const entry = { key: digest(aim.key), path: digest(location.pathname), label: aim.label, code };
  memory.update({ stopped: [...stopped, entry].slice(-MOST_STOPPED) });
}

export function refuseIfStopped({ memory }: Call, { key }: Aim): void {
  const earlier = memory.get().stopped?.find((each) => each.key === digest(key));
  if (earlier) throw overstepped(earlier.code, 'When this was last used, the page');
}

/** The last action's gate still judges what follows from that action. */
const gatesOf = perTab(({ edits, lifetime }): { requests: RequestGate; last?: Gate } => ({
  requests: new RequestGate(edits, lifetime),
}));

/** The page while a call acts on it: behind the gate, and watched for what it does in return. */
export class Stage {
  readonly gate: Gate;
  readonly activity: Activity;
  /** Whether each control that was set so far turned out to hold its value already. */
  wasAllSet: boolean | undefined;
  /** What the controls that show their values only when open held before they were set, by property. */
  readonly earlier = new Map<string, Value | undefined>();
  readonly #watching = new AbortController();
  #leaving: Leaving | undefined;

  private constructor(
    readonly call: Call,
    /** The page as the action found it. */
    public before: Snapshot,
  ) {
    const { page } = before.offer;
    const gates = gatesOf(call);
    gates.last?.end();
    gates.last = this.gate = new Gate(page, call.edits, gates.requests, call.lifetime, (stop) => remember(call, stop));
    this.activity = watchActivity(page.inventory.roots, this.gate.traffic, this.#watching.signal);
  }

  /** With `returnsFocus`, the focus goes back even if the call succeeds. A search's results may close without it. */
  static async run(
    call: Call,
    offer: Offer,
    work: (stage: Stage) => Promise<Answer>,
    returnsFocus = false,
  ): Promise<Answer> {
    const before = await snapshotOf(call, offer);
    stopIfAborted(call);
    forgetPending(call, before);
    const focus = noteFocus(call.edits);
    const putDraftsBack = keepDrafts(call, offer);
    const stage = new Stage(call, before);
    call.tab.isActing = true;
    let answer: Answer | undefined;
    try {
      answer = await work(stage);
      const hasStopped =
        answer.status === 'succeeded' &&
        stage.gate.stops.some(({ aim }) => aim ?? mentions(answer?.text ?? '', READING.trouble));
      return hasStopped && !answer.message ? { ...answer, message: SIDE_STOPPED } : answer;
    } finally {
      if (returnsFocus || focus.isInDraft || !answer) stage.gate.send(focus.restore);
      await stage.#close(answer);
      putDraftsBack();
    }
  }

  /** Whether there is no more to wait for here, because a load is held or something was stopped. */
  get isInterrupted(): boolean {
    const { held, stops, isOvertaken } = this.gate;
    return held.length > 0 || isOvertaken || stops.some(({ isBeside }) => !isBeside);
  }

  aimAt(aim: Aim): void {
    refuseIfStopped(this.call, aim);
    if (aim.trust === 'unclear' && /^(press|filter)$/.test(aim.use)) {
      if (isBypassed()) throw refused('withheld', BYPASSED);
      // Nobody knows what it would do to the visitor's unsent text.
      refuseIfUnsaved(this.call, this.before.offer);
    }
    this.gate.aimAt(aim);
  }

  act<Result>(work: () => Result): Result {
    this.stopIfOver();
    return this.undo(work);
  }

  /** Like `act`, for putting things back, which also happens once the call is over. */
  undo<Result>(work: () => Result): Result {
    return this.gate.send(() => this.call.edits.asAgent(work));
  }

  /** Ends the call if the caller, the visitor or the gate has ended the action. */
  stopIfOver(): void {
    stopIfAborted(this.call);
    this.giveWay();
    const stop = this.gate.stops.find(({ isBeside }) => !isBeside);
    if (stop) throw overstepped(stop.code);
  }

  giveWay(): void {
    if (this.gate.isOvertaken)
      throw stale('target_changed', 'The visitor used the page during the call, so the call gave way.');
  }

  /** For an action that has stayed on the page, and so may have needed a request that was stopped. */
  stopIfAnyStopped(shown: Shown = 'none'): void {
    const { stops, traffic } = this.gate;
    const hasReply = traffic.exchanges.some(
      (it) => it.isOwn && it.carriesValue && it.isRead && Number(it.status) < 400,
    );
    const stop = stops.find(({ mayBeRead }) =>
      shown === 'none' ? !hasReply : shown === 'restated' && mayBeRead && !hasReply,
    );
    if (!stop) return;
    remember(this.call, { ...stop, isBeside: false });
    throw overstepped(stop.code);
  }

  /** A short wait between two moves, for the page to redraw and finish the requests that the first one caused. */
  async breathe(calmMs = BREATH_MS): Promise<void> {
    const began = performance.now();
    const { activity } = this;
    for (let waited = 0; waited < LONGEST_BREATH_MS; waited = performance.now() - began) {
      const now = await pause(waited === 0 ? 15 : 30);
      stopIfAborted(this.call);
      const isCalm =
        (now - activity.lastAt > calmMs && (calmMs === BREATH_MS || now > this.gate.timersDueAt)) ||
        waited > BREATH_MS * 4;
      if (this.isInterrupted || (!this.isAwaiting && isCalm)) break;
    }
    this.stopIfOver();
  }

  async settle(expectation: Expectation): Promise<Settled> {
    const settled = await settle(this.call, this.activity, this.before, {
      isInterrupted: () => this.isInterrupted,
      isAwaiting: () => this.isAwaiting,
      timersDueAt: () => this.gate.timersDueAt,
      trustsBusyMs: this.before.listing.isBusy ? 0 : Infinity,
      ...expectation,
    });
    this.stopIfOver();
    return settled;
  }

  /** Lets a held load go ahead, once the call has answered. Until the next page is here, the action is pending. */
  leaveFor(load: Load, purpose: Purpose, onStay?: () => void): void {
    stopIfStaying(load);
    const { call, gate } = this;
    call.tab.isLeaving = true;
    const likeness = likenessOf(this.before);
    const others = (call.memory.get().left ?? []).filter((each) => each.split(' ')[0] !== likeness.split(' ')[0]);
    call.memory.update({ left: [likeness, ...others].slice(0, MOST_LEFT) });
    this.#leaving = {
      ...purpose,
      isCalledOff: () => gate.isOvertaken,
      go() {
        gate.release(load);
        startLoad(load);
      },
      onStay(isOverdue) {
        const loadsUntil = isOverdue ? performance.now() + OVERDUE_MS : 0;
        call.tab.pending = isOverdue || purpose.asked ? { loadsUntil, isAwaiting: () => false } : undefined;
        onStay?.();
      },
    };
  }

  /** Whether one of the action's own requests is open. */
  get isAwaiting(): boolean {
    return repliesToRead(this.gate.traffic.exchanges).some(({ status }) => status === 'open');
  }

  async #close(answer: Answer | undefined): Promise<void> {
    // What runs in the same task as our last event counts as following from it, and the caller's code must not.
    await nextTask();
    this.#watching.abort();
    const { tab } = this.call;
    tab.isActing = false;
    tab.hasAnswered ||= answer?.status === 'succeeded' && !tab.isLeaving;
    this.gate.close(tab.isLeaving ? 'hold' : answer ? 'pass' : 'cancel');
    if (this.#leaving) leaveSoon(this.call, this.#leaving);
    // After a form's load is cancelled, automation tools wait for it for ever unless some navigation ends.
    if (this.isInterrupted && !tab.isLeaving && !this.gate.isOvertaken) history.replaceState(history.state, '');
  }
}
