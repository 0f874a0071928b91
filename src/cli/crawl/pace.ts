const MOST_TRIES = 3;
const BACKOFF_MS = 1000;

export const asksToWait = (status: number, retryAfter: string | null | undefined): boolean =>
  status === 429 || (status === 503 && Boolean(retryAfter));

/** `Retry-After` is seconds or a date. */
function delayIn(retryAfter: string): number | undefined {
  const ms = /^\s*\d+\s*$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}

/** A crawl's time, and the waits that a server asks for within it. */
export class Pace {
  readonly #deadline: number;
  /** Set once the server has asked for more patience than the crawl has. No further request is made. */
  isTurnedAway = false;

  constructor(seconds: number) {
    this.#deadline = Date.now() + seconds * 1000;
  }

  isOverIn(ms = 0): boolean {
    return Date.now() + ms >= this.#deadline;
  }

  /** How long to wait before another try, or undefined if there is to be none. */
  waitAfter(status: number, retryAfter: string | null | undefined, tries: number): number | undefined {
    if (!asksToWait(status, retryAfter)) return undefined;
    const ms = delayIn(retryAfter ?? '') ?? BACKOFF_MS * tries;
    this.isTurnedAway = tries >= MOST_TRIES || this.isOverIn(ms);
    return this.isTurnedAway ? undefined : ms;
  }
}
