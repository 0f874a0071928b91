import assert from 'node:assert/strict';
import { it } from 'node:test';
import { titles } from '../support/markup.mjs';
import { answerDialogs, open, suite } from '../support/scene.mjs';
import { serveShop } from '../support/shop.mjs';

suite('the example shop', () => {
  for (const native of [true, false]) {
    it(`works through all eight tools, one call each (${native ? 'native' : 'polyfill'})`, async (t) => {
      const { url } = await serveShop(t);
      const { agent, page, logs } = await open(t, url, { native });
      const tools = await agent.tools();
      assert.deepEqual(Object.keys(tools).sort(), [
        'describe_page',
        'filter',
        'go_to_page',
        'navigate',
        'open_result',
        'read_page',
        'read_results',
        'search',
      ]);
      assert.deepEqual(
        Object.keys(tools)
          .filter((name) => tools[name].annotations.readOnlyHint)
          .sort(),
        ['describe_page', 'read_page', 'read_results'],
      );

      assert.equal(titles(await agent.call('go_to_page', { page: 'next' }))[0], 'Cobalt Lamp');
      assert.equal((await agent.call('search', { query: 'amber' })).results.total, 8);
      const filtered = await agent.call('filter', {
        category: 'kitchen',
        max_price: 60,
        sort: 'Highest price',
        in_stock: true,
      });
      assert.deepEqual(titles(filtered), ['Amber Mug', 'Amber Teapot']);
      assert.deepEqual(await page.locator('.product h2').allTextContents(), titles(filtered));
      assert.deepEqual((await agent.call('read_results')).results, filtered.results);
      assert.equal(
        (await agent.call('describe_page')).controls.find(({ name }) => name === 'category').value,
        'Kitchen',
      );
      assert.match((await agent.call('open_result', { position: 2 })).text, /Amber Teapot\nMade of oak/);
      assert.match((await agent.call('read_page', { query: 'stock' })).text, /€32 · In stock/);
      assert.match((await agent.call('navigate', { to: 'Basket' })).text, /Your basket is empty/);
      assert.deepEqual(logs, []);
    });
  }

  it('adds to the basket after the dialog, and drafts a message without sending it', async (t) => {
    const { url, basket } = await serveShop(t);
    const { agent, page } = await open(t, `${url}/products/1`);
    answerDialogs(page, () => true);
    assert.equal((await agent.finish('add_to_basket', { quantity: 2 })).submission.status, 'succeeded');
    assert.deepEqual(basket, [{ name: 'Amber Lamp', quantity: 2 }]);
    await agent.call('navigate', { to: 'Contact' });
    assert.equal((await agent.call('draft_message', { subject: 'Delivery', message: 'When?' })).status, 'prepared');
    assert.equal(await page.getByLabel('Message').inputValue(), 'When?');
  });
});
