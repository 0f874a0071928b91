// The tab in which controls are tried, one at a time, each from the same state.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page, Request } from 'playwright-core';
import type { Control } from '../../inspect/learning/controls.js';
import type { Survey } from '../../inspect/learning/learner.js';
import type { Measures } from '../../inspect/learning/listing.js';
import type { Answer } from '../../model/answer.js';
import type { Learned } from '../../model/learned.js';
import { arriving, ask, closePage, followUp, goTo, look, within } from '../probe.js';
import type { Network, Sent } from './network.js';

/** A state of the site: a page, and what was then pressed on it. */
export interface Spot {
  url: string;
  presses: Control[];
}

export interface Trial {
  after: Survey;
  sent: Sent[];
  /** What it tried to change in the browser, or to ask of the visitor. */
  deeds: string[];
  /** How our tool has fared with a field. */
  status: Answer['status'];
}

const QUIET_MS = 250;
const LONGEST_WAIT_MS = 4000;
const CALL_MS = 30_000;

const isSame = (a: Survey, b: Survey): boolean =>
  a.url === b.url && a.lines.join() === b.lines.join() && a.listing.rows.join() === b.listing.rows.join();

/** Runs in the page. Resolves once nothing has been drawn for a while. */
function untilStill([quietMs, longestMs]: readonly [number, number]): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => (observer.disconnect(), resolve());
    let timer = setTimeout(end, quietMs);
    const observer = new MutationObserver(() => (clearTimeout(timer), (timer = setTimeout(end, quietMs))));
    observer.observe(document, { childList: true, subtree: true, characterData: true });
    setTimeout(end, longestMs);
  });
}

/** Follows a page's requests. The function that it gives waits until none is open, and the page has stopped drawing. */
export function watchCalm(page: Page): () => Promise<void> {
  const open = new Set<Request>();
  let heardAt = 0;
  page.on('request', (request) => /fetch|xhr|document|script/.test(request.resourceType()) && open.add(request));
  page.on('requestfinished', (request) => open.delete(request) && (heardAt = Date.now()));
  page.on('requestfailed', (request) => open.delete(request));
  page.on('websocket', (socket) => {
    const hear = (): number => (heardAt = Date.now() + QUIET_MS);
    hear();
    socket.on('framesent', hear).on('framereceived', hear);
  });
  return async () => {
    const end = Date.now() + LONGEST_WAIT_MS;
    do await page.evaluate(untilStill, [QUIET_MS, end - Date.now()] as const).catch(() => sleep(QUIET_MS));
    while (Date.now() < end && (open.size > 0 || Date.now() - heardAt < QUIET_MS));
    // One that stays open, as a long poll does, is not waited for again.
    open.clear();
  };
}

export class Bench {
  #deeds: string[] = [];
  /** What the tab shows, unless something has been done since. */
  #shown: Survey | undefined;
  /** That of the last spot. */
  #url = '';
  readonly #calm: () => Promise<void>;

  private constructor(
    private readonly page: Page,
    private readonly network: Network,
  ) {
    this.#calm = watchCalm(page);
    page.on('dialog', (dialog) => {
      if (dialog.type() !== 'beforeunload') this.#deeds.push('asks the visitor');
      void (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => undefined);
    });
    page.on('popup', (popup) => void (this.#deeds.push('opens a window'), closePage(popup)));
    page.on('download', () => this.#deeds.push('downloads a file'));
    page.on('filechooser', () => this.#deeds.push('asks for a file'));
  }

  static async open(context: BrowserContext, network: Network): Promise<Bench> {
    return new Bench(await context.newPage(), network);
  }

  async survey(): Promise<Survey> {
    return (this.#shown ??= await look(this.page, 'survey'));
  }

  measure(): Promise<Measures> {
    return look(this.page, 'measure');
  }

  /** Brings the tab to a spot. Where it is known how that looks, a cheaper way than a page load is tried first. */
  async goTo(spot: Spot, known?: Survey): Promise<Survey> {
    const { page } = this;
    const [now, wasHere] = [this.#shown, this.#url === spot.url];
    this.#url = spot.url;
    if (known && now && isSame(now, known)) return now;
    const replay = async (): Promise<void> => {
      await goTo(page, spot.url);
      await this.#calm();
      for (const control of spot.presses) await this.#press(control);
    };
    const stepBack = async (): Promise<void> => {
      await (now?.url === known?.url ? page.keyboard.press('Escape') : page.evaluate(() => history.back()));
      await this.#calm();
    };
    const isSameDocument = spot.url.includes('#') && page.url().split('#')[0] === spot.url.split('#')[0];
    for (const way of known ? [wasHere && now && stepBack, isSameDocument && replay] : []) {
      this.#shown = undefined;
      const hasWorked =
        way &&
        (await way().then(
          () => page.url() === known?.url,
          () => false,
        ));
      if (hasWorked && known && isSame(await this.survey(), known)) return this.survey();
    }
    this.#shown = undefined;
    // An address that differs only in its fragment would not load the page anew.
    if (spot.url.includes('#')) await page.goto('about:blank');
    await replay();
    return this.survey();
  }

  /** Resolves to nothing if the control is not there. */
  async try(control: Control): Promise<Trial | undefined> {
    this.#deeds = [];
    this.#shown = undefined;
    let status: Answer['status'] | undefined;
    const sent = await this.network.during(async () => {
      if (control.as === 'view') status = (await this.#press(control)) ? 'succeeded' : undefined;
      else status = (await this.#finish(() => ask(this.page, 'set', control)))?.status;
    });
    if (control.as !== 'view') this.#deeds.push(...(await this.#kept()));
    const deeds = [...new Set(this.#deeds)];
    return status && { after: await this.survey(), sent, deeds, status };
  }

  /** Calls a tool, with a learnt file if one is given. */
  async call(tool: string, input: object, learned?: Learned): Promise<{ hasSucceeded: boolean; after: Survey }> {
    this.#shown = undefined;
    if (learned) await ask(this.page, 'adopt', learned);
    let answer: Answer | undefined;
    await this.network.during(
      async () => void (answer = await this.#finish(() => ask(this.page, 'call', tool, input))),
    );
    return { hasSucceeded: answer?.status === 'succeeded', after: await this.survey() };
  }

  async #finish(call: () => Promise<Answer | undefined>): Promise<Answer | undefined> {
    const { page } = this;
    const first = await arriving(page, () => within(CALL_MS, call()));
    const read = (reader: string): Promise<Answer> => within(CALL_MS, ask(page, 'call', reader, {}));
    return first ? followUp(first, read) : undefined;
  }

  async #kept(): Promise<string[]> {
    const kept = await ask(this.page, 'kept').catch(() => []);
    return kept.map((what) => (what === 'a worker' ? 'hands work to a worker' : `changes ${what}`));
  }

  async #press(control: Control): Promise<boolean> {
    // A press that loads a page may end the script that made it.
    const timersMs = await within(CALL_MS, ask(this.page, 'press', control)).catch(() => 0);
    if (typeof timersMs !== 'number') return false;
    await sleep(timersMs);
    await this.#calm();
    this.#deeds.push(...(await this.#kept()));
    return true;
  }
}
