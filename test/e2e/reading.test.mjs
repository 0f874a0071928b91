import assert from 'node:assert/strict';
import { it } from 'node:test';
import { READINGS } from '../support/readings.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const page = (content, account = '') => html(`<nav><a href="/next">Next</a>${account}</nav><main>${content}</main>`);
const GO = { to: 'Next' };

suite('reading ahead', () => {
  it('gives the text that the live page does', async (t) => {
    const cases = Object.entries(READINGS);
    const routes = cases.map(([, [markup]], index) => [
      `/${index}`,
      html(
        `<nav><a href="/${index + 1}">Next</a></nav><main><p>This line is on each of these pages.</p>${markup}</main>`,
      ),
    ]);
    const { agent } = await visit(t, { '/': html('<nav><a href="/0">Next</a></nav>'), ...Object.fromEntries(routes) });
    for (const [name, [, text]] of cases)
      assert.equal((await agent.call('navigate', GO)).text, `This line is on each of these pages.\n${text}`, name);
  });

  it('gives the item, with an old price that only a style sheet strikes out', async (t) => {
    const { agent } = await visit(t, {
      '/': page(''),
      '/next':
        page(`<style>.a{text-decoration:line-through}</style><h1>Desk lamp</h1><p><span class="a">€30</span> €24,50</p><p>Sold out</p>
        <script type="application/ld+json">{"@type":"Product","name":"Desk lamp","sku":"DL-7"}</script>`),
    });
    assert.deepEqual((await agent.call('navigate', GO)).item, {
      type: 'Product',
      name: 'Desk lamp',
      price: 24.5,
      currency: 'EUR',
      oldPrice: 30,
      sku: 'DL-7',
      availability: 'out_of_stock',
    });
  });

  it('keeps folded text from a visitor who is signed in, though the destination does not show that', async (t) => {
    const { agent } = await visit(t, {
      '/': page('', '<a href="/logout">Sign out</a><wcc-capabilities read-ahead="on"></wcc-capabilities>'),
      '/next': page('<h1>Your account and its settings</h1><details><summary>Recovery</summary>secret</details>'),
    });
    assert.equal((await agent.call('navigate', GO)).text, '# Your account and its settings\n[Recovery] (folded)');
  });
});
