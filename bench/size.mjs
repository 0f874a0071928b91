// What a browser fetches from us, by the kind of page, before the first call and at it.
import { gzipSync } from 'node:zlib';
import { agentFor, sleep } from '../test/support/browser.mjs';
import { html, serve } from '../test/support/site.mjs';
import { listing } from './pages.mjs';

const PAGES = {
  'The script tag': html(listing(20)),
  'On a page in a non-Latin script': html(listing(20).replaceAll('Search', 'Поиск')),
  'With <wcc-capabilities>': html(`${listing(20)}<wcc-capabilities></wcc-capabilities>`),
  'With <wcc-tool>': html(`${listing(20)}
    <form id="list" method="post"><input name="title" aria-label="Title"><button>Save the list</button></form>
    <wcc-capabilities><wcc-tool for="#list" name="save_list" mode="confirm"></wcc-tool></wcc-capabilities>`),
  'With no native WebMCP': html(listing(20), {
    head: '<script>delete Document.prototype.modelContext</script><script defer src="/wcc/wcc.js"></script>',
  }),
  'wcc.standalone.js': html(listing(20), { head: '<script defer src="/wcc/wcc.standalone.js"></script>' }),
};

async function fetchedBy(browser, url, native) {
  const page = await browser.newPage();
  const sizes = [];
  page.on('response', (response) => {
    if (response.url().includes('/wcc/')) sizes.push(response.body().then((body) => gzipSync(body).length));
  });
  const sum = async () => (await Promise.all(sizes.splice(0))).reduce((total, size) => total + size, 0);
  await page.goto(url);
  const agent = agentFor(page, { native });
  await agent.tools();
  await sleep(500);
  const [first, before] = [await sizes[0], await sum()];
  await agent.send('read_page');
  const row = { 'first file': first, 'before the first call': before, 'at the first call': await sum() };
  await page.close();
  return row;
}

export async function measure(browser) {
  const site = await serve(Object.fromEntries(Object.values(PAGES).map((page, index) => [`/${index}`, page])));
  const rows = [];
  for (const [index, name] of Object.keys(PAGES).entries())
    rows.push({
      'gzipped bytes': name,
      ...(await fetchedBy(browser, `${site.url}/${index}`, !/no native/.test(name))),
    });
  await site.close();
  return rows;
}
