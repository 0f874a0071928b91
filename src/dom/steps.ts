import { afterFrame } from './ready.js';

/** Long work, written so that it can pause at each `yield`. */
export type Steps<Result> = Generator<void, Result, void>;

const SLICE_MS = 8;
/** A pause this long means that the page did heavy work of its own. */
const CROWDED_MS = 20;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** A message, unlike a timer, is not slowed in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** A new task that comes after input and overdue frames, but before the page's timers. */
const promptTask = (): Promise<void> => globalThis.scheduler?.yield?.() ?? nextTask();

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs the steps in short tasks. Resolves to their result and the main-thread time that they took. */
export async function finishInSlices<Result>(steps: Steps<Result>): Promise<[Result, number]> {
  for (let spent = 0, resume = nextTask; ;) {
    const start = performance.now();
    let step = steps.next();
    while (!step.done && performance.now() - start < SLICE_MS) step = steps.next();
    const end = performance.now();
    spent += end - start;
    if (step.done) return [step.value, spent];
    await resume();
    // Reading a style now would lay out what the page has just drawn, and taking turns with it would last for seconds.
    if (performance.now() - end > CROWDED_MS) await afterFrame().then((resume = promptTask));
  }
}
