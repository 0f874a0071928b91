// On a disposable site, tells a request that reads from one that writes: by whether a fresh browser sees the site unchanged.
import type { BrowserContext } from 'playwright-core';
import { digest } from '../../model/text.js';
import { closePage, goTo, look } from '../probe.js';
import { watchCalm } from './bench.js';

/** Besides the page of the control itself. */
const MOST_PAGES = 6;
const TIMES = /\b(\d+|an?) (second|minute|hour)s?\b|\b(just )?now\b|\d+:\d\d(:\d\d)?|\d+(\.\d+)? ?ms\b/gi;

export class Onlooker {
  readonly #seen = new Map<string, string>();
  readonly #pages: string[];

  constructor(
    private readonly newContext: () => Promise<BrowserContext>,
    pages: string[],
  ) {
    this.#pages = pages.slice(0, MOST_PAGES);
  }

  /** Call this before anything is tried on a page. */
  async note(url: string): Promise<void> {
    await this.#look(
      [url, ...this.#pages].filter((each) => !this.#seen.has(each)),
      (each, now) => this.#seen.set(each, now),
    );
  }

  /** Whether any page differs from when it was last seen. A page that was caught half drawn gets a second look. */
  async seesChange(url: string): Promise<boolean> {
    const differing: string[] = [];
    await this.#look([url, ...this.#pages], (each, now) => now !== this.#seen.get(each) && differing.push(each));
    // A page that cannot be read tells nothing.
    let hasChanged = this.#seen.get(url) === '';
    await this.#look(differing, (each, now) => {
      hasChanged ||= now !== this.#seen.get(each);
      this.#seen.set(each, now);
    });
    return hasChanged;
  }

  async #look(urls: string[], onSeen: (url: string, now: string) => void): Promise<void> {
    if (urls.length === 0) return;
    const context = await this.newContext();
    const waiting = [...new Set(urls)];
    const read = async (url: string): Promise<string> => {
      const page = await context.newPage();
      const calm = watchCalm(page);
      try {
        await goTo(page, url);
        await calm();
        return digest((await look(page, 'readAll')).replace(TIMES, ''));
      } finally {
        await closePage(page);
      }
    };
    const work = async (): Promise<void> => {
      for (let url; (url = waiting.shift());) onSeen(url, await read(url).catch(() => ''));
    };
    await Promise.all([work(), work()]).finally(() => context.close());
  }
}
