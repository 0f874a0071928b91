import assert from 'node:assert/strict';
import { it } from 'node:test';
import axe from 'axe-core';
import { agentFor, launch, sleep, until } from '../support/browser.mjs';
import { answerStatus, button, callTool, correct, panel, row, tab } from '../support/inspector.mjs';
import { searchForm } from '../support/markup.mjs';
import { answerDialogs, open, suite, visit } from '../support/scene.mjs';
import { serveShop } from '../support/shop.mjs';
import { html } from '../support/site.mjs';
import { trialToken } from '../support/trial-token.mjs';

const focusOf = (page) => page.evaluate(() => document.activeElement.shadowRoot?.activeElement?.dataset.place);

const saying = (page, pattern) => until(async () => pattern.test(await answerStatus(page).textContent()), pattern);

suite('the inspector', () => {
  it('calls a tool by keyboard, and shows the answer and its run after the page load', async (t) => {
    const { page } = await open(t, (await serveShop(t)).url);
    await row(page, /^\s*search/).focus();
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Call search' }).waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.type('olive lantern');
    await page.keyboard.press('Enter');
    await page.waitForURL(/q=olive/);
    assert.match(await page.getByRole('group', { name: 'Answer' }).textContent(), /Olive Lantern/);
    assert.match(await answerStatus(page).textContent(), /succeeded\s+[\d,]+ characters/);
    await until(async () => (await focusOf(page)) === 'search query');
    assert.equal(await page.locator('wcc-inspector input:focus').inputValue(), 'olive lantern');
    await tab(page, 'Tools').focus();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('ArrowRight');
    assert.match(await row(page, 'search').textContent(), /1 result on the page/);
  });

  it('highlights what is withheld, and gives a snippet that works', async (t) => {
    const { page, agent } = await open(t, (await serveShop(t)).url);
    await tab(page, 'Withheld').click();
    await row(page, 'Subscribe').click();
    await until(
      async () =>
        JSON.stringify(await page.locator('.mark').boundingBox()) ===
        JSON.stringify(await page.locator('footer form').boundingBox()),
    );
    const snippet = await page.locator('wcc-inspector pre').first().textContent();
    await page.evaluate((markup) => document.body.insertAdjacentHTML('beforeend', markup), snippet);
    assert.equal((await agent.call('subscribe', { newsletter: 'a@shop.test' })).status, 'prepared');
    assert.doesNotMatch((await agent.call('read_page', { maxChars: 12000 })).text, /Withheld/);
  });

  for (const [name, options, settings, expected] of [
    ['a polyfill and no token', { native: false }, () => '', /polyfill[^]*no origin-trial token/],
    [
      'an expired token',
      {},
      (origin) => `data-origin-trial="${trialToken({ origin, expiry: 1e9 })}"`,
      /expired on 2001-09-09/,
    ],
    [
      'a token for another origin',
      {},
      () => `data-origin-trial="${trialToken({ origin: 'https://other.test:443' })}"`,
      /is for https:\/\/other.test/,
    ],
    [
      'a permissions policy',
      { headers: { 'permissions-policy': 'tools=()' } },
      () => '',
      /Permissions-Policy header turns tools off/,
    ],
    ['a missing API', { native: false }, () => 'data-polyfill="off"', /no WebMCP, and polyfill is off/],
  ]) {
    it(`explains ${name}`, async (t) => {
      const routes = {
        '/': ({ headers }) => html(searchForm(), { settings: `data-inspect ${settings(`http://${headers.host}`)}` }),
      };
      const { page } = await visit(t, routes, options);
      await tab(page, 'Status').click();
      await until(async () => expected.test(await page.getByRole('tabpanel').textContent()));
    });
  }

  for (const context of [
    { colorScheme: 'light' },
    { colorScheme: 'dark' },
    { viewport: { width: 360, height: 640 } },
  ]) {
    it(`passes axe-core with ${JSON.stringify(context)}`, async (t) => {
      const { page } = await open(t, (await serveShop(t)).url, { context });
      if (context.viewport) await page.getByRole('button', { name: 'Agent tools' }).click();
      await row(page, 'read_results').click();
      await page.getByRole('button', { name: 'Call read_results' }).click();
      await page.getByRole('group', { name: 'Answer' }).waitFor();
      await row(page, /^\s*filter/).click();
      await correct(page, page.locator('main select').first(), 'A filter');
      await page.evaluate(axe.source);
      for (const name of ['Correct', 'Tools', 'Withheld', 'Runs', 'Status']) {
        if (name !== 'Correct') await tab(page, name).click();
        const { violations } = await page.evaluate(() => window.axe.run('wcc-inspector'));
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${name} ${id} ${nodes[0].html}`),
          [],
        );
      }
    });
  }
});

const FORM = `<form id="f" method="post" action="/send"><label>Note <input name="note"></label><button>Send</button></form>
  <wcc-capabilities><wcc-tool for="#f" name="send" mode="confirm"></wcc-tool></wcc-capabilities>`;
const inspected = (body) => html(body, { settings: 'data-inspect' });

suite("the inspector's snippets", () => {
  for (const [list, name, gone, path, kept] of [
    ['Tools', 'filter', 'main form', '/contact', 'main form'],
    ['Tools', 'go_to_page', 'nav[aria-label=Pages]', '/', 'header nav'],
    ['Tools', 'search', 'header form', '/', 'main form'],
    ['Withheld', 'Sign in', 'main form', '/contact', 'main form'],
  ])
    it(`hide all of ${name}, and nothing on another page`, async (t) => {
      const { url } = await serveShop(t);
      // The basket has the search form and no other that sends a query.
      const { page } = await open(t, url + ({ search: '/basket', 'Sign in': '/account' }[name] ?? '/'));
      await tab(page, list).click();
      await row(page, new RegExp(`^\\s*${name}`)).click();
      const snippet = await panel(page).locator('pre').textContent();
      const selector = /exclude="(.*?)"/.exec(snippet)[1];
      const isHidden = (target) =>
        page.locator(target).evaluate((element, hidden) => element.matches(hidden), selector);
      assert.ok(await isHidden(gone), selector);
      await page.evaluate((markup) => document.body.insertAdjacentHTML('beforeend', markup), snippet);
      await row(page, new RegExp(`^\\s*${name}`)).waitFor({ state: 'detached' });
      await page.goto(url + path);
      assert.ok(!(await isHidden(kept)), selector);
    });
});

suite('calls from the inspector', () => {
  it('keeps the focus after a dismissed write, and says why it was declined', async (t) => {
    const { page, site } = await visit(t, { '/': inspected(FORM) });
    const dialogs = answerDialogs(page, () => false);
    await row(page, /^\s*send/).click();
    await panel(page).getByLabel('note').fill('Hello');
    await page.keyboard.press('Enter');
    await saying(page, /declined/);
    await button(page, 'Call send').waitFor();
    await page.keyboard.press('Enter');
    await until(() => dialogs.length === 2);
    assert.deepEqual(site.writes(), []);
    await tab(page, 'Runs').click();
    assert.match(await row(page, 'declined').first().textContent(), /The dialog was dismissed/);
  });

  it('sends a slow write once, and shows that it failed', async (t) => {
    const broken = () => sleep(1500).then(() => ({ status: 500, body: inspected('<h1>Server error</h1>') }));
    const { page, site } = await visit(t, { '/': inspected(FORM), '/send': broken });
    const dialogs = answerDialogs(page, () => true);
    await row(page, /^\s*send/).click();
    const { x, y } = await button(page, 'Call send').boundingBox();
    await callTool(page, 'send', { note: 'Hello' });
    await until(() => site.writes().length > 0);
    await page.mouse.click(x + 5, y + 5);
    await saying(page, /send\s+failed/);
    assert.deepEqual([site.writes(), dialogs.length], [['POST /send note=Hello'], 1]);
    await tab(page, 'Runs').click();
    assert.match(await row(page, /^\s*send/).textContent(), /failed[^]*The server failed/);
  });

  it('refuses a number that is none', async (t) => {
    const { url } = await serveShop(t);
    const { page } = await open(t, url);
    for (const text of ['10-20', '3-']) {
      await callTool(page, 'filter', { category: 'Office', max_price: text });
      await saying(page, /refused/);
      assert.match(await page.getByRole('group', { name: 'Answer' }).textContent(), /invalid_input[^]*max_price/);
      await button(page, 'Close the answer').click();
    }
    assert.equal(page.url(), `${url}/`);
  });

  for (const isCached of [true, false])
    it(`marks an answer after Back, and drops a refilled value, ${isCached ? 'from' : 'without'} the back/forward cache`, async (t) => {
      const browser = await launch({ ignoreDefaultArgs: isCached ? ['--disable-back-forward-cache'] : [] });
      t.after(() => browser.close());
      const page = await browser.newPage();
      await page.goto((await serveShop(t)).url);
      // Playwright's locators lose a page that comes out of the cache.
      const session = await page.context().newCDPSession(page);
      const run = async (expression) =>
        (await session.send('Runtime.evaluate', { expression, returnByValue: true })).result.value;
      const inPanel = (selector) => `document.querySelector('wcc-inspector').shadowRoot.querySelector('${selector}')`;
      await run('window.wasHere = true');
      await callTool(page, 'filter', { max_price: '20' });
      await page.waitForURL(/max=20/);
      await agentFor(page).tools();
      await until(async () => (await focusOf(page)) === 'filter');
      await run('history.back()');
      await until(async () => /From another page: .*max=20/.test(await run(`${inPanel('.answer')}.textContent`)));
      assert.deepEqual(await run(`[window.wasHere ?? false, document.querySelector('[name=max]').value]`), [
        isCached,
        '20',
      ]);
      await until(() =>
        run(`${inPanel('[name=max_price]')}.value = '', ${inPanel('[name=category]')}.value = 'Office'`),
      );
      await run(`${inPanel('form')}.requestSubmit()`);
      assert.match(await until(() => run(`location.search.includes('Office') && location.search`)), /&max=&/);
    });
});

suite("the inspector's panel", () => {
  for (const [width, height] of [
    [390, 720],
    [1024, 768],
    [667, 375],
  ])
    it(`leaves the page and the answer in view at ${width}×${height}`, async (t) => {
      const { page } = await open(t, (await serveShop(t)).url, { context: { viewport: { width, height } } });
      if (width <= 700) await button(page, 'Agent tools').click();
      await tab(page, 'Withheld').click();
      await row(page, 'Subscribe').click();
      const [form, covered] = [await page.locator('footer form').boundingBox(), await panel(page).boundingBox()];
      assert.ok(form.y >= 0 && form.y + form.height <= height + 1, JSON.stringify(form));
      assert.ok(
        form.x + form.width <= covered.x + 1 || form.y + form.height <= covered.y + 1,
        JSON.stringify([form, covered]),
      );
      await callTool(page, 'read_results');
      const answer = await page.getByRole('group', { name: 'Answer' }).boundingBox();
      assert.ok(answer.height > 50 && answer.y + answer.height <= height, JSON.stringify(answer));
    });

  it('names what is excluded, and what spends', async (t) => {
    const body = '<aside id="card">Saved card</aside><form method="post"><button>Buy now</button></form>';
    const { page } = await visit(t, { '/': html(body, { settings: 'data-inspect data-exclude="#card"' }) });
    await tab(page, 'Withheld').click();
    assert.match(await row(page, 'Buy now').textContent(), /It spends money/);
    await row(page, 'Excluded: aside#card “Saved card”').click();
    assert.match(
      await panel(page).locator('details[open]').textContent(),
      /by exclude="#card"[^]*Take it out of exclude/,
    );
  });
});
