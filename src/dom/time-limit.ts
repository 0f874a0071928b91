import type { Steps } from './steps.js';

/** Counts the main-thread time that work takes. The pauses between its steps are the page's, and are not counted. */
export class TimeLimit {
  #left: number;

  constructor(ms: number) {
    this.#left = ms;
  }

  get isOver(): boolean {
    return this.#left < 0;
  }

  /** The steps' result, or undefined if time runs out first. */
  *run<Result>(steps: Steps<Result>): Steps<Result | undefined> {
    while (!this.isOver) {
      const start = performance.now();
      const step = steps.next();
      this.#left -= performance.now() - start;
      if (step.done) return step.value;
      yield;
    }
    return undefined;
  }
}
