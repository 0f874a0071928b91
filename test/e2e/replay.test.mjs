import assert from 'node:assert/strict';
import { it } from 'node:test';
import { commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { cards, matching, searchForm } from '../support/markup.mjs';
import { html } from '../support/site.mjs';

const plain = (body) => html(body, { head: '' });
const SHOP = {
  '/': plain(searchForm()),
  '/search': ({ query }) =>
    plain(`${searchForm()}<main>${cards(matching(query.get('q')))}</main><p class="x"><a href="/a">Ash</a></p>`),
};

async function replay(t, steps, { input, files, args = () => [], headers } = {}) {
  const site = await siteOf(t, SHOP, headers);
  const folder = folderOf(t, { 'run.json': JSON.stringify({ formatVersion: 2, sites: [site.url], steps }), ...files });
  return { site, ...(await wcc(['replay', `${folder}/run.json`, ...args(folder)], { input })) };
}

const search = (query) => ({ action: 'run', name: 'search', input: { query } });
const expecting = (answer) => ({ action: 'expect', answer });

commandSuite('errand tests', () => {
  it('asks for a yes and a value, and takes a refusal that is expected', async (t) => {
    const steps = [
      { action: 'ask', question: 'Is the shop up?' },
      { action: 'ask', question: 'What to find?', as: 'word' },
      search('{{word}}'),
      expecting({ results: { onPage: 4, items: [{ title: { contains: 'Amber' }, price: 10 }] }, error: null }),
      { action: 'run', name: 'open_result', input: { position: 99 } },
      expecting({ status: 'refused', error: { code: 'not_found' } }),
    ];
    const { status, stdout, site } = await replay(t, steps, { input: 'yes\r\nlamp\r\n' });
    assert.equal(status, 0, stdout);
    assert.ok(site.lines().includes('GET /search?q=lamp'));
  });

  it('stops at a difference, and names each place', async (t) => {
    const expected = { results: { total: 4, items: [{ title: 'Amber Lamp', price: 11 }] } };
    const { status, stdout, site } = await replay(t, [search('lamp'), expecting(expected), search('teapot')]);
    assert.equal(status, 1);
    assert.match(
      stdout,
      /stopped, unexpected_answer.*\n +results.total: expected 4, got nothing\n +results.items\[0\].price: expected 11, got 10\n$/,
    );
    assert.ok(!site.lines().includes('GET /search?q=teapot'));
  });

  it('fails where nobody can be asked', async (t) => {
    const { status, stdout, site } = await replay(t, [{ action: 'ask', question: 'Ready?' }, search('lamp')]);
    assert.deepEqual([status, site.lines()], [1, []]);
    assert.match(stdout, /nobody_to_ask: This step needs a person/);
  });

  it('refuses an expectation that checks nothing', async (t) => {
    assert.match((await replay(t, [search('lamp'), expecting({})])).stderr, /steps\[1\].answer is not valid/);
    assert.match((await replay(t, [expecting({ status: 'succeeded' })])).stderr, /no step before it/);
  });
});

commandSuite('--markup', () => {
  const args = (folder) => ['--markup', `${folder}/hints.html`];

  it('adds hints from a UTF-16 file and no script, also under Trusted Types', async (t) => {
    const markup = `<script>fetch('/ran')</script><wcc-capabilities><wcc-hint as="result" for=".x a" paths="/search"/></wcc-capabilities>`;
    const { status, stdout, site } = await replay(
      t,
      [search('lamp'), expecting({ results: { items: [{ title: 'Ash' }] } })],
      {
        files: { 'hints.html': Buffer.from(`\ufeff${markup}`, 'utf16le') },
        headers: { 'content-security-policy': "require-trusted-types-for 'script'" },
        args,
      },
    );
    assert.equal(status, 0, stdout);
    assert.ok(!site.lines().includes('GET /ran'));
  });

  it('says so if the file has no element', async (t) => {
    const { status, stderr } = await replay(t, [], { files: { 'hints.html': '<wcc-hint as="next" for="a">' }, args });
    assert.equal(status, 2);
    assert.match(stderr, /holds no <wcc-capabilities>/);
  });
});
