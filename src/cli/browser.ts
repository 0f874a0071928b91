import { chromium, type Browser, type BrowserContext, type BrowserContextOptions } from 'playwright-core';
import * as z from 'zod/mini';
import { LEARNED } from '../manifest/learned.js';
import { LEARNED_KEY } from '../model/keys.js';
import type { Learned } from '../model/learned.js';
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
  learned?: string;
  insecure?: boolean;
  launchArgs?: string[];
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

const contextOptions = ({ headed, insecure, credentials }: BrowserOptions): BrowserContextOptions => ({
  viewport: headed ? null : VIEWPORT,
  // A service worker's requests would pass our guards.
  serviceWorkers: 'block',
  acceptDownloads: false,
  ignoreHTTPSErrors: insecure,
  httpCredentials: credentials,
});

async function launchBrowser(given: BrowserOptions): Promise<BrowserContext> {
  const { headed, storageState: file, profile, launchArgs = [] } = given;
  const storageState =
    file === undefined ? undefined : ((await readStored(STORAGE_STATE, file)) as BrowserContextOptions['storageState']);
  const launch = {
    executablePath: findBrowser(),
    headless: !headed,
    args: ['--enable-features=WebMCP', ...launchArgs],
  };
  const options = contextOptions(given);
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

/** Every page then has this in place of the file that the site itself may name. */
export async function giveLearned(context: BrowserContext, learned: Learned): Promise<void> {
  const give = ([key, text]: readonly [string, string]): void =>
    void Reflect.set(document, Symbol.for(key), JSON.parse(text));
  await context.addInitScript(give, [LEARNED_KEY, JSON.stringify(learned)] as const);
}

/** Another visitor, in the same browser. */
export const newContextLike = (
  context: BrowserContext,
  options: BrowserOptions,
  storageState: BrowserContextOptions['storageState'],
): Promise<BrowserContext> => (context.browser() as Browser).newContext({ ...contextOptions(options), storageState });

/** Starts a browser with native WebMCP. End it with `closeBrowser`. */
export async function openBrowser(options: BrowserOptions = {}): Promise<BrowserContext> {
  const learned = options.learned === undefined ? undefined : await readStored(LEARNED, options.learned);
  const context = await launchBrowser(options);
  try {
    if (learned) await giveLearned(context, learned);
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
