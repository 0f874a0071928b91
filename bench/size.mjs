// What a browser fetches from us, by the kind of page, before the first call and at it, and what we run before it.
import { gzipSync } from 'node:zlib';
import { agentFor, sleep } from '../test/support/browser.mjs';
import { html, serve } from '../test/support/site.mjs';
import { listing } from './pages.mjs';
import { median, rounded, scriptTasks, totalMs } from './trace.mjs';

const RUNS = 3;
const QUIET_MS = 1500;
const ELEMENT = '<wcc-capabilities></wcc-capabilities>';
const CYRILLIC = listing(20).replaceAll('Search', 'Поиск');
const ON_DEMAND = '<script defer src="/wcc/wcc.js" data-load="on-demand"></script>';
const NO_NATIVE = '<script>delete Document.prototype.modelContext</script>';

const PAGES = {
  'On demand': html(listing(20), { head: ON_DEMAND }),
  'On demand, with no native WebMCP': html(listing(20), { head: NO_NATIVE + ON_DEMAND }),
  Eager: html(listing(20)),
  'Eager, in Cyrillic': html(CYRILLIC),
  'Eager, with <wcc-capabilities>': html(listing(20) + ELEMENT),
  'Eager, with both': html(CYRILLIC + ELEMENT),
  'Eager, with <wcc-tool>': html(`${listing(20)}
    <form id="list" method="post"><input name="title" aria-label="Title"><button>Save the list</button></form>
    <wcc-capabilities><wcc-tool for="#list" name="save_list" mode="confirm"></wcc-tool></wcc-capabilities>`),
  'Eager, with no native WebMCP': html(listing(20), { head: `${NO_NATIVE}<script defer src="/wcc/wcc.js"></script>` }),
  'wcc.standalone.js': html(listing(20), { head: '<script defer src="/wcc/wcc.standalone.js"></script>' }),
};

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
