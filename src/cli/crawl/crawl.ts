import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page } from 'playwright-core';
import { isSameSite, parseAddress } from '../../dom/address.js';
import { MARKUP } from '../../lexicon/markup.js';
import type { Sighting } from '../../manifest/build.js';
import { firstOfEach, groupBy, once } from '../../model/collections.js';
import { judgeAddress } from '../../safety/address-rules.js';
import { publicAddress } from '../../safety/redact.js';
import type { BrowserOptions } from '../browser.js';
import { causeOf } from '../cause.js';
import { Failure } from '../failure.js';
import type { Target } from '../target.js';
import { progress } from '../terminal.js';
import { noteGaps, type Coverage, type Gap } from './coverage.js';
import { Fetcher } from './fetcher.js';
import { Frontier } from './frontier.js';
import { allowOnlyReads } from './guard.js';
import type { Lead } from './lead.js';
import { readListed } from './listed.js';
import { Pace } from './pace.js';
import { readRobots, type Robots } from './robots.js';
import type { Routes } from './routes.js';
import { LedElsewhere, load, Unserved, visit, type Seen, type VisitOptions } from './visit.js';

export interface CrawlOptions
  extends Pick<BrowserOptions, 'markup' | 'learned' | 'insecure'>, Pick<VisitOptions, 'waitFor' | 'examine'> {
  maxPages: number;
  /** In seconds. */
  maxTime: number;
  ignoreRobots?: boolean;
  takesScreenshots?: boolean;
  /** Set where the caller already decides what may leave the browser. */
  isGuarded?: boolean;
  avoids?(url: URL): boolean;
}

export interface Visit extends Seen {
  route: string;
  pattern: string;
}

export interface Crawl {
  site: URL;
  visits: Visit[];
  /** `from` is the page that links to it. */
  broken: { url: string; problem: string; from?: string }[];
  /** How many addresses robots.txt kept out. */
  disallowed: number;
  stoppedBy?: 'max-pages' | 'max-time';
  coverage: Coverage;
  routes: Routes;
  /** Whether an address is one that the crawl may visit. */
  admits(url: URL): boolean;
  /** The pages that it knows of and did not visit, by their route. */
  unvisited(): Map<string, URL[]>;
  /** Opens a page again, under the crawl's own rules. It resolves to undefined if that fails, or time has run out. */
  revisit<Result>(visit: Visit, work: (page: Page) => Promise<Result>): Promise<Result | undefined>;
}

/** A crawl that starts in a folder, such as `/docs/`, stays in it. */
const scopeOf = ({ pathname }: URL): string => /^(.*\/)(index\.html?)?$/.exec(pathname)?.[1] ?? '/';

const LEFT_BECAUSE = {
  'max-pages': 'the crawl stopped first. Raise --max-pages',
  'max-time': 'the crawl stopped first. Raise --max-time',
  throttled: 'the server asked the crawl to wait, for longer than it could. Try later, or raise --max-time',
};

class Crawler {
  readonly #frontier = new Frontier();
  readonly #pace: Pace;
  readonly #fetcher: Fetcher;
  readonly #seen: Seen[] = [];
  readonly #broken: Crawl['broken'] = [];
  /** Routes are named last, when all is known about them. */
  readonly #gaps: (Gap & { url?: URL })[] = [];
  #site: URL;
  #scope = '/';
  #robots: Robots | undefined;

  constructor(
    private readonly context: BrowserContext,
    private readonly target: Target,
    private readonly options: CrawlOptions,
  ) {
    this.#site = target.url;
    this.#pace = new Pace(options.maxTime);
    this.#fetcher = new Fetcher(context, target, this.#pace, options.insecure);
  }

  async run(): Promise<Crawl> {
    await this.#begin().finally(() => this.#fetcher.close());
    const [{ maxPages }, delay] = [this.options, this.#delay];
    for (let count = 2; ; count++) {
      const limit = this.#pace.isTurnedAway
        ? 'throttled'
        : count > maxPages
          ? 'max-pages'
          : this.#pace.isOverIn(delay) && 'max-time';
      const lead = limit ? undefined : this.#frontier.take();
      if (!lead) return this.#end(limit || undefined);
      await sleep(delay);
      progress(`Page ${count} of at most ${maxPages}: ${publicAddress(lead.url, this.#site)}`);
      await this.#visit(lead);
    }
  }

  get #delay(): number {
    return this.options.ignoreRobots || this.target.pages ? 0 : (this.#robots?.delayMs ?? 0);
  }

  async #revisit<Result>(seen: Visit, pace: Pace, work: (page: Page) => Promise<Result>): Promise<Result | undefined> {
    if (this.#pace.isTurnedAway || pace.isTurnedAway || pace.isOverIn(this.#delay)) return undefined;
    await sleep(this.#delay);
    const allowAll = await allowOnlyReads(this.context);
    const page = await this.context.newPage();
    return load(page, seen.address, pace)
      .then(() => work(page))
      .catch(() => undefined)
      .finally(allowAll);
  }

  async #begin(): Promise<void> {
    const { target, context, options } = this;
    const fail = (error: unknown): never => {
      const remedy = error instanceof Unserved && error.status === 401 ? '. Give it as https://USER:PASSWORD@HOST' : '';
      throw error instanceof Failure ? error : new Failure(`Cannot open ${target.name}: ${causeOf(error)}${remedy}.`);
    };
    await this.#obeyRobots(target.url).catch(fail);
    this.#frontier.add({ url: new URL(target.url), kind: 'link' });
    const home = await visit(context, this.#frontier.take() as Lead, {
      ...options,
      pace: this.#pace,
      isInside: () => true,
    }).catch(fail);
    if (!home) throw new Failure(`${target.name} is not an HTML page.`);
    if (home.address.origin !== this.#site.origin) await this.#obeyRobots((this.#site = home.address)).catch(fail);
    // A home page that sends its visitor on to `/en/` is still the whole site.
    const isAsGiven = home.address.pathname.replace(/\/$/, '') === target.url.pathname.replace(/\/$/, '');
    this.#scope = target.base ?? (isAsGiven ? scopeOf(home.address) : '/');
    this.#keep(home);

    const { listed, gaps } = await readListed({
      fetcher: this.#fetcher,
      pace: this.#pace,
      declared: this.#robots?.sitemaps ?? [],
      guessed: [...new Set(['/', this.#scope])].map((path) => new URL(`${path}sitemap.xml`, this.#site).href),
      own: (address) => this.#own(address),
    });
    this.#gaps.push(...gaps);
    const isSafe = (url: URL): boolean =>
      !judgeAddress(url, { here: this.#site, isSignedIn: () => home.isSignedIn, isLink: true });
    const addresses = listed.concat((target.pages ?? []).map((path) => this.#site.origin + path));
    this.#frontier.addListed(addresses, (url) => this.#admits(url) && isSafe(url));
  }

  async #obeyRobots(url: URL): Promise<void> {
    const { fault, allows } = (this.#robots = await readRobots(this.#fetcher, url));
    if (this.options.ignoreRobots || allows(url)) return;
    const why = fault ? `${fault}, which forbids crawling` : `disallows ${url.pathname}`;
    throw new Failure(`robots.txt ${why}. If the site is yours, pass --ignore-robots.`);
  }

  /** A built folder names the host that it will be published on, so there any address is taken as ours. */
  #own(address: string): URL | undefined {
    const url = parseAddress(address);
    const isOwn = url && (this.target.pages !== undefined || isSameSite(url, this.#site));
    return isOwn ? new URL(this.#site.origin + url.pathname + url.search) : undefined;
  }

  readonly #isInside = (url: URL): boolean => isSameSite(url, this.#site) && `${url.pathname}/`.startsWith(this.#scope);

  #admits(url: URL): boolean {
    if (!this.#isInside(url) || MARKUP.file.test(url.pathname) || this.options.avoids?.(url)) return false;
    if (this.options.ignoreRobots || this.#robots?.allows(url)) return true;
    if (this.#frontier.claim(url))
      this.#gaps.push({ url, reason: 'robots', isPartial: false, detail: 'robots.txt disallows it' });
    return false;
  }

  #keep(page: Seen): void {
    this.#seen.push(page);
    this.#frontier.claim(page.address);
    this.#gaps.push(...page.gaps.map((gap) => ({ ...gap, url: page.address })));
    const from = publicAddress(page.address, this.#site);
    // A bare page, such as a part that a script loads, does not show that the visitor is signed in.
    const isUnaware = !page.isSignedIn && this.#seen[0]?.isSignedIn;
    const isSafe = (url: URL): boolean =>
      !isUnaware || !judgeAddress(url, { here: page.address, isSignedIn: () => true, isLink: true });
    for (const { url, kind } of page.leads)
      if (isSafe(new URL(url)) && this.#admits(new URL(url)))
        this.#frontier.add({ url: new URL(url), kind, from, isOwed: page.owed?.includes(url) });
  }

  async #visit(lead: Lead): Promise<void> {
    const { url, from } = lead;
    try {
      const page = await visit(this.context, lead, { ...this.options, pace: this.#pace, isInside: this.#isInside });
      if (page && !this.#seen.some(({ address }) => address.href === page.address.href)) this.#keep(page);
    } catch (error) {
      if (error instanceof LedElsewhere)
        return void this.#gaps.push({ url, reason: 'redirect', isPartial: false, detail: error.message });
      const { status = 0, isThrottled = false } = error instanceof Unserved ? error : {};
      if (isThrottled)
        return void this.#gaps.push({ url, reason: 'throttled', isPartial: true, detail: LEFT_BECAUSE.throttled });
      this.#broken.push({ url: publicAddress(url, this.#site), problem: causeOf(error), from });
      // A page that is gone is known to have no tools. One that asks for an account is not for this visitor.
      if (status === 404 || status === 410) this.#frontier.strike(url);
      else
        this.#gaps.push({ url, reason: 'error', isPartial: status !== 401 && status !== 403, detail: causeOf(error) });
    }
  }

  #end(limit: keyof typeof LEFT_BECAUSE | undefined): Crawl {
    progress('');
    const { routes, left } = this.#frontier;
    const unvisited = [...left].flatMap(([route, hasBeenSeen]): Gap[] =>
      limit
        ? [
            {
              reason: limit,
              route,
              isPartial: !hasBeenSeen || limit === 'throttled',
              detail: `${hasBeenSeen ? 'a second page, as ' : ''}${LEFT_BECAUSE[limit]}`,
            },
          ]
        : [],
    );
    const all = [...this.#gaps.map(({ url, ...gap }) => ({ ...gap, route: url && routes.routeOf(url) })), ...unvisited];
    const gaps = firstOfEach(all, (gap) => JSON.stringify(gap));
    const visits = this.#seen.map((page) => ({
      ...page,
      route: routes.routeOf(page.address),
      pattern: routes.patternOf(page.address),
    }));
    const secondRound = once(() => new Pace(this.options.maxTime));
    return {
      site: this.#site,
      routes,
      admits: (url) => this.#admits(url),
      unvisited: () => {
        const visited = new Set(visits.map(({ address }) => address.href.replace(/index\.html?$/, '')));
        const isPage = (url: URL): boolean =>
          this.#isInside(url) && !MARKUP.file.test(url.pathname) && !visited.has(url.href.replace(/index\.html?$/, ''));
        return groupBy(this.#frontier.untaken().filter(isPage), (url) => routes.routeOf(url));
      },
      revisit: (seen, work) => this.#revisit(seen, secondRound(), work),
      visits,
      broken: this.#broken,
      disallowed: this.#gaps.filter(({ reason }) => reason === 'robots').length,
      stoppedBy: limit !== 'throttled' && unvisited.some(({ isPartial }) => isPartial) ? limit : undefined,
      coverage: {
        isComplete: !gaps.some(({ isPartial }) => isPartial),
        scope: this.#scope,
        seen: [...new Set(visits.map(({ route }) => route))],
        gaps,
      },
    };
  }
}

/** Visits a few pages of each of a site's routes, by its safe links and its sitemaps. It sends nothing that writes. */
export async function crawl(context: BrowserContext, target: Target, options: CrawlOptions): Promise<Crawl> {
  const allowAll = options.isGuarded ? undefined : await allowOnlyReads(context);
  const result = await new Crawler(context, target, options).run();
  await allowAll?.();
  noteGaps(result.coverage);
  return result;
}

export function sightingsOf({ visits }: Crawl): Sighting[] {
  return visits.flatMap(({ tools, address, pattern }) =>
    tools.map((tool) => ({ ...tool, inputSchema: tool.wholeSchema, path: address.pathname, route: pattern })),
  );
}
