import { chromium, type BrowserContext, type BrowserContextOptions } from 'playwright-core';
import * as z from 'zod/mini';
import { messageOf } from '../model/text.js';
import { causeOf } from './cause.js';
import { Failure } from './failure.js';
import { readStored } from './files.js';
import { findBrowser } from './find-browser.js';
import { addMarkup } from './markup.js';
import type { Target } from './target.js';
import { note } from './terminal.js';

export interface BrowserOptions {
  headed?: boolean;
  storageState?: string;
  profile?: string;
  markup?: string;
  insecure?: boolean;
  credentials?: Target['credentials'];
}

export const VIEWPORT = { width: 1280, height: 900 };

const STORAGE_STATE = {
  noun: 'Playwright storage state',
  version: 0,
  schema: z.looseObject({ cookies: z.array(z.unknown()) }),
};

/** Why the browser that was last started has no sandbox, if it has none. */
let unsandboxedFor: string | undefined;

export const sandboxNote = (): string | undefined =>
  unsandboxedFor && `The browser ran without its sandbox, because ${unsandboxedFor}. Open only sites that you trust.`;

export function noteSandbox(): void {
  if (unsandboxedFor) note(sandboxNote() as string);
}

async function sandboxedIfPossible<Started>(start: (chromiumSandbox: boolean) => Promise<Started>): Promise<Started> {
  unsandboxedFor = process.getuid?.() === 0 ? 'the user is root' : undefined;
  if (unsandboxedFor) return start(false);
  return start(true).catch((error: unknown) => {
    if (!/sandbox/i.test(messageOf(error))) throw error;
    unsandboxedFor = 'this system does not allow it';
    return start(false);
  });
}

async function launchBrowser({
  headed,
  storageState: file,
  profile,
  insecure,
  credentials,
}: BrowserOptions): Promise<BrowserContext> {
  const storageState =
    file === undefined ? undefined : ((await readStored(STORAGE_STATE, file)) as BrowserContextOptions['storageState']);
  const launch = { executablePath: findBrowser(), headless: !headed, args: ['--enable-features=WebMCP'] };
  const options = {
    viewport: headed ? null : VIEWPORT,
    // A service worker's requests would pass our guards.
    serviceWorkers: 'block',
    acceptDownloads: false,
    ignoreHTTPSErrors: insecure,
    httpCredentials: credentials,
  } as const;
  const fail = (cause: unknown): never => {
    throw new Failure(`The browser at ${launch.executablePath} did not start: ${causeOf(cause)}`, { cause });
  };
  if (profile)
    return sandboxedIfPossible((chromiumSandbox) =>
      chromium.launchPersistentContext(profile, { ...launch, ...options, chromiumSandbox }),
    ).catch(fail);
  const browser = await sandboxedIfPossible((chromiumSandbox) => chromium.launch({ ...launch, chromiumSandbox })).catch(
    fail,
  );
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
