import type { Answer } from '../model/answer.js';

/** Clients and polyfills need a moment to deliver an answer before its tool may be unregistered. */
const DELIVERY_MS = 30;

/** Runs calls one at a time, and says when none is left. */
export class CallQueue {
  #last: Promise<Answer> | undefined;
  #open = 0;

  constructor(private readonly onIdle: () => void) {}

  get isBusy(): boolean {
    return this.#open > 0;
  }

  add(run: () => Promise<Answer>, skipsQueue: boolean): Promise<Answer> {
    this.#open++;
    const answer = skipsQueue ? run() : (this.#last = this.#last?.then(run, run) ?? run());
    return answer.finally(() => setTimeout(() => --this.#open === 0 && this.onIdle(), DELIVERY_MS));
  }
}
