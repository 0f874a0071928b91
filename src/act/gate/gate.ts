import type { Edits } from '../../dom/edits.js';
import { formOf } from '../../dom/forms.js';
import { listen } from '../../dom/node.js';
import type { RefusalCode } from '../../model/refusals.js';
import type { Page } from '../../scan/page.js';
import type { Aim } from './aim.js';
import { Cause } from './cause.js';
import { LoadGate } from './load-gate.js';
import { listenForLoads, tapLoads } from './load-taps.js';
import type { Load } from './loads.js';
import { carries } from './outgoing.js';
import { whileNeeded } from './patch.js';
import { RequestGate } from './request-gate.js';
import { tapRequests } from './request-taps.js';
import type { Traffic } from './traffic.js';
import { takesOver } from './visitor.js';
import type { Handling, Watch } from './watch.js';

/** Something that the gate did not let leave. */
export interface Stop {
  code: RefusalCode;
  /** Missing where our action was not the cause. */
  aim: Aim | undefined;
  /** Whether the action may have its effect without it. */
  isBeside: boolean;
}

/** After the answer, how long a load with no known cause is still taken for ours. */
const WARY_MS = 4000;
/** After the answer, how long a timer that our events set is still followed. */
const AFTERMATH_MS = 10_000;

/** Any request may hold a value such as "1" or "on" by chance. */
const isTelling = (value: string): boolean => !/^(.?|[\d.]{1,3}|on|off|true|false|all|any|yes|no)$/i.test(value.trim());

/**
 * The one owner of what may leave the page because of a call. It asks of each request, submission and page load
 * whether our action caused it. If so, `rules.ts` decides. If not, it passes.
 */
export class Gate {
  readonly #life = new AbortController();
  readonly #values = new Map<string, Aim>();
  readonly #controls = new Set<Element>();
  readonly #stops: Stop[] = [];
  readonly #cause: Cause;
  readonly #requests: RequestGate;
  readonly #loads: LoadGate;
  readonly #unpatch: () => void;
  #aim: Aim | undefined;
  #handling: Handling = 'hold';
  #waryUntil = Infinity;
  #isOvertaken = false;

  constructor(page: Page, edits: Edits, lifetime: AbortSignal, onStop: (stop: Stop) => void) {
    const { signal } = this.#life;
    // The patches are in place during the call, and afterwards only while code that follows from it runs.
    const patch = whileNeeded(signal, (patching) => {
      this.#cause.followTimers(patching);
      tapRequests(patching, this.#requests);
      tapLoads(patching, this.#loads);
    });
    this.#cause = new Cause(patch);
    const watch: Watch = {
      cause: this.#cause,
      typed: () => [...this.#values.keys()],
      carriedBy: (request) => [...this.#values].findLast(([value]) => isTelling(value) && carries(request, value))?.[1],
      aim: () => this.#aim,
      handling: () => this.#handling,
      isWary: () => performance.now() < this.#waryUntil,
      giveWay: () => void (this.#isOvertaken = true),
      stop: (code, aim, isBeside = false) => {
        this.#stops.push({ code, aim, isBeside });
        onStop({ code, aim, isBeside });
      },
    };
    this.#requests = new RequestGate(watch);
    this.#loads = new LoadGate(watch, page, edits);
    this.#unpatch = patch();
    this.#requests.observeUnseen(signal);
    listenForLoads(signal, page, this.#loads);
    for (const type of ['click', 'input'])
      // Our own click on a checkbox makes a trusted `input`, also for the gate of an earlier call.
      listen(window, type, (event) => edits.isAgentActing() || this.#onInput(event), { capture: true, signal });
    listen(lifetime, 'abort', () => this.#life.abort(), { signal });
  }

  /** The page loads that are held back until the call has answered. */
  get held(): readonly Load[] {
    return this.#loads.held;
  }

  get submissions(): number {
    return this.#loads.submissions;
  }

  get stops(): readonly Stop[] {
    return this.#stops;
  }

  get traffic(): Pick<Traffic, 'exchanges' | 'lastAt'> {
    return this.#requests.traffic;
  }

  /** Whether the visitor has followed a link, sent a form, or typed where we do. */
  get isOvertaken(): boolean {
    return this.#isOvertaken;
  }

  aimAt(aim: Aim): void {
    this.#aim = aim;
  }

  /** Notes what is about to be set, so that a request that carries it is known for ours. */
  expect(texts: string[], control?: Element): void {
    for (const text of texts) if (this.#aim) this.#values.set(text, this.#aim);
    if (control) this.#controls.add(control);
  }

  /** Runs `work`, whose events are ours. */
  send<Result>(work: () => Result): Result {
    if (!this.#aim) return work();
    this.#cause.expectEchoes(this.#aim.echoes ?? [], this.#aim);
    return this.#cause.run(this.#aim, work);
  }

  /** Holds a load that no event starts, such as that of a link which would open another window. */
  hold(url: URL): void {
    this.#loads.held.push({ url, replaces: false });
  }

  dropHeld(): void {
    this.#loads.held.length = 0;
  }

  /** Lets our own replay of a held load through. */
  release(load: Load): void {
    this.#handling = 'pass';
    this.#loads.release(load);
  }

  /** Ends the call's part. What follows from it late is still judged. */
  close(handling: Handling): void {
    this.#handling = handling;
    this.#waryUntil = performance.now() + WARY_MS;
    this.#unpatch();
    const timer = setTimeout(() => this.#life.abort(), AFTERMATH_MS);
    this.#life.signal.addEventListener('abort', () => clearTimeout(timer));
  }

  /** From now on, only what is known to follow from this call is judged. The rest is another call's business. */
  standBack(): void {
    this.#waryUntil = 0;
    if (this.#handling === 'hold') this.#handling = 'cancel';
  }

  #onInput(event: Event): void {
    if (!event.isTrusted || this.#cause.current) return;
    const form = this.#aim?.form;
    const isInUse = (control: Element): boolean =>
      this.#controls.has(control) || (form !== undefined && formOf(control) === form);
    this.#isOvertaken ||= takesOver(event, isInUse);
    // Once the visitor is at work again, a late save may hold their changes too.
    if (this.#waryUntil < Infinity) this.#life.abort();
  }
}
