import type { BrowserContext } from 'playwright-core';
import { closeBrowser, openBrowser, type BrowserOptions } from './browser.js';
import { openTarget, type Target } from './target.js';

/** Lends a browser and a site to `work`, and closes both however it ends. */
export async function withSite<Result>(
  given: string | Target,
  options: BrowserOptions,
  work: (context: BrowserContext, target: Target) => Promise<Result>,
): Promise<Result> {
  const target = typeof given === 'string' ? await openTarget(given) : given;
  try {
    const context = await openBrowser({ ...options, credentials: target.credentials });
    return await work(context, target).finally(() => closeBrowser(context));
  } finally {
    target.close();
  }
}
