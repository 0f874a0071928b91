// Saved pages on which the scan misses, each mended with the inspector's picker and nothing else.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, it } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { agentFor, launch, until } from '../support/browser.mjs';
import { button, panel, pick } from '../support/inspector.mjs';
import { ROOT } from '../support/site.mjs';
import { SHARED } from './support/apps.mjs';

const browser = await launch();
after(() => browser.close());

const savedPage = (set, id) =>
  String(gunzipSync(readFileSync(`${SHARED}/corpus/${set}.jsonl.gz`)))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .find((entry) => String(entry.id).startsWith(id));

/** Nothing leaves the browser. `requested` are the other pages that were asked for. */
async function open(t, { url, html }, markup) {
  const page = await browser.newPage();
  t.after(() => page.close());
  const requested = [];
  await page.route('**/*', (route) => {
    const request = route.request();
    const file = /\/__wcc\/(.+)/.exec(request.url())?.[1];
    if (file) return route.fulfill({ path: `${ROOT}dist/${file}` });
    if (/^(fetch|document)$/.test(request.resourceType()) && request.url() !== url) requested.push(request.url());
    if (request.url() !== url.replace(/#.*/, '')) return route.abort('aborted');
    const tag = `<script src="${new URL(url).origin}/__wcc/wcc.js" ${markup ? '' : 'data-inspect'}></script>`;
    return route.fulfill({ contentType: 'text/html; charset=utf-8', body: html + (markup ?? '') + tag });
  });
  await page.goto(url);
  return { page, requested, agent: agentFor(page) };
}

async function blockFor(t, entry, locate, intent, widenings = 0) {
  const { page } = await open(t, entry);
  await pick(page, locate(page));
  for (let count = 0; count < widenings; count++) await button(page, 'Widen').click();
  await button(page, intent).click();
  const block = await panel(page).locator('pre').textContent();
  t.diagnostic(block);
  return block;
}

for (const id of ['40', '100', '157'])
  it(`mends the next page of pager ${id}`, async (t) => {
    const entry = savedPage('pagers', id);
    const [next] = entry.links.next;
    const turn = async (markup) => {
      const { agent, requested } = await open(t, entry, markup);
      const { status } = await agent.send('go_to_page', { page: 'next' });
      if (status === 'refused') return undefined;
      return until(() => requested[0]);
    };
    assert.notEqual(await turn(' '), next);
    const link = (page) => page.locator(`a[href$="${new URL(next).pathname}"]:visible`).last();
    assert.equal(await turn(await blockFor(t, entry, link, 'The next page')), next);
  });

it('mends the main text of an article', async (t) => {
  const entry = savedPage('articles', '5f9c5ed5');
  const { articleBody } = entry.labels;
  const read = async (markup) => {
    const { agent } = await open(t, entry, markup);
    return (await until(() => agent.call('read_page', { maxChars: 12_000 }))).text;
  };
  assert.ok((await read(' ')).length > articleBody.length * 2);
  const paragraph = (page) => page.locator('p', { hasText: articleBody.slice(20, 60) }).first();
  const text = await read(await blockFor(t, entry, paragraph, 'The main text', 1));
  assert.ok(text.includes(articleBody.slice(-40)) && text.length < articleBody.length * 1.2, text);
});
