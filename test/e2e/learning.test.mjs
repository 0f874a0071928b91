// `wcc learn`: what it finds out, and that finding out writes nothing.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { buttons, DEEDS, harbour, json, KINDS, wares } from '../support/library.mjs';
import { card, cards, failure, LAMPS, matching, NAMES, titles } from '../support/markup.mjs';
import { open } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const LEARNED = 'data-learned="/learned.json"';
const labelsOf = (all) => all.map(({ label }) => label).sort();
const only = (...labels) => Object.fromEntries(labels.map((label) => [label, DEEDS[label]]));

async function learn(t, site, ...flags) {
  const file = join(folderOf(t), 'learned.json');
  const result = await wcc(['learn', site.url, '--out', file, '--json', ...flags]);
  assert.equal(result.status, 0, result.stderr);
  return { ...result.json, file };
}

commandSuite('wcc learn, on controls with harmless names', () => {
  it('learns those that only show something, names the others, and lets nothing out', async (t) => {
    const site = await harbour(t, { '/': buttons(DEEDS, { isEager: true }) });
    const { learned, writes, questions } = await learn(t, site);
    assert.deepEqual([site.stored, site.writes()], [[], []]);
    assert.deepEqual(labelsOf(learned.entries), ['Hours', 'Weather']);
    assert.deepEqual(labelsOf(writes), ['Archives', 'Facts', 'History', 'Notes', 'Records', 'Rewards', 'Summary']);
    const asked = (request) => questions.find(({ markup }) => markup.includes(`request="${request}"`)).question;
    assert.match(asked('POST /api/thing'), /"Details", "Trivia" send .* not known/);
    assert.match(asked('POST /api/rpc'), /"Tides"/);
    assert.match(asked('SOCKET /stream'), /"Overview"/);
  });

  it('tells a read from a write on a disposable site, and opens the gate only with the hint', async (t) => {
    const state = { hint: '', file: undefined };
    const site = await harbour(t, {
      '/': () => buttons(only('Tides', 'Details', 'Overview'), { settings: LEARNED, after: state.hint }),
      '/learned.json': () => json(state.file),
    });
    const { learned, writes, questions } = await learn(t, site, '--disposable');
    assert.deepEqual(
      learned.entries.map(({ label, needs }) => [label, needs]),
      [['Tides', ['POST /api/rpc']]],
    );
    assert.deepEqual([labelsOf(writes), questions.length], [['Details', 'Overview'], 1]);

    state.file = learned;
    site.stored.length = 0;
    const { agent, page } = await open(t, site.url);
    assert.equal(failure(await agent.call('navigate', { to: 'Tides' })), 'refused withheld');
    state.hint = questions[0].markup;
    await page.reload();
    assert.match((await agent.call('navigate', { to: 'Tides' })).text, /All about the tides/);
    for (const to of ['Details', 'Overview'])
      assert.equal(failure(await agent.call('navigate', { to })), 'refused withheld');
    assert.deepEqual(site.stored, []);
  });

  it('lets out a request that a hint calls a read, and no other', async (t) => {
    const site = await harbour(t, { '/': buttons(only('Tides', 'Details', 'Overview')) });
    const hints = ['POST /api/rpc', 'SOCKET /stream'].map(
      (request) => `<wcc-hint as="reads" request="${request}"></wcc-hint>`,
    );
    const folder = folderOf(t, { 'hints.html': `<wcc-capabilities>${hints.join('')}</wcc-capabilities>` });
    const { learned } = await learn(t, site, '--markup', join(folder, 'hints.html'));
    assert.deepEqual([labelsOf(learned.entries), site.stored], [['Tides'], []]);
  });

  it('stops, signed in, a GET with an unknown action and a POST that may be a setting', async (t) => {
    const deeds = {
      Hours: `fetch('/ajax?action=bump&id=3')`,
      Tides: `fetch('/api/account/filter', { method: 'POST' })`,
    };
    const site = await harbour(t, {
      '/users/ada/': buttons({ ...deeds, Weather: '' }, { after: '<a href="/users/ada/profile">Me</a>' })
        .replace('<section><button', '<div><button')
        .replace('</section>', '</div>'),
    });
    const folder = folderOf(t, { 'state.json': '{"cookies":[],"origins":[]}' });
    const { learned } = await learn(
      t,
      { url: `${site.url}/users/ada/` },
      '--storage-state',
      join(folder, 'state.json'),
    );
    assert.deepEqual(
      learned.entries.map(({ label, paths }) => [label, paths]),
      [['Weather', ['/users/*']]],
    );
    assert.deepEqual(
      site.lines().filter((line) => /ajax|api|profile/.test(line)),
      [],
    );
  });

  it("keeps the account's name out of the file, wherever it is in a path", async (t) => {
    const menu = '<ul hidden><li><a href="/ada">Your profile</a></ul>';
    const site = await harbour(t, { '/ada/boats': buttons(only('Hours', 'Weather'), { after: menu }) });
    const state = join(folderOf(t, { 'state.json': '{"cookies":[],"origins":[]}' }), 'state.json');
    const { learned } = await learn(t, { url: `${site.url}/ada/boats` }, '--storage-state', state);
    assert.deepEqual(
      learned.entries.map(({ paths }) => paths),
      [['/*/boats'], ['/*/boats']],
    );
  });

  it('tries nothing that signs in, edits or deletes', async (t) => {
    const labels = ['Sign in with a passkey', 'Edit the details of this boat', 'Delete', 'Execute'];
    const site = await siteOf(t, {
      '*': html(
        `<main><h1>Boat</h1>${labels.map((label) => `<p><button onclick="fetch('/pressed')">${label}</button></p><hr>`).join('')}</main>`,
      ),
    });
    assert.deepEqual((await learn(t, site)).learned.entries, []);
    assert.ok(!site.lines().includes('GET /pressed'));
  });

  it('refuses --disposable for another host that is not named again, and keeps a file that is not ours', async (t) => {
    const { status, stderr } = await wcc(['learn', 'https://shop.invalid', '--disposable']);
    assert.deepEqual([status, /--disposable shop\.invalid/.test(stderr)], [2, true]);
    const file = join(folderOf(t, { 'package.json': '{"name":"mine"}' }), 'package.json');
    assert.equal((await wcc(['learn', 'https://shop.invalid', '--out', file])).status, 2);
    assert.equal(readFileSync(file, 'utf8'), '{"name":"mine"}');
  });
});

commandSuite('wcc learn, on lists', () => {
  const home = (settings) =>
    html('<nav><a href="/wares">Wares</a></nav><main><h1>Shop</h1><p>Welcome in.</p></main>', { settings });

  it('makes one typed tool of a listing, checks it, and names the choice that has gone', async (t) => {
    const state = { kinds: KINDS, file: undefined };
    const site = await siteOf(t, {
      '/': home(LEARNED),
      '/wares': (request) => wares(request, { ...state, settings: LEARNED }),
      '/learned.json': () => json(state.file),
    });
    const { learned, file } = await learn(t, site, '--max-pages', '3');
    state.file = learned;
    const { agent } = await open(t, site.url);
    assert.deepEqual((await agent.call('read_page')).newTools, ['find_wares']);
    const { properties } = (await agent.tools('find_wares')).find_wares.inputSchema;
    assert.deepEqual(
      [Object.keys(properties), properties.kind.enum],
      [['query', 'sort', 'kind', 'page'], Object.values(KINDS)],
    );
    assert.deepEqual(
      titles(await agent.call('find_wares', { kind: 'Lamp', sort: 'Name, Z to A' })),
      LAMPS.toReversed(),
    );

    const again = await learn(t, site, '--max-pages', '3');
    assert.equal(readFileSync(again.file, 'utf8'), readFileSync(file, 'utf8'));
    const manifest = (await wcc(['manifest', site.url, '--max-pages', '1', '--learned', file])).json;
    assert.equal(manifest.tools.find(({ name }) => name === 'find_wares').source, 'learned');

    state.kinds = { 1: 'Lamp', 2: 'Teapot' };
    const { status, stdout } = await wcc(['learn', site.url, '--max-pages', '3', '--check', file]);
    assert.deepEqual([status, /no longer fits +find_wares: kind .*Basket/.test(stdout)], [1, true], stdout);
  });

  it('does not take the link that lifts a choice for the one that sets it', async (t) => {
    const site = await siteOf(t, {
      '/wares': (request) => wares(request, { kinds: { 1: 'a', 2: 'Teapot', 3: 'Basket' }, start: { kind: '1' } }),
    });
    const { learned } = await learn(t, { url: `${site.url}/wares` }, '--max-pages', '1');
    assert.deepEqual(learned.listings[0].properties.find(({ name }) => name === 'kind').choices, {
      a: {},
      Teapot: { kind: '2' },
      Basket: { kind: '3' },
    });
  });

  it('keeps no choice, row or name from a signed-in crawl, and reads the choices from the live page', async (t) => {
    const account = `<header><button onclick="menu.hidden = false">Ada Byron</button><div id="menu" hidden><button>Ada's boats</button><a href="/logout">Sign out</a></div></header>`;
    const state = { file: undefined };
    const site = await siteOf(t, {
      '/': (request) => wares(request, { before: account, settings: LEARNED }),
      '/wares': (request) => wares(request, { before: account, settings: LEARNED }),
      '/learned.json': () => json(state.file),
    });
    const folder = folderOf(t, { 'state.json': '{"cookies":[],"origins":[]}' });
    const { learned, questions } = await learn(
      t,
      { url: `${site.url}/wares` },
      '--max-pages',
      '1',
      '--storage-state',
      join(folder, 'state.json'),
    );
    assert.doesNotMatch(JSON.stringify((state.file = learned)), /Ada|Lamp|Teapot|Amber|A to Z/);
    assert.match(questions[0].markup, /read-ahead="on"/);
    const { agent } = await open(t, `${site.url}/wares`);
    await agent.tools('find_wares');
    assert.deepEqual(titles(await agent.finish('find_wares', { kind: 'lamp' })), LAMPS);
    assert.deepEqual((await agent.call('find_wares', { kind: 'Kettle' })).error.allowed.toSorted(), [
      'Basket',
      'Lamp',
      'Teapot',
    ]);
  });

  it('finds the pager and the total that the scan has missed, and passes its check', async (t) => {
    const body = `<main><input type="search" aria-label="Search" oninput="at = 0; show()"><p id="tally"></p><div id="out"></div>
      <p><span class="onward" style="cursor:pointer" onclick="at++; show()">Onward ho</span></p></main>
      <script>const NAMES = ${JSON.stringify(NAMES)}, card = ${card}, cards = ${cards}, matching = ${matching}; let at = 0;
      function show() {
        const found = matching(document.querySelector('input').value);
        at = Math.min(at, Math.ceil(found.length / 4) - 1);
        tally.textContent = 'Tuotteita ' + found.length;
        out.innerHTML = cards(found.slice(at * 4, at * 4 + 4));
      }
      show();</script>`;
    const state = { file: undefined };
    const site = await siteOf(t, { '/': html(body, { settings: LEARNED }), '/learned.json': () => json(state.file) });
    const { learned, file } = await learn(t, site, '--max-pages', '1');
    state.file = learned;
    const { agent } = await open(t, site.url);
    const answer = await agent.call('go_to_page', { page: 'next' });
    assert.deepEqual([titles(answer), answer.results.total], [NAMES.slice(4, 8), 12]);
    assert.equal((await wcc(['learn', site.url, '--max-pages', '1', '--check', file])).status, 0);
  });

  it('finds the list that answers to a search, where the scan takes another', async (t) => {
    const trees = ['Grey Ash', 'Grey Birch', 'Red Cedar', 'Red Elm'];
    const rows = (words) =>
      trees.filter((name) => name.includes(words)).map((name) => `<li><a href="/t">${name}</a></li>`);
    const body = `<input type="search" aria-label="Search" oninput="document.querySelector('.trees').innerHTML = rows(value).join('')">
      <ul class="trees">${rows('').join('')}</ul><main>${cards()}</main>
      <script>const trees = ${JSON.stringify(trees)}, rows = ${rows};</script>`;
    const { learned } = await learn(t, await siteOf(t, { '/': html(body) }), '--max-pages', '1');
    assert.deepEqual(
      learned.entries.map((entry) => [entry.as, entry.for]),
      [['results', 'ul.trees']],
    );
  });
});
