import { OWN_MESSAGE } from '../../dom/steps.js';
import { once } from '../../model/collections.js';
import type { Aim } from './aim.js';
import { patchUntil } from './patch.js';

/** Our action, or a gesture of the visitor's. */
export type Source = Aim | 'visitor';

/** How many promise callbacks in a row still count as following from our event. No other task can come between them. */
const MICROTASKS = 100;
/** Frameworks render, and run their effects, in a message that they post to themselves. */
const RENDER_MS = 250;
/** The browser tells the page of a scroll, or of a step in its history, a moment after the code that caused it. */
const ECHO_MS = 1000;
/** Libraries wait for cookies or storage before they send, which hides the cause for about this long. */
const HIDDEN_MS = 300;
/** Typing and animations set timers all the time, so those count only for this long. */
const AFTER_TIMER_MS = 100;
const SHORT_TIMER_MS = 400;
const AT_WORK_MS = 20;
const MOST_MOMENTS = 200;
const TIMERS = ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback'] as const;

type Timer = (callback: unknown, ...rest: unknown[]) => number;

async function afterMicrotasks(): Promise<void> {
  for (let turns = 0; turns < MICROTASKS; turns++) await Promise.resolve();
}

/**
 * Knows, where it can, whether the running code follows from an event of ours or of the visitor's: their listeners, the
 * promises and timers of those, and the answers to their requests. Much escapes it, so a request never leaves merely
 * because no cause is known.
 */
export class Cause {
  readonly #running: Source[] = [];
  readonly #moments: { source: Source; at: number; lastsMs: number }[] = [];
  readonly #echoes = new Map<string, { aim: Aim; until: number }>();
  readonly #owners = new WeakMap<object, Source>();

  /** What the visitor last clicked or changed. */
  lastUsed: { element: WeakRef<Element>; at: number } | undefined;

  /** When the last of the short timers that follow from our actions is due. The page may draw more then. */
  timersDueAt = 0;

  get traced(): Source | undefined {
    const { event } = window;
    const { target, data, type = '' } = (event ?? {}) as Partial<MessageEvent<unknown>>;
    const owner = event && (this.#owners.get(event) ?? (target ? this.#owners.get(target) : undefined));
    // Taking the focus from the visitor's field makes the page save what they typed.
    if (owner === 'visitor' && event?.isTrusted) return owner;
    const isRendering = target instanceof MessagePort && data !== OWN_MESSAGE;
    const rendering = isRendering ? this.at(performance.now(), RENDER_MS) : undefined;
    const echo = this.#echoes.get(type);
    const echoed = echo && performance.now() < echo.until ? echo.aim : undefined;
    return this.#running.at(-1) ?? owner ?? rendering ?? echoed;
  }

  /** The aim of the action that the running code follows from, if it follows from one. */
  get current(): Aim | undefined {
    const { traced } = this;
    return traced === 'visitor' ? undefined : traced;
  }

  /** Whose code ran a moment ago. It is a guess at a cause that cannot be traced. */
  get likely(): Source | undefined {
    const live = this.#moments.filter(({ at, lastsMs }) => performance.now() - at < lastsMs);
    const [last, ours] = [live.at(-1), live.findLast(({ source }) => source !== 'visitor')];
    // A gesture that comes while our own code is still at work must not free what that sends.
    return (last && ours && last.at - ours.at < AT_WORK_MS ? ours : last)?.source;
  }

  /** When code that follows from an action of ours last ran. */
  get oursAt(): number {
    return this.#moments.findLast(({ source }) => source !== 'visitor')?.at ?? 0;
  }

  /** The aim whose code was the last to begin, just before a given time. */
  at(time: number, withinMs: number): Aim | undefined {
    const source = this.#moments.findLast(({ at }) => at <= time + 1 && time - at < withinMs)?.source;
    return source === 'visitor' ? undefined : source;
  }

  run<Result>(source: Source, work: () => Result, isBrief = source === 'visitor'): Result {
    this.#running.push(source);
    this.#mark(source, isBrief ? AFTER_TIMER_MS : HIDDEN_MS);
    try {
      return work();
    } finally {
      void afterMicrotasks().then(() => this.#running.shift());
    }
  }

  /** Counts an event's listeners as the visitor's. After a command, such as a click, so does what comes just after it. */
  noteGesture(event: Event, isCommand: boolean): void {
    this.#owners.set(event, 'visitor');
    if (isCommand) this.#mark('visitor', HIDDEN_MS);
    const [target] = event.composedPath();
    if (/^(click|change)$/.test(event.type) && target instanceof Element)
      this.lastUsed = { element: new WeakRef(target), at: performance.now() };
  }

  /** For a moment, counts the listeners of these events as following from the action. */
  expectEchoes(types: string[], aim: Aim): void {
    for (const type of types) this.#echoes.set(type, { aim, until: performance.now() + ECHO_MS });
  }

  /** Counts the listeners of a request as following from whatever sent it. */
  adopt(request: EventTarget, source: Source): void {
    this.#owners.set(request, source);
  }

  /** Until the signal aborts, a timer that is set by such code runs as such code. Of an interval, the first tick does. */
  followTimers(signal: AbortSignal): void {
    const follow = (callback: unknown, isFrame: boolean, delay: number): unknown => {
      const source = this.traced;
      if (source && source !== 'visitor' && delay <= SHORT_TIMER_MS)
        this.timersDueAt = Math.max(this.timersDueAt, performance.now() + delay);
      // An animation that the visitor has started would go on vouching for everything.
      if (!source || (isFrame && source === 'visitor') || signal.aborted || typeof callback !== 'function')
        return callback;
      const begin = once(() => this.run(source, () => undefined, isFrame || undefined));
      return function (this: unknown, ...given: unknown[]) {
        begin();
        return Reflect.apply(callback, this, given) as unknown;
      };
    };
    const timers = window as unknown as Record<(typeof TIMERS)[number], Timer>;
    for (const name of TIMERS)
      patchUntil(
        signal,
        timers,
        name,
        (set) =>
          (callback, ...rest) =>
            set.call(window, follow(callback, name === 'requestAnimationFrame', Number(rest[0]) || 0), ...rest),
      );
  }

  #mark(source: Source, lastsMs: number): void {
    if (this.#moments.push({ source, at: performance.now(), lastsMs }) > MOST_MOMENTS)
      this.#moments.splice(MOST_MOMENTS / 2, 1);
  }
}
