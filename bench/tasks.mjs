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
const SIDE_BY_SIDE = 3;

const pagesOf = (set) =>
  String(gunzipSync(readFileSync(`${SHARED}/corpus/${set}.jsonl.gz`)))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Resolves to whether the scan was partial. */
async function scanAndRead() {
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
  return (await call('describe_page')).partial === true;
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
  await tab.page.goto('about:blank');
  tab.body = body;
  await tab.page.goto(url);
  await tab.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

/** The longest task on any of a few pages, which run side by side. A trace has CPU time, without waits for a core. */
async function longestAmong(browser, tabs, entries, partial) {
  await Promise.all(entries.map((entry, index) => load(tabs[index], entry)));
  const read = async (entry, index) => (await tabs[index].page.evaluate(scanAndRead)) && partial.add(entry.id);
  const tasks = await scriptTasks(browser, tabs[0].page, () => Promise.all(entries.map(read)));
  return Math.max(...tasks.map(({ ms }) => ms));
}

export async function measure(browser) {
  const tabs = await Promise.all(Array.from({ length: SIDE_BY_SIDE }, () => openTab(browser)));
  const cards = [{ id: 'cards', url: 'https://shop.test/', html: html(listing(5000), { head: '' }) }];
  const rows = [];
  for (const [set, pages] of [['5,000 cards', cards], ...SETS.map((name) => [name, pagesOf(name)])]) {
    const [partial, over] = [new Set(), []];
    const alone = (entry) => longestAmong(browser, tabs, [entry], partial);
    let longest = 0;
    for (let start = 0; start < pages.length; start += SIDE_BY_SIDE) {
      const batch = pages.slice(start, start + SIDE_BY_SIDE);
      const together = await longestAmong(browser, tabs, batch, partial);
      if (together <= LIMIT_MS) longest = Math.max(longest, together);
      // Pages side by side slow each other down, so a batch that is over is measured again page by page.
      for (const entry of together > LIMIT_MS ? batch : []) {
        const first = await alone(entry);
        const ms = first > LIMIT_MS ? median([first, await alone(entry), await alone(entry)]) : first;
        longest = Math.max(longest, ms);
        if (ms > LIMIT_MS) over.push(entry.id);
        if (ms > LIMIT_MS) console.log(`${set} ${entry.id}: ${rounded(ms)} ms`);
      }
    }
    rows.push({
      set,
      pages: pages.length,
      partial: partial.size,
      'longest task, ms': rounded(longest),
      'over 50 ms': over.length,
    });
    console.log(JSON.stringify(rows.at(-1)));
  }
  await Promise.all(tabs.map(({ page }) => page.close()));
  return rows;
}
