import type { Page } from '../../detect/page.js';
import { listen } from '../../dom/node.js';
import type { Edits } from '../../safety/edits.js';
import { formOf } from '../../tree/forms.js';
import type { Aim } from './aim.js';
import { LoadGate } from './load-gate.js';
import { listenForLoads, tapLoads } from './load-taps.js';
import type { Load } from './loads.js';
import { carries, isTelling } from './outgoing.js';
import { QUIET_MS, type RequestGate } from './request-gate.js';
import { kindOf, timedRequest, Traffic } from './traffic.js';
import { takesOver } from './visitor.js';
import type { Handling, Stop, Watch } from './watch.js';

/** A request that was not seen to leave is put down to code of ours that ran this shortly before. */
const UNSEEN_MS = 50;

/**
 * One call's view of what may leave the page. It tells the two halves, for requests and for page loads, what the call
 * aims at, and collects what they held, stopped and let through. `rules.ts` has their reasons.
 */
export class Gate {
  readonly traffic = new Traffic();
  readonly #life = new AbortController();
  readonly #aims = new Set<Aim>();
  readonly #values = new Map<string, Aim>();
  readonly #controls = new Set<Element>();
  readonly #stops: Stop[] = [];
  readonly #loads: LoadGate;
  #aim: Aim | undefined;
  #handling: Handling = 'hold';
  #isClosed = false;
  #isWary = true;
  #isOvertaken = false;

  constructor(
    page: Page,
    edits: Edits,
    private readonly requests: RequestGate,
    lifetime: AbortSignal,
    onStop: (stop: Stop) => void,
  ) {
    const { signal } = this.#life;
    const watch: Watch = {
      cause: requests.cause,
      page,
      traffic: this.traffic,
      owns: (aim) => this.#aims.has(aim),
      typed: () => [...this.#values.keys()],
      carriedBy: (request) => [...this.#values].findLast(([value]) => isTelling(value) && carries(request, value))?.[1],
      aim: () => this.#aim,
      handling: () => this.#handling,
      isWary: () => this.#isWary,
      giveWay: () => void (this.#isOvertaken = true),
      stop: (stop) => {
        if (!stop.aim || this.#aims.has(stop.aim)) this.#stops.push(stop);
        onStop(stop);
      },
    };
    requests.open(watch);
    this.#loads = new LoadGate(watch, page, edits);
    tapLoads(signal, this.#loads);
    listenForLoads(signal, page, this.#loads);
    this.#observeUnseen(watch);
    for (const type of ['click', 'input'])
      listen(window, type, (event) => edits.isAgentActing() || this.#onInput(event), { capture: true, signal });
    listen(lifetime, 'abort', () => this.end(), { signal });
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

  get timersDueAt(): number {
    return this.requests.cause.timersDueAt;
  }

  /** Whether the visitor has followed a link, sent a form, or typed where we do. */
  get isOvertaken(): boolean {
    return this.#isOvertaken;
  }

  aimAt(aim: Aim): void {
    this.#aims.add((this.#aim = aim));
    this.requests.noteAim(aim);
    if (aim.isLearned) this.requests.guardKeeping();
  }

  /** Notes what is about to be set, so that a request that carries it is known for ours. */
  expect(texts: string[], control?: Element): void {
    for (const text of texts) if (this.#aim) this.#values.set(text, this.#aim);
    if (control) this.#controls.add(control);
  }

  /** Runs `work`, whose events are ours. */
  send<Result>(work: () => Result): Result {
    if (!this.#aim) return work();
    this.requests.cause.expectEchoes(this.#aim.echoes ?? [], this.#aim);
    return this.requests.cause.run(this.#aim, work);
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

  /** Ends the call's part. What comes late is still judged. */
  close(handling: Handling): void {
    this.#handling = handling;
    this.#isClosed = true;
    this.requests.close();
    const timer = setTimeout(() => this.end(), QUIET_MS);
    this.#life.signal.addEventListener('abort', () => clearTimeout(timer));
  }

  /** Stops judging page loads, as when the next call's gate takes over. */
  end(): void {
    this.#life.abort();
  }

  #onInput(event: Event): void {
    if (!event.isTrusted || this.requests.cause.current) return;
    const form = this.#aim?.form;
    const isInUse = (control: Element): boolean =>
      this.#controls.has(control) || (form !== undefined && formOf(control) === form);
    this.#isOvertaken ||= takesOver(event, isInUse);
    // Once the visitor is at work again, a load with no known cause is likely theirs.
    if (this.#isClosed && this.requests.cause.traced === 'visitor') this.#isWary = false;
  }

  /** A `fetch` that the page kept from before our script ran passes unseen. The browser's timeline tells how it ended. */
  #observeUnseen({ cause, carriedBy, typed }: Watch): void {
    const began = performance.now();
    const observer = new PerformanceObserver((list) => {
      for (const entry of list.getEntries().filter(({ startTime }) => startTime >= began)) {
        const [request, progress] = timedRequest(entry) ?? [];
        if (!request || !progress || this.traffic.exchanges.some((each) => each.request.url.href === entry.name))
          continue;
        const carried = carriedBy(request);
        const aim = carried ?? cause.at(entry.startTime, UNSEEN_MS);
        if (aim) this.traffic.add(kindOf(request, aim, typed(), carried !== undefined)).report(progress);
      }
    });
    observer.observe({ type: 'resource' });
    this.#life.signal.addEventListener('abort', () => observer.disconnect());
  }
}
