import assert from 'node:assert/strict';
import { after, describe } from 'node:test';
import { agentFor, launch, lightBrowser, sleep, until } from './browser.mjs';
import { html, serve } from './site.mjs';

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (context) => (await context).browser().close())));

/** A blank tab keeps the window open between tests. */
async function openWindow(browser) {
  return (await (await browser.newContext()).newPage()).context();
}

/** These tests mostly wait, so a few run at once. */
export const suite = (name, body, concurrency = 4) => describe(name, { concurrency }, body);

/**
 * Opens an address in a new tab. Tests can share a window, which is much faster, because each has an origin of its own.
 * The test fails if the page throws.
 */
export async function open(t, url, { native = true, init, context: options, allowsErrors = false } = {}) {
  if (!browsers.has(native)) browsers.set(native, launch({ native, executablePath: lightBrowser() }).then(openWindow));
  const shared = await browsers.get(native);
  const page = await (options ? shared.browser().newPage(options) : shared.newPage());
  const [errors, logs] = [[], []];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => /warn|error/.test(message.type()) && logs.push(message.text()));
  t.after(async () => {
    // Closing a page in the middle of a navigation can stay pending for good.
    await Promise.race([page.close().catch(() => {}), sleep(1000)]);
    if (!allowsErrors) assert.deepEqual(errors, []);
  });
  if (init) await page.addInitScript(init);
  await page.goto(url);
  return { page, agent: agentFor(page, { native }), errors, logs };
}

/** Serves the routes, or one page's body, and opens the site. */
export async function visit(t, routes, { path = '/', headers, latency, ...options } = {}) {
  const site = await serve(typeof routes === 'string' ? { '/': html(routes) } : routes, headers, latency);
  t.after(site.close);
  return { site, ...(await open(t, site.url + path, options)) };
}

/** Follows a page's requests. The function that it gives resolves once the server has all that were sent before. */
export function watchRequests(page) {
  const unanswered = new Set();
  page.on('request', (request) => unanswered.add(request));
  for (const ending of ['response', 'requestfailed'])
    page.on(ending, (subject) => unanswered.delete(subject.request?.() ?? subject));
  return async () => {
    // The browser reports requests in order, so it has reported the others by the time that this one is answered.
    await until(() =>
      page.evaluate(() =>
        Object.assign(new Image(), { src: `/favicon.ico?${Math.random()}` })
          .decode()
          .catch(() => true),
      ),
    );
    await until(() => unanswered.size === 0, 'the requests to be answered');
  };
}

/** Answers each dialog with `accepts()`, and collects their texts. */
export function answerDialogs(page, accepts) {
  const texts = [];
  page.on('dialog', async (dialog) => {
    texts.push(dialog.message());
    await ((await accepts()) ? dialog.accept() : dialog.dismiss()).catch(() => {});
  });
  return texts;
}
