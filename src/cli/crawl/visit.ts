import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page, Request, Response } from 'playwright-core';
import { isSameSite } from '../../dom/address.js';
import type { Observation } from '../../inspect/observe.js';
import type { PageState } from '../../inspect/probe.js';
import { publicAddress } from '../../safety/redact.js';
import { closePage, goTo, look } from '../probe.js';
import type { Gap } from './coverage.js';
import { intentOfRequest } from './guard.js';
import type { Lead } from './lead.js';
import { asksToWait, type Pace } from './pace.js';
import { picturesOf, type Pictures } from './pictures.js';

export interface Seen extends Observation, Pick<PageState, 'tools' | 'otherTools' | 'hasScript' | 'asksToSignIn'> {
  /** The real address, which may hold a token. Reports use `url`. */
  address: URL;
  kind: Lead['kind'];
  pictures?: Pictures;
  owed?: string[];
  /** What the page needed and did not get. */
  gaps: Gap[];
}

/** The server answered with an error. */
export class Unserved extends Error {
  constructor(
    readonly status: number,
    readonly isThrottled: boolean,
  ) {
    super(`The server answered ${status}`);
  }
}

export class LedElsewhere extends Error {
  override message = 'it leads to another site, or out of the folder';
}

const LATE_SCRIPT_MS = 3000;
const DRAWING_MS = 300;
/** A page with less text than this has probably not been drawn. */
const BARE_CHARS = 300;

/** Resolves to undefined for a download. */
export async function load(page: Page, url: URL, pace: Pace): Promise<Response | undefined> {
  let response: Response | undefined;
  // For an error with no body, the browser gives a code of its own in place of the status.
  page.on(
    'response',
    (each) => each.request().isNavigationRequest() && each.frame() === page.mainFrame() && (response = each),
  );
  for (let tries = 1; ; tries++) {
    const hasLoaded = await goTo(page, url.href).then(Boolean, (error: unknown) => {
      if ((response?.status() ?? 0) < 400 && !/Download is starting|ERR_ABORTED/.test(String(error))) throw error;
    });
    if (!response || response.status() < 400) return hasLoaded ? response : undefined;
    const [status, retryAfter] = [response.status(), response.headers()['retry-after']];
    const waitMs = pace.waitAfter(status, retryAfter, tries);
    if (waitMs === undefined) throw new Unserved(status, asksToWait(status, retryAfter));
    response = undefined;
    await sleep(waitMs);
  }
}

/** Collects the page's own requests that were stopped or turned away. */
function watchRequests(page: Page): (observation: Observation) => Gap[] {
  const [blocked, throttled]: [string[], string[]] = [[], []];
  const pathOf = (address: string): string => publicAddress(new URL(address.replace(/\?.*/, '')), new URL(page.url()));
  page.on('requestfailed', (request) => {
    const isOurs = /BLOCKED_BY_CLIENT/.test(request.failure()?.errorText ?? '');
    if (isOurs && request.resourceType() !== 'ping' && !intentOfRequest(request).saysMeasure)
      blocked.push(request.url());
  });
  page.on('response', (response) => {
    const isNeeded = /^(fetch|xhr|script)$/.test(response.request().resourceType());
    if (response.status() === 429 && isNeeded && isSameSite(new URL(response.url()), new URL(page.url())))
      throttled.push(response.url());
  });
  return ({ textLength, results }) => [
    ...blocked.slice(0, 1).map((address): Gap => ({
      reason: 'blocked-post',
      isPartial: textLength < BARE_CHARS && results.count === 0,
      detail: `what it draws from ${pathOf(address)}, whose request may write and was stopped`,
    })),
    ...throttled.slice(0, 1).map((address): Gap => ({
      reason: 'throttled',
      isPartial: true,
      detail: `its request for ${pathOf(address)} was answered 429`,
    })),
  ];
}

/** A script that a page asks for late may still draw a form. The function resolves to whether it had to wait for one. */
function watchScripts(page: Page): () => Promise<boolean> {
  const open = new Set<Request>();
  page.on('request', (request) => request.resourceType() === 'script' && open.add(request));
  page.on('requestfinished', (request) => open.delete(request));
  page.on('requestfailed', (request) => open.delete(request));
  return async () => {
    if (open.size === 0) return false;
    const deadline = Date.now() + LATE_SCRIPT_MS;
    while (open.size > 0 && Date.now() < deadline) await sleep(50);
    await sleep(DRAWING_MS);
    return true;
  };
}

export interface VisitOptions {
  pace: Pace;
  takesScreenshots?: boolean;
  /** Whether an address that it leads to is one to look at. */
  isInside(url: URL): boolean;
  /** Is given each page before it loads, and gives a longer wait for it than our own. */
  waitFor?(page: Page): () => Promise<void>;
  /** Resolves to the addresses that are owed a visit. */
  examine?(page: Page): Promise<string[]>;
}

/** Resolves to undefined for a file. */
export async function visit(
  context: BrowserContext,
  { url, kind }: Lead,
  options: VisitOptions,
): Promise<Seen | undefined> {
  const page = await context.newPage();
  const gapsOf = watchRequests(page);
  const awaitScripts = watchScripts(page);
  const wait = options.waitFor?.(page);
  try {
    const response = await load(page, url, options.pace);
    const requireInside = (): void => {
      if (!options.isInside(new URL(page.url()))) throw new LedElsewhere();
    };
    if (!response || !/html/.test(response.headers()['content-type'] ?? 'html')) return undefined;
    requireInside();
    await wait?.();
    let observation = await look(page, 'observe');
    if (await awaitScripts()) observation = await look(page, 'observe');
    const owed = await options.examine?.(page);
    const trialTokens = [...observation.trialTokens, ...(response.headers()['origin-trial']?.split(',') ?? [])];
    const pictures = options.takesScreenshots ? await picturesOf(page) : undefined;
    requireInside();
    return {
      ...observation,
      trialTokens,
      pictures,
      owed,
      kind,
      address: new URL(page.url()),
      gaps: gapsOf(observation),
    };
  } finally {
    await closePage(page);
  }
}
