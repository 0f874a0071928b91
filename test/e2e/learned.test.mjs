// A learnt file on a visitor's page. It is a template, and the live page has the last word.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { sleep, until } from '../support/browser.mjs';
import { buttons, DEEDS, harbour, json, wares } from '../support/library.mjs';
import { card, cards, failure, LAMPS, matching, NAMES, titles } from '../support/markup.mjs';
import { open, suite, visit } from '../support/scene.mjs';
import { html, ROOT } from '../support/site.mjs';

const LEARNED = 'data-learned="/learned.json"';
const fileOf = (parts) => json({ formatVersion: 1, entries: [], listings: [], ...parts });
const view = (label, more) => ({ as: 'view', for: 'button.tile', label, paths: ['/'], ...more });
const WARES = {
  name: 'find_wares',
  address: '/wares',
  properties: [
    { name: 'query', type: 'query', param: 'q' },
    { name: 'kind', type: 'choice', choices: { Lamp: { kind: '1' }, Teapot: { kind: '2' }, Basket: { kind: '3' } } },
    { name: 'page', type: 'page', param: 'page', first: 1, step: 1 },
  ],
};
const HOME = '<main><h1>Shop</h1><p>Welcome in.</p><a href="/wares">Wares</a></main>';

async function shop(t, { listing = WARES, settings = '', ...options } = {}) {
  const both = `${LEARNED} ${settings}`;
  const scene = await visit(t, {
    '/': html(HOME, { settings: both }),
    '/wares': (request) => wares(request, { ...options, settings: both }),
    '/learned.json': fileOf({ listings: [listing] }),
  });
  await scene.agent.tools();
  return scene;
}

suite('a control that writes only after it was learnt', () => {
  for (const label of Object.keys(DEEDS).filter((each) => !/Hours|Weather|Tides/.test(each)))
    it(`changes nothing: ${DEEDS[label]}`, async (t) => {
      const site = await harbour(t, {
        '/': buttons({ [label]: DEEDS[label] }, { settings: LEARNED }),
        '/learned.json': fileOf({ entries: [view(label)] }),
      });
      const { agent, page } = await open(t, site.url);
      await until(() => page.evaluate('socket.readyState === 1 && db !== undefined'));
      await agent.call('navigate', { to: label });
      await sleep(500);
      assert.deepEqual(
        [site.stored, await page.evaluate(() => [localStorage.length, document.cookie.includes('facts')])],
        [[], [0, false]],
      );
      const count = `new Promise((resolve) => (db.transaction('kept').objectStore('kept').count().onsuccess = ({ target }) => resolve(target.result)))`;
      assert.deepEqual([await page.evaluate(count), site.writes()], [0, []]);
      // A beacon is taken for analytics: it is dropped, and says nothing against its control.
      if (label !== 'Trivia') assert.equal(failure(await agent.call('navigate', { to: label })), 'refused withheld');
    });

  it("leaves the visitor's own storage alone meanwhile", async (t) => {
    const site = await harbour(t, {
      '/': buttons({ Hours: '', Summary: DEEDS.Summary }, { settings: LEARNED }),
      '/learned.json': fileOf({ entries: [view('Hours')] }),
    });
    const { agent, page } = await open(t, site.url);
    assert.match((await agent.call('navigate', { to: 'Hours' })).text, /All about the hours/);
    await page.getByText('Summary').click();
    assert.equal(await page.evaluate(() => localStorage.kept), 'summary');
  });
});

suite('an entry', () => {
  it('overrules neither words, nor exclude, nor its own label and paths', async (t) => {
    const entries = [view('Delete'), view('Hours'), view('Tide'), view('Weather', { paths: ['/other'] })];
    const pressed = `fetch('/pressed')`;
    const site = await harbour(t, {
      '/': buttons(
        { Hours: pressed, Delete: pressed, Tides: pressed, Weather: pressed },
        { settings: `${LEARNED} data-exclude="section:first-of-type"` },
      ),
      '/learned.json': fileOf({ entries }),
    });
    const { agent } = await open(t, site.url);
    for (const to of ['Hours', 'Delete', 'Tides', 'Weather'])
      assert.equal((await agent.call('navigate', { to })).status, 'refused');
    assert.ok(!site.lines().includes('GET /pressed'));
  });

  it('that no longer fits is reported to the owner, and not to agents', async (t) => {
    const entries = [view('Hours'), view('Weather', { sometimes: true })];
    const { agent, logs } = await visit(t, {
      '/': html(HOME, { settings: LEARNED }),
      '/learned.json': fileOf({ entries }),
    });
    await agent.call('describe_page', { section: 'refused' });
    assert.deepEqual(
      logs.map((line) => /Learnt view (\w+): .*no longer fits/.exec(line)?.[1]),
      ['Hours'],
    );
    assert.doesNotMatch(agent.said.join(), /button\.tile/);
  });

  it('makes a filter of a list that says nothing, with no leave to post', async (t) => {
    const page = (deed) =>
      html(
        `<label>Whichever <select class="pick" onchange="changed(value)"><option>Amb<option>Lam</select></label><hr><h2>Ours</h2><main id="out">${cards()}</main>
        <script>const NAMES = ${JSON.stringify(NAMES)}, card = ${card}, cards = ${cards}, matching = ${matching};
        const changed = (value) => { ${deed}; out.innerHTML = cards(matching(value)); };</script>`,
        { settings: LEARNED },
      );
    const entries = [{ as: 'filter', for: 'select.pick', label: 'Whichever', paths: ['*'] }];
    const routes = {
      '/': page(''),
      '/later': page(`fetch('/thing', { method: 'POST', body: value }).catch(() => {})`),
      '/learned.json': fileOf({ entries }),
    };
    const { agent, site, page: tab } = await visit(t, routes);
    assert.deepEqual(titles(await agent.call('filter', { whichever: 'Lam' })), LAMPS);
    await tab.goto(`${site.url}/later`);
    assert.equal(failure(await agent.call('filter', { whichever: 'Lam' })), 'refused withheld');
    assert.deepEqual(site.writes(), []);
  });
});

suite('a find tool', () => {
  it('searches, filters and pages in one call from another page', async (t) => {
    const { agent, page } = await shop(t);
    const answer = await agent.call('find_wares', { query: 'amber', kind: 'teapot' });
    assert.deepEqual([titles(answer), answer.values.kind], [['Amber Teapot'], 'Teapot']);
    assert.equal(new URL(page.url()).search, '?q=amber&kind=2');
    assert.deepEqual(titles(await agent.call('find_wares', { page: 3 })), NAMES.slice(10));
  });

  for (const settings of ['', 'data-read-ahead="off"'])
    for (const [what, change, input, code] of [
      ['a choice has gone', { kinds: { 1: 'Lamp', 2: 'Teapot' } }, { kind: 'Basket' }, 'not_found'],
      [
        "a choice's id is now another's",
        { kinds: { 1: 'Teapot', 2: 'Lamp', 3: 'Basket' } },
        { kind: 'Lamp' },
        'effect_not_observed',
      ],
      ['the server ignores the query', { ignores: 'q' }, { query: 'ivory' }, 'effect_not_observed'],
      ['only a part of a word is the query', { ignores: 'q' }, { query: 'are' }, 'effect_not_observed'],
      ['the server ignores the filter', { ignores: 'kind' }, { kind: 'Lamp' }, 'effect_not_observed'],
      ['the server ignores the page', { ignores: 'page' }, { page: 2 }, 'effect_not_observed'],
    ])
      it(`fails where ${what} ${settings}`, async (t) => {
        const { agent } = await shop(t, { ...change, settings });
        assert.equal(failure(await agent.finish('find_wares', input)), `failed ${code}`);
      });

  it('fails where the page no longer marks a choice that it once did', async (t) => {
    const kind = { name: 'kind', type: 'choice', marked: true, choices: { Lights: { sort: '1' } } };
    const { agent } = await shop(t, { kinds: { 1: 'Lights', 2: 'Pots' }, listing: { ...WARES, properties: [kind] } });
    assert.equal(failure(await agent.call('find_wares', { kind: 'Lights' })), 'failed effect_not_observed');
  });

  it('follows a route in the fragment, with no page load', async (t) => {
    const listing = {
      name: 'find_wares',
      address: '/#/wares',
      properties: [{ name: 'query', type: 'query', param: '#q' }],
    };
    const script = `<script>const NAMES = ${JSON.stringify(NAMES)}, card = ${card}, cards = ${cards}, matching = ${matching};
      onhashchange = () => (out.innerHTML = cards(matching(decodeURIComponent(location.hash.split('q=')[1] ?? ''))));</script>`;
    const { agent, site } = await visit(t, {
      '/': html(`<main id="out"><p>Welcome in.</p></main>${script}`, { settings: LEARNED }),
      '/learned.json': fileOf({ listings: [listing] }),
    });
    await agent.tools('find_wares');
    assert.deepEqual(titles(await agent.call('find_wares', { query: 'amber lamp' })), ['Amber Lamp']);
    assert.deepEqual(site.lines(), ['GET /', 'GET /learned.json']);
  });

  it('goes to no address that a link could not, and is not offered for an excluded page', async (t) => {
    const { agent, site } = await shop(t, { listing: { ...WARES, address: '/cart/add?id=1' } });
    assert.equal(failure(await agent.call('find_wares')), 'refused withheld');
    assert.ok(!site.lines().some((line) => line.includes('cart')));
    for (const settings of ['data-exclude-paths="/wares"', 'data-tools="describe_page"'])
      assert.equal((await (await shop(t, { settings })).agent.tools()).find_wares, undefined);
  });
});

suite('the file', () => {
  it('is not fetched for a visitor with no agent', async (t) => {
    const { page, site } = await visit(t, { '/': html(HOME, { settings: LEARNED }) });
    await sleep(500);
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname),
    );
    assert.deepEqual([fetched, site.lines()], [['/wcc/wcc.js'], ['GET /']]);
  });

  it('is taken by the element too', async (t) => {
    const { agent } = await visit(t, {
      '/': html(`${HOME}<wcc-capabilities learned="/learned.json"></wcc-capabilities>`),
      '/learned.json': fileOf({ listings: [WARES] }),
    });
    assert.deepEqual((await agent.call('read_page')).newTools, ['find_wares']);
    assert.equal((await agent.call('read_page')).newTools, undefined);
  });

  it('has its tools named by a first call that is refused, too', async (t) => {
    const { agent } = await visit(t, {
      '/': html(HOME, { settings: LEARNED }),
      '/learned.json': fileOf({ listings: [WARES] }),
    });
    assert.deepEqual((await agent.call('search', { query: 'lamp' })).newTools, ['find_wares']);
  });

  for (const [reply, cause] of [
    [{ status: 404 }, /the server answered 404/],
    [{ body: '{"formatVersion": 1,' }, /it is not JSON/],
    [{ body: readFileSync(`${ROOT}test/released/version-1/manifest.json`) }, /not a valid file from wcc learn/],
    [fileOf({ formatVersion: 2 }), /upgrade wcc-capabilities/],
    [fileOf({ listings: [{ ...WARES, address: '//elsewhere.invalid/' }] }), /listings\[0\]\.address is not valid/],
  ])
    it(`is reported, and the scan goes on, where ${cause.source}`, async (t) => {
      const { agent, logs } = await visit(t, {
        '/': html(`<main>${cards()}</main>`, { settings: LEARNED }),
        '/learned.json': reply,
      });
      assert.equal((await agent.call('read_results')).results.onPage, 12);
      assert.match(logs.join(), cause);
    });
});
