import type { BrowserContext, Page } from 'playwright-core';
import { closeBrowser, openBrowser, type BrowserOptions } from '../browser.js';
import { Failure } from '../failure.js';
import { openTarget, type Target } from '../target.js';
import { Refused } from './errors.js';
import { fence } from './fence.js';
import { Tab } from './tab.js';

/** The sites that were named at launch, in one browser that cannot leave them. */
export class Sites {
  readonly tabs: Tab[];
  #context: Promise<BrowserContext> | undefined;

  private constructor(
    private readonly targets: Target[],
    private readonly options: BrowserOptions,
  ) {
    const distinct = targets.filter(
      ({ url }, index) => targets.findIndex((other) => other.url.origin === url.origin) === index,
    );
    this.tabs = distinct.map(
      (target) =>
        new Tab(
          target,
          () => this.#newPage(),
          () => this.origins,
        ),
    );
  }

  /** Starts the browser at once, so that a missing one is known before a client connects. */
  static async start(given: string[], options: BrowserOptions): Promise<Sites> {
    const targets: Target[] = [];
    try {
      for (const each of given) targets.push(await openTarget(each));
      const [credentials, more] = targets.flatMap((target) => target.credentials ?? []);
      if (more) throw new Failure('Only one site can have a password in its address. Start a server for each.');
      const sites = new Sites(targets, { ...options, credentials });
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

  async stop(): Promise<void> {
    for (const target of this.targets) target.close();
    await this.#context?.then(closeBrowser, () => undefined);
  }

  #browser(): Promise<BrowserContext> {
    const start = async (): Promise<BrowserContext> => {
      const context = await openBrowser(this.options);
      context.on('close', () => (this.#context = undefined));
      await fence(context, new Set(this.origins), (...blocked) =>
        Promise.all(this.tabs.map((tab) => tab.onBlocked(...blocked))),
      );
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
