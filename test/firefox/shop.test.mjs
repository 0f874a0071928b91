import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import puppeteer from 'puppeteer-core';
import { sleep, until } from '../support/browser.mjs';
import { firefoxOptions } from '../support/firefox.mjs';
import { failure, LAMPS, searchForm, titles } from '../support/markup.mjs';
import { serveShop } from '../support/shop.mjs';
import { html, smallShop, serve } from '../support/site.mjs';

let browser;
before(async () => (browser = await puppeteer.launch(firefoxOptions())));
after(() => browser.close());

async function open(t, url) {
  const page = await browser.newPage();
  t.after(() => Promise.race([page.close().catch(() => {}), sleep(1000)]));
  await page.goto(url);
  const call = async (name, input) => {
    await until(() =>
      page.evaluate(async (name) => (await document.modelContext.getTools()).some((tool) => tool.name === name), name),
    );
    const output = await page.evaluate(
      async (name, input) =>
        document.modelContext.executeTool(
          (await document.modelContext.getTools()).find((tool) => tool.name === name),
          input,
        ),
      name,
      input,
    );
    return JSON.parse(output);
  };
  return { page, call };
}

it('reads ahead in Firefox, on a site that sends no special header', async (t) => {
  const { page, call } = await open(t, (await serveShop(t)).url);
  for (const [name, input, arrival, check] of [
    ['go_to_page', { page: '2' }, 'page=2', (answer) => assert.equal(titles(answer)[0], 'Cobalt Lamp')],
    ['search', { query: 'amber' }, 'q=amber', (answer) => assert.equal(answer.results.total, 8)],
    [
      'filter',
      { category: 'Lighting' },
      'category=Lighting',
      (answer) => assert.deepEqual(titles(answer), ['Amber Lamp', 'Amber Lantern']),
    ],
    ['open_result', { position: 1 }, '/products/1', (answer) => assert.match(answer.text, /Made of brass/)],
    ['navigate', { to: 'Basket' }, '/basket', (answer) => assert.match(answer.text, /empty/)],
  ]) {
    check(await call(name, input));
    await until(() => page.evaluate((part) => location.href.includes(part), arrival));
  }
});

it('cancels a POST that nobody opted into, in Firefox', async (t) => {
  const site = await serve({
    '/': html(`${searchForm('onsubmit="other.submit(); return false"')}<form id="other" method="post"></form>`),
  });
  t.after(site.close);
  const { call } = await open(t, site.url);
  assert.equal(failure(await call('search', { query: 'lamp' })), 'refused withheld');
  await sleep(300);
  assert.deepEqual(site.writes(), []);
});

it('waits for an agent in Firefox, and then has the typed tools at its first use', async (t) => {
  const site = await serve(smallShop());
  t.after(site.close);
  const { page, call } = await open(t, site.url);
  const hasEngine = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => /engine/.test(name)));
  await sleep(1500);
  assert.equal(await hasEngine(), false);
  assert.ok(
    (await page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name))).includes(
      'search',
    ),
  );
  assert.deepEqual(titles(await call('search', { query: 'lamp' })), LAMPS);
  await until(() => page.evaluate(() => location.search === '?q=lamp'));
  await until(hasEngine);
});

it('corrects a page and calls a tool from the inspector, and marks the answer after Back', async (t) => {
  const { page } = await open(t, (await serveShop(t)).url);
  await page.setViewport({ width: 1200, height: 800 });
  // A handle to an element would be lost when the panel is drawn again, or the page is left.
  const inPanel = (selector, use) =>
    page.evaluate(`(${use})(document.querySelector('wcc-inspector').shadowRoot.querySelector('${selector}'))`);
  const press = (selector) =>
    until(() => inPanel(selector, (element) => (element.focus(), element.click(), true)), selector);
  const saying = (selector, pattern) =>
    until(async () => pattern.test(await inPanel(selector, ({ textContent }) => textContent)), pattern);

  await press('#Correct');
  await press('[data-place=pick]');
  await until(() => inPanel('#picker', ({ isConnected }) => isConnected));
  const { x, y } = await page.evaluate(() =>
    document.querySelector('a[href="/basket"]').getBoundingClientRect().toJSON(),
  );
  await page.mouse.click(x + 5, y + 5);
  await saying('.picked', /a link that navigate follows/);
  await press('.choices button:last-child');
  await saying('.picked', /hidden from agents/);

  await press('#Tools');
  await press('[data-place="row search"]');
  await press('[name=query]');
  await page.keyboard.type('amber');
  await page.keyboard.down('Enter');
  await until(() =>
    page.evaluate(
      () => location.search.includes('amber') && document.activeElement.shadowRoot.activeElement.name === 'query',
    ),
  );
  await saying('.answer', /succeeded\s+[\d,]+ characters/);
  await page.evaluate(() => void setTimeout(() => history.back(), 100));
  await saying('.answer', /From another page/);
});
