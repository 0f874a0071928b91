// The longest task of ours while the page is scanned and each reader is called, on every saved page and on 5,000 cards.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { SHARED } from '../test/apps/support/apps.mjs';
import { html, ROOT } from '../test/support/site.mjs';
import { listing } from './pages.mjs';
import { median, rounded, scriptTasks } from './trace.mjs';

const SETS = ['forms', 'pagers', 'products', 'articles'];
const POLICY = "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'";
const LIMIT_MS = 50;

const pagesOf = (set) =>
  String(gunzipSync(readFileSync(`${SHARED}/corpus/${set}.jsonl.gz`)))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Resolves to whether the browser saw a long task, and whether the scan was partial. */
async function scanAndRead() {
  const long = [];
  const observer = new PerformanceObserver((list) => long.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });
  const context = Reflect.get(Document.prototype, 'modelContext', document);
  const script = Object.assign(Document.prototype.createElement.call(document, 'script'), {
    src: `${origin}/__wcc/wcc.js`,
  });
  Reflect.get(Document.prototype, 'documentElement', document).append(script);
  await new Promise((resolve) => context.addEventListener('toolchange', resolve, { once: true }));
  const tools = await context.getTools();
  const call = async (name, input = {}) =>
    JSON.parse(
      await context.executeTool(
        tools.find((tool) => tool.name === name),
        input,
      ),
    );
  for (const reader of ['read_results', 'read_page']) await call(reader);
  const { partial = false } = await call('describe_page');
  return { hasLongTask: long.length + observer.takeRecords().length > 0, partial };
}

/** The page has finished loading first, so that its own layout is not counted. */
async function withPage(context, { url, html: body }, work) {
  const page = await context.newPage();
  await page.route('**/*', (route) => {
    const file = /\/__wcc\/([^?]+)/.exec(route.request().url())?.[1];
    if (file) return route.fulfill({ path: `${ROOT}dist/${file}` });
    const isFirst = route.request().isNavigationRequest() && page.url() === 'about:blank';
    const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': POLICY };
    return isFirst ? route.fulfill({ body, headers }) : route.abort('aborted');
  });
  await page.goto(url);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  return work(page).finally(() => page.close());
}

/** The browser's long tasks include the time that the thread waited for a core. A trace has the CPU time alone. */
async function longestTask(browser, context, entry) {
  const runs = [];
  while (runs.length < 3 && !(runs[0] < LIMIT_MS * 0.8)) {
    const tasks = await withPage(context, entry, (page) =>
      scriptTasks(browser, page, () => page.evaluate(scanAndRead)),
    );
    runs.push(Math.max(...tasks.map(({ ms }) => ms)));
  }
  return median(runs);
}

export async function measure(browser) {
  const context = await browser.newContext();
  const cards = [{ id: 'cards', url: 'https://shop.test/', html: html(listing(5000), { head: '' }) }];
  const only = process.env.ONLY?.split(',');
  const rows = [];
  for (const [set, all] of [...SETS.map((name) => [name, pagesOf(name)]), ['5,000 cards', cards]]) {
    const pages = all.filter(({ id }) => only?.includes(id) ?? true);
    const waiting = [...pages];
    const seen = [];
    const look = async () => {
      for (let entry; (entry = waiting.pop());)
        seen.push({ entry, ...(await withPage(context, entry, (page) => page.evaluate(scanAndRead))) });
    };
    await Promise.all([look(), look()]);
    const traced = [];
    for (const { entry } of seen.filter(({ hasLongTask }) => hasLongTask || only || pages.length === 1))
      traced.push({ id: entry.id, ms: await longestTask(browser, context, entry) });
    const over = traced.filter(({ ms }) => ms > LIMIT_MS);
    rows.push({
      set,
      pages: pages.length,
      partial: seen.filter(({ partial }) => partial).length,
      traced: traced.length,
      'longest traced, ms': rounded(Math.max(0, ...traced.map(({ ms }) => ms))),
      'over 50 ms': over.map(({ id, ms }) => `${id} ${Math.round(ms)}`).join(', '),
    });
    console.log(
      `${set}: ${traced.length} of ${pages.length} pages traced; over the limit: ${rows.at(-1)['over 50 ms'] || 'none'}`,
    );
  }
  await context.close();
  return rows;
}
