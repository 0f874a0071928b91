import { OWN_MESSAGE } from '../../dom/steps.js';
import { once } from '../../model/collections.js';
import type { Aim } from './aim.js';
import { patchUntil } from './patch.js';

/** How many promise callbacks in a row still count as following from our event. No other task can come between them. */
const MICROTASKS = 100;
/** Frameworks render, and run their effects, in a message that they post to themselves. */
const RENDER_MS = 250;
/** The browser tells the page of a scroll, or of a step in its history, a moment after the code that caused it. */
const ECHO_MS = 1000;
const MOST_MOMENTS = 200;
const TIMERS = ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback'] as const;

type Timer = (callback: unknown, ...rest: unknown[]) => number;

async function afterMicrotasks(): Promise<void> {
  for (let turns = 0; turns < MICROTASKS; turns++) await Promise.resolve();
}

/**
 * Knows whether the code that is running follows from an event that we sent: its listeners, their promises, the timers
 * that those set, and the answers to their requests.
 */
export class Cause {
  readonly #running: Aim[] = [];
  readonly #moments: { aim: Aim; at: number }[] = [];
  readonly #echoes = new Map<string, { aim: Aim; until: number }>();
  readonly #targets = new WeakMap<EventTarget, Aim>();

  /** `watch` is called as such code begins, and returns what to call when it is over. */
  constructor(private readonly watch: () => () => void) {}

  /** The aim of the action that the running code follows from, if it follows from one. */
  get current(): Aim | undefined {
    const { target, data, type = '' } = (window.event ?? {}) as Partial<MessageEvent<unknown>>;
    const isRendering = target instanceof MessagePort && data !== OWN_MESSAGE;
    const rendering = isRendering ? this.at(performance.now(), RENDER_MS) : undefined;
    const echo = this.#echoes.get(type);
    const echoed = echo && performance.now() < echo.until ? echo.aim : undefined;
    return this.#running.at(-1) ?? (target ? this.#targets.get(target) : undefined) ?? rendering ?? echoed;
  }

  /** The aim whose code began to run just before a given time. */
  at(time: number, withinMs: number): Aim | undefined {
    return this.#moments.findLast(({ at }) => at <= time + 1 && time - at < withinMs)?.aim;
  }

  run<Result>(aim: Aim, work: () => Result): Result {
    const unwatch = this.watch();
    this.#running.push(aim);
    if (this.#moments.push({ aim, at: performance.now() }) > MOST_MOMENTS) this.#moments.splice(MOST_MOMENTS / 2, 1);
    try {
      return work();
    } finally {
      void afterMicrotasks().then(() => (this.#running.shift(), unwatch()));
    }
  }

  /** For a moment, counts the listeners of these events as following from the action. */
  expectEchoes(types: string[], aim: Aim): void {
    for (const type of types) this.#echoes.set(type, { aim, until: performance.now() + ECHO_MS });
  }

  /** Counts the listeners of a request as following from the action that sent it. */
  adopt(request: EventTarget, aim: Aim): void {
    this.#targets.set(request, aim);
  }

  /** Until the signal aborts, a timer that is set by such code runs as such code. Of an interval, the first tick does. */
  followTimers(signal: AbortSignal): void {
    const follow = (callback: unknown): unknown => {
      const aim = this.current;
      if (!aim || signal.aborted || typeof callback !== 'function') return callback;
      const begin = once(() => this.run(aim, () => undefined));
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
            set.call(window, follow(callback), ...rest),
      );
  }
}
