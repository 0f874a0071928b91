import { failed } from '../model/answer.js';

/** Chromium's agent gives up on a call after 30 seconds, and then hears nothing of what became of it. */
const CALL_SECONDS = 25;

const OVERDUE = `The call did not end in ${CALL_SECONDS} seconds. It may still take effect, so read the page before you try again.`;

/** Aborts a call that takes too long. The reason is the answer to give. */
export class Deadline {
  readonly #passing = new AbortController();
  readonly signal = this.#passing.signal;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.restart();
  }

  restart(): void {
    this.clear();
    this.#timer = setTimeout(() => this.#passing.abort(failed('outcome_unknown', OVERDUE)), CALL_SECONDS * 1000);
  }

  clear(): void {
    clearTimeout(this.#timer);
  }
}
