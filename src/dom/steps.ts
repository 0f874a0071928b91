import { afterFrame } from './ready.js';

/** Long work, written so that it can pause at each `yield`. */
export type Steps<Result> = Generator<void, Result, void>;

const SLICE_MS = 8;
/** A pause this long means that the page did heavy work of its own. */
const CROWDED_MS = 20;

export function* mapped<Item, Result>(items: Item[], convert: (item: Item) => Result): Steps<Result[]> {
  const results: Result[] = [];
  for (const item of items) if (results.push(convert(item)) % 32 === 0) yield;
  return results;
}

export function* where<Item>(items: Item[], passes: (item: Item) => unknown): Steps<Item[]> {
  const verdicts = yield* mapped(items, passes);
  return items.filter((_, index) => verdicts[index]);
}

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export const OWN_MESSAGE = 'wcc';

/** A message, unlike a timer, is not slowed in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(OWN_MESSAGE);
  });
}

/** A new task that comes after input and overdue frames, but before the page's timers. */
export const promptTask = (): Promise<void> => globalThis.scheduler?.yield?.() ?? nextTask();

/**
 * Runs the steps in short tasks. Resolves to their result and the main-thread time that they took. On a crowded page,
 * taking turns would last for seconds and see only torn states, so the steps begin again, ahead of the page's timers.
 */
export async function finishInSlices<Result>(begin: () => Steps<Result>, resume = nextTask): Promise<[Result, number]> {
  for (let spent = 0, steps = begin(); ;) {
    const start = performance.now();
    let step = steps.next();
    while (!step.done && performance.now() - start < SLICE_MS) step = steps.next();
    const end = performance.now();
    spent += end - start;
    if (step.done) return [step.value, spent];
    await resume();
    if (performance.now() - end < CROWDED_MS) continue;
    if (resume !== promptTask) [steps, resume] = [begin(), promptTask];
    // Reading a style before the next frame would lay out what the page has just drawn.
    await afterFrame().then(resume);
  }
}
