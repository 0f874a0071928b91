import { chromium, type BrowserContext, type BrowserContextOptions } from 'playwright-core';
import * as z from 'zod/mini';
import { Failure } from './failure.js';
import { readStored } from './files.js';
import { findBrowser } from './find-browser.js';
import { closePage } from './probe.js';
import { causeOf } from './terminal.js';
import { addMarkup } from './markup.js';

export interface BrowserOptions {
  headed?: boolean;
  storageState?: string;
  profile?: string;
  markup?: string;
}

export const VIEWPORT = { width: 1280, height: 900 };

const STORAGE_STATE = {
  noun: 'Playwright storage state',
  version: 0,
  schema: z.looseObject({ cookies: z.array(z.unknown()) }),
};

async function launchBrowser({ headed, storageState: file, profile }: BrowserOptions): Promise<BrowserContext> {
  const storageState =
    file === undefined ? undefined : ((await readStored(STORAGE_STATE, file)) as BrowserContextOptions['storageState']);
  const launch = { executablePath: findBrowser(), headless: !headed, args: ['--enable-features=WebMCP'] };
  // A service worker's requests would pass our guards.
  const options = { viewport: headed ? null : VIEWPORT, serviceWorkers: 'block', acceptDownloads: false } as const;
  const fail = (cause: unknown): never => {
    throw new Failure(`The browser at ${launch.executablePath} did not start: ${causeOf(cause)}`, { cause });
  };
  if (profile) return chromium.launchPersistentContext(profile, { ...launch, ...options }).catch(fail);
  const browser = await chromium.launch(launch).catch(fail);
  return browser
    .newContext({ ...options, storageState })
    .catch((cause: unknown) => browser.close().then(() => fail(cause)));
}

/** Starts a browser with native WebMCP. End it with `closeBrowser`. */
export async function openBrowser(options: BrowserOptions = {}): Promise<BrowserContext> {
  const context = await launchBrowser(options);
  try {
    if (options.markup !== undefined) await addMarkup(context, options.markup);
    return context;
  } catch (error) {
    await closeBrowser(context);
    throw error;
  }
}

export async function closeBrowser(context: BrowserContext): Promise<void> {
  await context.browser()?.close();
}

export const browserVersion = (context: BrowserContext): string => context.browser()?.version() ?? 'unknown';

/** Stops every request but GET, including those that the pages' own scripts make. Resolves to a way to lift that. */
export async function allowOnlyGet(context: BrowserContext): Promise<() => Promise<void>> {
  let isLifted = false;
  await context.route('**/*', (route) => (route.request().method() === 'GET' ? route.fallback() : route.abort()));
  // A socket's route cannot be removed.
  await context.routeWebSocket(/./, (socket) => (isLifted ? socket.connectToServer() : socket.close()));
  // What a page sends as it closes is not routed, so it is stopped at the source.
  const script = await context.addInitScript(() => {
    navigator.sendBeacon = () => false;
    const send = fetch;
    window.fetch = (input, init) => send(input, init?.keepalive ? { ...init, keepalive: false } : init);
  });
  return async () => {
    // Windows that the pages opened must not outlast the guard.
    await Promise.all(context.pages().map(closePage));
    isLifted = true;
    await Promise.all([context.unrouteAll(), script.dispose()]);
  };
}
