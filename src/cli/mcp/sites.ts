import type { BrowserContext, Page } from 'playwright-core';
import { closeBrowser, openBrowser, type BrowserOptions } from '../browser.js';
import { openTarget, type Target } from '../target.js';
import { Refused } from './errors.js';
import { fence } from './fence.js';
import { Tab } from './tab.js';

/** The sites that were named at launch, in one browser that cannot leave them. */
export class Sites {
  readonly tabs: Tab[];
  #context: Promise<BrowserContext> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #blocked: string | undefined;

  private constructor(
    private readonly targets: Target[],
    private readonly options: BrowserOptions,
  ) {
    const distinct = targets.filter(
      ({ url }, index) => targets.findIndex((other) => other.url.origin === url.origin) === index,
    );
    this.tabs = distinct.map((target) => new Tab(target, () => this.#newPage()));
  }

  /** Starts the browser at once, so that a missing one is known before a client connects. */
  static async start(given: string[], options: BrowserOptions): Promise<Sites> {
    const targets: Target[] = [];
    try {
      for (const each of given) targets.push(await openTarget(each));
      const sites = new Sites(targets, options);
      await sites.#browser();
      return sites;
    } catch (error) {
      for (const target of targets) target.close();
      throw error;
    }
  }

  get origins(): string[] {
    return this.tabs.map(({ site }) => site);
  }

  /** The tab for an origin, a host, a URL on the site, or the target as it was given. */
  tabFor(site: string): Tab {
    const origin = /^https?:/i.test(site) && URL.canParse(site) ? new URL(site).origin : undefined;
    const tab = this.tabs.find(({ target }) =>
      [target.url.origin, target.url.host, target.name].includes(origin ?? site),
    );
    if (!tab)
      throw new Refused('origin_not_allowed', 'Only the sites that were named at launch can be opened.', this.origins);
    return tab;
  }

  /** Runs calls one at a time. One whose page tried to leave the named sites is refused. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const run = (): Promise<Result> => {
      this.#blocked = undefined;
      return work();
    };
    const result = this.#queue.then(run);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** Throws if a page has tried to leave the named sites during `work`. */
  async fenced<Result>(work: Promise<Result>): Promise<Result> {
    await work.catch(() => undefined);
    if (!this.#blocked) return work;
    throw new Refused(
      'origin_not_allowed',
      `The page led to ${this.#blocked}, which was not named at launch, so the tab stayed.`,
      this.origins,
    );
  }

  async stop(): Promise<void> {
    for (const target of this.targets) target.close();
    await this.#context?.then(closeBrowser, () => undefined);
  }

  #browser(): Promise<BrowserContext> {
    const start = async (): Promise<BrowserContext> => {
      const context = await openBrowser(this.options);
      context.on('close', () => (this.#context = undefined));
      await fence(context, new Set(this.origins), (origin) => (this.#blocked = origin));
      return context;
    };
    this.#context ??= start();
    this.#context.catch(() => (this.#context = undefined));
    return this.#context;
  }

  async #newPage(): Promise<Page> {
    return (await this.#browser()).newPage();
  }
}
