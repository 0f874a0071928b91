import assert from 'node:assert/strict';
import { it } from 'node:test';
import axe from 'axe-core';
import { until } from '../support/browser.mjs';
import { searchForm } from '../support/markup.mjs';
import { open, suite, visit } from '../support/scene.mjs';
import { serveShop } from '../support/shop.mjs';
import { html } from '../support/site.mjs';
import { trialToken } from '../support/trial-token.mjs';

const row = (page, text) => page.locator('wcc-inspector summary', { hasText: text });
const tab = (page, name) => page.getByRole('tab', { name });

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
    assert.match(await page.locator('wcc-inspector [role=status]').textContent(), /succeeded\s+\d+ characters/);
    await tab(page, 'Tools').focus();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('ArrowRight');
    assert.match(await row(page, 'search').textContent(), /1 results on the page/);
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
      await page.evaluate(axe.source);
      for (const name of ['Tools', 'Withheld', 'Runs', 'Status']) {
        await tab(page, name).click();
        const { violations } = await page.evaluate(() => window.axe.run('wcc-inspector'));
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${name} ${id} ${nodes[0].html}`),
          [],
        );
      }
    });
  }
});
