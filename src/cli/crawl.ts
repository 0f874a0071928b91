import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page } from 'playwright-core';
import { judgeAddress } from '../classify/address-rules.js';
import { publicAddress } from '../classify/redact.js';
import { isSameSite } from '../dom/address.js';
import type { Observation } from '../inspect/observe.js';
import type { PageState } from '../inspect/probe.js';
import { MARKUP } from '../lexicon/markup.js';
import type { Sighting } from '../manifest/build.js';
import { allowOnlyGet, VIEWPORT } from './browser.js';
import { Failure } from './failure.js';
import { Frontier, type Lead } from './frontier.js';
import { closePage, goTo, look } from './probe.js';
import { readRobots } from './robots.js';
import type { Target } from './target.js';
import { causeOf, counted, note, progress } from './terminal.js';

export interface CrawlOptions {
  maxPages: number;
  /** In seconds. */
  maxTime: number;
  ignoreRobots?: boolean;
  markup?: string;
  takesScreenshots?: boolean;
}

export const SCREENSHOT_HEIGHT = 2000;

export interface Visit extends Observation, Pick<PageState, 'tools' | 'otherTools' | 'hasScript'> {
  /** The real address, which may hold a token. Reports use `url`. */
  address: URL;
  kind: Lead['kind'];
  route: string;
  pattern: string;
  screenshot?: string;
}

export interface Crawl {
  site: URL;
  visits: Visit[];
  broken: { url: string; problem: string }[];
  /** How many addresses robots.txt kept out. */
  disallowed: number;
  stoppedBy?: 'max-pages' | 'max-time';
}

type Seen = Omit<Visit, 'route' | 'pattern'>;

async function screenshotOf(page: Page): Promise<string | undefined> {
  const clip = { x: 0, y: 0, width: VIEWPORT.width, height: SCREENSHOT_HEIGHT };
  const hidden = 'wcc-inspector { display: none !important }';
  const image = await page
    .screenshot({ type: 'jpeg', quality: 55, fullPage: true, clip, style: hidden, timeout: 10_000 })
    .catch(() => undefined);
  return image?.toString('base64');
}

/** Resolves to undefined for a file, or for a page that leads off the site. */
async function visit(
  context: BrowserContext,
  { url, kind }: Lead,
  site: URL | undefined,
  options: CrawlOptions,
): Promise<Seen | undefined> {
  const page = await context.newPage();
  try {
    const response = await goTo(page, url.href).catch((error: unknown) => {
      if (!/Download is starting|ERR_ABORTED/.test(String(error))) throw error;
    });
    if (response && !response.ok()) throw new Error(`The server answered ${response.status()}`);
    const isElsewhere = (): boolean => site !== undefined && !isSameSite(new URL(page.url()), site);
    if (!response || !/html/.test(response.headers()['content-type'] ?? 'html') || isElsewhere()) return undefined;
    const observation = await look(page, 'observe');
    const trialTokens = [...observation.trialTokens, ...(response.headers()['origin-trial']?.split(',') ?? [])];
    const screenshot = options.takesScreenshots ? await screenshotOf(page) : undefined;
    return isElsewhere() ? undefined : { ...observation, trialTokens, screenshot, kind, address: new URL(page.url()) };
  } finally {
    await closePage(page);
  }
}

/** Visits a few pages of each of a site's routes, by its safe links and its sitemap. It sends nothing but GET. */
export async function crawl(context: BrowserContext, target: Target, options: CrawlOptions): Promise<Crawl> {
  const deadline = Date.now() + options.maxTime * 1000;
  const allowAll = await allowOnlyGet(context);
  const isFolder = target.pages !== undefined;
  let robots = await readRobots(context.request, target.url, isFolder);
  const isAllowed = (url: URL): boolean => Boolean(options.ignoreRobots) || robots.allows(url);
  if (!isAllowed(target.url))
    throw new Failure(`robots.txt disallows ${target.url.pathname}. If the site is yours, pass --ignore-robots.`);

  const frontier = new Frontier();
  const seen: Seen[] = [];
  const result: Crawl = { site: target.url, visits: [], broken: [], disallowed: 0 };
  const add = (lead: Lead): void => {
    if (!isSameSite(lead.url, result.site) || MARKUP.file.test(lead.url.pathname)) return;
    if (isAllowed(lead.url)) frontier.add(lead);
    else result.disallowed += Number(frontier.claim(lead.url));
  };
  frontier.add({ url: new URL(target.url), kind: 'link' });

  for (let lead, count = 1; (lead = frontier.take()); count++) {
    const [isFirst, shown] = [count === 1, publicAddress(lead.url, result.site)];
    if (!isFirst) progress(`Page ${count} of at most ${options.maxPages}: ${shown}`);
    const page = await visit(context, lead, isFirst ? undefined : result.site, options).catch((error: unknown) => {
      if (isFirst) throw new Failure(`Cannot open ${target.name}: ${causeOf(error)}.`);
      result.broken.push({ url: shown, problem: causeOf(error) });
    });
    if (isFirst && !page) throw new Failure(`${target.name} is not an HTML page.`);
    if (isFirst && page && page.address.origin !== result.site.origin) {
      result.site = page.address;
      robots = await readRobots(context.request, page.address, isFolder);
    }
    if (page && (page.address.href === lead.url.href || frontier.claim(page.address) || isFirst)) seen.push(page);
    for (const { url, kind } of page?.leads ?? []) add({ url: new URL(url), kind });
    const listed = isFirst ? [...robots.listed, ...(target.pages ?? []).map((path) => new URL(path, result.site))] : [];
    for (const url of listed)
      if (!judgeAddress(url, { here: result.site, isSignedIn: () => Boolean(page?.isSignedIn), isLink: true }))
        add({ url, kind: 'link' });

    const delay = options.ignoreRobots || isFolder ? 0 : robots.delayMs;
    const limit = count >= options.maxPages ? 'max-pages' : Date.now() + delay >= deadline ? 'max-time' : undefined;
    if (limit && frontier.hasNewRoute) result.stoppedBy = limit;
    if (limit) break;
    await sleep(delay);
  }
  progress('');
  await allowAll();
  const { routes } = frontier;
  return {
    ...result,
    visits: seen.map((page) => ({
      ...page,
      route: routes.routeOf(page.address),
      pattern: routes.patternOf(page.address),
    })),
  };
}

export function noteGaps({ broken, stoppedBy, visits }: Crawl): void {
  for (const { url, problem } of broken) note(`Skipped ${url}: ${problem}.`);
  if (stoppedBy)
    note(
      `Stopped after ${counted(visits.length, 'page')}, with routes left to visit. Raise --${stoppedBy} to see them.`,
    );
}

export function sightingsOf({ visits }: Crawl): Sighting[] {
  return visits.flatMap(({ tools, address, pattern }) =>
    tools.map((tool) => ({ ...tool, inputSchema: tool.wholeSchema, path: address.pathname, route: pattern })),
  );
}
