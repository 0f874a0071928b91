// What a browser fetches from us, by the kind of page, before the first call and at it, and what we run before it.
import { gzipSync } from 'node:zlib';
import { agentFor, sleep } from '../test/support/browser.mjs';
import { html, serve, TAGS } from '../test/support/site.mjs';
import { listing } from './pages.mjs';
import { median, rounded, scriptTasks, totalMs } from './trace.mjs';

const RUNS = 3;
const QUIET_MS = 1500;
const NO_NATIVE = '<script>delete Document.prototype.modelContext</script>';

const PAGES = Object.fromEntries(
  Object.entries(TAGS).flatMap(([name, tag]) => [
    [name, html(listing(20), { head: tag })],
    [`${name}, with no native WebMCP`, html(listing(20), { head: NO_NATIVE + tag })],
  ]),
);

async function visit(browser, url, native) {
  const page = await browser.newPage();
  const sizes = [];
  page.on('response', (response) => {
    if (response.url().includes('/wcc/')) sizes.push(response.body().then((body) => gzipSync(body).length));
  });
  const sum = async () => (await Promise.all(sizes.splice(0))).reduce((total, size) => total + size, 0);
  const tasks = await scriptTasks(browser, page, () => page.goto(url).then(() => sleep(QUIET_MS)));
  const before = await sum();
  await agentFor(page, { native }).send('read_page');
  const row = { before, atCall: await sum(), ms: totalMs(tasks.filter(({ isOurs }) => isOurs)) };
  await page.close();
  return row;
}

export async function measure(browser) {
  const site = await serve(Object.fromEntries(Object.values(PAGES).map((page, index) => [`/${index}`, page])));
  const rows = [];
  for (const [index, page] of Object.keys(PAGES).entries()) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await visit(browser, `${site.url}/${index}`, !/no native/.test(page)));
    const of = (key) => median(runs.map((run) => run[key]));
    rows.push({
      page,
      'bytes before the first call': of('before'),
      'main thread before it, ms': rounded(of('ms')),
      'bytes at the first call': of('atCall'),
    });
  }
  await site.close();
  return rows;
}
