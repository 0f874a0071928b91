import type { BrowserContext } from 'playwright-core';
import { closeBrowser, openBrowser, type BrowserOptions } from './browser.js';
import { openTarget, type Target } from './target.js';

/** A build that is not published yet has its assets only in its own folder. */
async function standInForCdn(context: BrowserContext, { cdn, url }: Target): Promise<void> {
  if (!cdn) return;
  const prefix = new URL(cdn, url).href;
  await context.route(
    ({ href }) => href.startsWith(prefix),
    async (route) => {
      const response = await context.request
        .get(`${url.origin}/${route.request().url().slice(prefix.length)}`)
        .catch(() => undefined);
      await (response
        ? route.fulfill({ response, headers: { ...response.headers(), 'access-control-allow-origin': '*' } })
        : route.abort());
    },
  );
}

/** Lends a browser and a site to `work`, and closes both however it ends. */
export async function withSite<Result>(
  given: string | Target,
  options: BrowserOptions,
  work: (context: BrowserContext, target: Target) => Promise<Result>,
): Promise<Result> {
  const target = typeof given === 'string' ? await openTarget(given) : given;
  try {
    const context = await openBrowser({ ...options, credentials: target.credentials });
    return await standInForCdn(context, target)
      .then(() => work(context, target))
      .finally(() => closeBrowser(context));
  } finally {
    target.close();
  }
}
