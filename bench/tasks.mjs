// The longest task of ours while the page is scanned and each reader is called, on every saved page and on 5,000 cards.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { SHARED } from '../test/apps/support/apps.mjs';
import { html, ROOT } from '../test/support/site.mjs';
import { listing } from './pages.mjs';
import { median, rounded, scriptTasks } from './trace.mjs';

const SETS = ['products', 'pagers', 'articles', 'forms'];
const POLICY = "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'";
const LIMIT_MS = 50;
const SIDE_BY_SIDE = 2;

const pagesOf = (set) =>
  String(gunzipSync(readFileSync(`${SHARED}/corpus/${set}.jsonl.gz`)))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Resolves to whether the browser saw a task of over 50 ms, and whether the scan was partial. */
async function scanAndRead() {
  const long = [];
  const observer = new PerformanceObserver((list) => long.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });
  const context = Reflect.get(Document.prototype, 'modelContext', document);
  const script = Object.assign(Document.prototype.createElement.call(document, 'script'), {
    src: `${origin}/__wcc/wcc.js`,
  });
  script.dataset.load = 'eager';
  Reflect.get(Document.prototype, 'documentElement', document).append(script);
  await new Promise((resolve) => addEventListener('wcc-change', resolve, { once: true }));
  const tools = await context.getTools();
  const call = async (name, input = {}) =>
    JSON.parse(
      await context.executeTool(
        tools.find((tool) => tool.name === name),
        input,
      ),
    );
  for (const reader of ['read_results', 'read_page']) await call(reader);
  const { partial } = await call('describe_page');
  return { isLong: long.length + observer.takeRecords().length > 0, partial };
}

async function openTab(browser) {
  const tab = { page: await browser.newPage() };
  await tab.page.route('**/*', (route) => {
    const file = /\/__wcc\/([^?]+)/.exec(route.request().url())?.[1];
    if (file) return route.fulfill({ path: `${ROOT}dist/${file}` });
    const { body } = tab;
    const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': POLICY };
    tab.body = undefined;
    return body ? route.fulfill({ body, headers }) : route.abort('aborted');
  });
  return tab;
}

/** The page has finished loading first, so that its own layout is not counted. */
async function load(tab, { url, html: body }) {
  tab.body = body;
  await tab.page.goto(url);
  await tab.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

const screen = (tab, entry) => load(tab, entry).then(() => tab.page.evaluate(scanAndRead));

async function longestTask(browser, tab, entry) {
  await load(tab, entry);
  return Math.max(...(await scriptTasks(browser, tab.page, () => tab.page.evaluate(scanAndRead))).map(({ ms }) => ms));
}

/**
 * The browser's long tasks include waits for a core. So a page that has one beside other pages is tried again alone,
 * and if it still has one, a trace gives the CPU time.
 */
async function measureSet(browser, tabs, set, pages) {
  const [waiting, suspects, traced] = [[...pages], [], []];
  let partial = 0;
  const work = async (tab) => {
    for (let entry; (entry = waiting.pop());) {
      const seen = await screen(tab, entry);
      if (seen.isLong) suspects.push(entry);
      if (seen.partial) partial++;
    }
  };
  await Promise.all(tabs.map(work));
  for (const entry of pages.length === 1 ? pages : suspects) {
    if (pages.length > 1 && !(await screen(tabs[0], entry)).isLong) continue;
    const runs = [await longestTask(browser, tabs[0], entry)];
    while (runs[0] > LIMIT_MS && runs.length < 3) runs.push(await longestTask(browser, tabs[0], entry));
    traced.push(median(runs));
    console.log(`${set} ${entry.id}: ${rounded(median(runs))} ms`);
  }
  const longest = traced.length > 0 ? rounded(Math.max(...traced)) : '';
  const over = traced.filter((ms) => ms > LIMIT_MS).length;
  console.log(`${set}: ${suspects.length} of ${pages.length} pages tried again, ${over} over the limit`);
  return {
    set,
    pages: pages.length,
    partial,
    traced: traced.length,
    'longest traced, ms': longest,
    'over 50 ms': over,
  };
}

export async function measure(browser) {
  const tabs = await Promise.all(Array.from({ length: SIDE_BY_SIDE }, () => openTab(browser)));
  const cards = [{ id: 'cards', url: 'https://shop.test/', html: html(listing(5000), { head: '' }) }];
  const rows = [];
  for (const [set, pages] of [['5,000 cards', cards], ...SETS.map((name) => [name, pagesOf(name)])])
    rows.push(await measureSet(browser, tabs, set, pages));
  await Promise.all(tabs.map(({ page }) => page.close()));
  return rows;
}
