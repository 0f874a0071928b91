// The gate: what a page's own script may send because of a call, and what it may always send.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { LOAD_RULES, REQUEST_RULES } from '../../dist/lib/src/act/gate/rules.js';
import { until } from '../support/browser.mjs';
import { bundle } from '../support/bundle.mjs';
import { cards, failure, LAMPS, titles } from '../support/markup.mjs';
import { answerDialogs, open, suite, visit, watchRequests } from '../support/scene.mjs';
import {
  doubtfulSearch,
  DRAW,
  found,
  noteForm,
  optIn,
  OUT,
  posting,
  script,
  scriptedSearch,
} from '../support/scripted.mjs';
import { html, resultsPage, serve } from '../support/site.mjs';

const LAMP = { query: 'lamp' };
const SHOW = `out.innerHTML = '${cards(LAMPS)}'`;
const api = (t, body, options) => visit(t, { '/': html(body + OUT), '*': found }, options);
const kindFilter = (code) =>
  `<aside aria-label="Filters"><label>Kind <select id="kind"><option>All<option>Lamp</select></label></aside>` +
  script(`kind.onchange = () => { ${code} }`);

suite('a write that a call causes', () => {
  const XHR =
    "const request = new XMLHttpRequest(); request.open('POST', '/api/entries'); request.send(new FormData(box))";
  const PUT = posting('/api/profile', '{ on: true }', 'PUT');
  for (const [name, body] of Object.entries({
    'a POST from a doubtful search': doubtfulSearch(posting('/api/entries', '{ q }')),
    'the same by XMLHttpRequest': doubtfulSearch(XHR),
    'the same by a beacon': doubtfulSearch("navigator.sendBeacon('/api/entries', q)"),
    'the same by a Request': doubtfulSearch("fetch(new Request('/api/entries', { method: 'POST', body: q }))"),
    'a DELETE from a clear search': scriptedSearch(posting('/api/recent/4', '{}', 'DELETE')),
    'a tunnelled PATCH': scriptedSearch(
      "fetch('/api/me', { method: 'POST', body: new URLSearchParams({ _method: 'PATCH' }) })",
    ),
    'a mutation': scriptedSearch(
      posting('/graphql', "{ query: '# keep\\nmutation Keep($q: String) { keep(q: $q) }' }"),
    ),
    'a mutation in a batch, in a Request': scriptedSearch(
      "fetch(new Request('/graphql', { method: 'POST', body: JSON.stringify([{ query: '{ a }' }, { query: 'mutation { b }' }]) }))",
    ),
    'an address that says so': scriptedSearch(posting('/cart/add', '{ q }')),
    'a GET to such an address': scriptedSearch("fetch('/items/delete/4')"),
    'an action that says so': scriptedSearch(
      "fetch('/admin-ajax.php', { method: 'POST', body: 'action=save_search&q=' + q })",
    ),
    'a Livewire call that says so': scriptedSearch(
      posting('/livewire/update', "{ components: [{ calls: [{ method: 'save' }] }] }"),
    ),
    'one after a promise': scriptedSearch(`Promise.resolve().then(async () => { await null; ${PUT} })`),
    'one after a timer and a frame': scriptedSearch(`setTimeout(() => requestAnimationFrame(() => ${PUT}), 400)`),
    'one after a render message': scriptedSearch(
      `const { port1, port2 } = new MessageChannel(); port1.onmessage = () => ${PUT}; port2.postMessage(null)`,
    ),
    'one after a request of its own': scriptedSearch(
      `fetch('/token').then((reply) => reply.text()).then(() => ${PUT})`,
    ),
    'one after an XMLHttpRequest': scriptedSearch(
      `const first = new XMLHttpRequest(); first.open('GET', '/token'); first.onload = () => ${PUT}; first.send()`,
    ),
    'one by a poller that picks up our value':
      scriptedSearch('') +
      script(`setInterval(() => finder.q.value && ${posting('/api/me', '{ last: finder.q.value }', 'PUT')}, 50)`),
  })) {
    it(`is stopped, with no error in the page: ${name}`, async (t) => {
      const { agent, page, site } = await api(t, body);
      const untilReceived = watchRequests(page);
      const sent = () => site.lines().filter((line) => !/^GET \/(token)?$/.test(line));
      assert.equal(failure(await agent.call('search', LAMP)), 'refused withheld');
      await untilReceived();
      assert.deepEqual(sent(), []);

      // The page does send it, when the search is the visitor's own.
      await page.reload();
      await page.locator('input').first().fill('teapot');
      await page.keyboard.press('Enter');
      await until(() => sent().length > 0);
    });
  }

  it('is stopped when it comes after the answer, and nothing is patched in between', async (t) => {
    const { agent, page, site } = await api(
      t,
      scriptedSearch(`${SHOW}; setTimeout(() => { ${PUT}; window.tried = true }, 5000)`),
    );
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    const isNative = () => page.evaluate(() => [fetch, setTimeout].every((member) => /native code/.test(member)));
    assert.equal(await isNative(), true);
    await until(() => page.evaluate(() => window.tried));
    assert.deepEqual([await isNative(), site.writes()], [true, []]);
    assert.equal(failure(await agent.call('search', LAMP)), 'refused withheld');
  });

  it('is stopped when it comes after a later call has ticked a checkbox', async (t) => {
    const tick = `<div class="filters"><label><input type="checkbox"> Starred</label></div>`;
    const late = `${SHOW}; setTimeout(() => { ${PUT}; window.tried = true }, 7000)`;
    const { agent, page, site } = await api(t, tick + scriptedSearch(late));
    const untilReceived = watchRequests(page);
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    await agent.call('filter', { starred: true });
    await until(() => page.evaluate(() => window.tried));
    await untilReceived();
    assert.deepEqual(site.writes(), []);
  });

  it('keeps its target withheld in the tab, untouched and reported', async (t) => {
    const { agent, page } = await api(t, kindFilter(`window.changes = 1; ${PUT}`));
    assert.equal(failure(await agent.call('filter', { kind: 'Lamp' })), 'refused withheld');
    assert.equal(await page.getByLabel('Kind').inputValue(), 'All');
    await page.reload();
    assert.equal(failure(await agent.call('filter', { kind: 'Lamp' })), 'refused withheld');
    assert.equal(await page.evaluate(() => window.changes), undefined);
    const { refused } = await agent.call('describe_page', { section: 'refused' });
    assert.deepEqual(
      refused.map(({ label, code }) => [label, code]),
      [['Kind', 'not_get']],
    );
  });

  it('is stopped for a select that only hints at being a filter', async (t) => {
    const select = '<label>Copies to <select id="who"><option>All<option>Nobody</select></label>';
    const { agent, site } = await api(t, select + script(`who.onchange = () => ${posting('/api/me', '{}')}`));
    assert.equal(failure(await agent.call('filter', { copies_to: 'Nobody' })), 'refused withheld');
    assert.deepEqual(site.writes(), []);
  });

  for (const mode of ['prepare', 'confirm']) {
    it(`is stopped while a ${mode} form is being filled in`, async (t) => {
      const saves = script(`note.oninput = () => ${posting('/api/drafts', 'note.text.value')}`);
      const { agent, site } = await api(t, noteForm() + saves + optIn(mode));
      assert.equal(failure(await agent.call('act', { note: 'Hello' })), 'refused withheld');
      assert.deepEqual(site.writes(), []);
    });
  }

  it("does not keep a link from its page, where it is only the link's side effect", async (t) => {
    const link = `<nav><a href="/about" id="about">About</a></nav>${script(`about.onclick = () => void ${posting('/api/seen', '{}')}`)}`;
    const { agent, site } = await visit(t, { '/': html(link), '/about': html('<p>Us</p>') });
    assert.equal((await agent.call('navigate', { to: 'About' })).text, 'Us');
    assert.deepEqual(site.writes(), []);
  });

  it('cannot come from a review form in a closed tab, which is no search', async (t) => {
    const { agent } = await visit(
      t,
      `<a href="#reviews" data-bs-toggle="tab" data-bs-target="#reviews">Reviews</a><div id="reviews" hidden><form>
        <label>Name <input name="author"></label><label>Review <textarea name="text"></textarea></label><button>Continue</button></form></div>`,
    );
    assert.equal((await agent.tools()).search, undefined);
  });
});

suite('what keeps working', () => {
  for (const [name, code] of Object.entries({
    'a GraphQL query': posting(
      '/graphql',
      "{ query: 'query Find($q: String) { find(q: $q) { name } }', variables: { q } }",
    ),
    'a server action':
      "fetch('/?from=home', { method: 'POST', headers: { 'next-action': 'a1' }, body: JSON.stringify([q]) })",
    Livewire: posting(
      '/livewire/update',
      "{ components: [{ snapshot: '{}', updates: { search: q }, calls: [{ method: '$commit' }] }] }",
    ),
    'admin-ajax':
      "fetch('/wp-admin/admin-ajax.php', { method: 'POST', body: new URLSearchParams({ action: 'update_results', q }) })",
  })) {
    it(`a search that posts: ${name}`, async (t) => {
      const home = html(scriptedSearch(code + DRAW) + OUT);
      const { agent, site } = await visit(t, { '*': (request) => (request.method === 'GET' ? home : found(request)) });
      assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
      assert.equal(site.writes().length, 1);
    });
  }

  it('a query that reads like a command', async (t) => {
    const { agent, site } = await api(
      t,
      scriptedSearch(`fetch('/find/' + q, { method: 'POST', body: JSON.stringify({ query: q }) })${DRAW}`),
    );
    for (const query of ['delete', 'mutation { lamp }'])
      assert.equal((await agent.call('search', { query })).status, 'succeeded');
    assert.equal(site.writes().length, 2);
  });

  it('a filter and a pager that post', async (t) => {
    const more = `<nav class="pagination"><button id="more">Next page</button></nav>${script(`more.onclick = () => ${posting('/api', "'teapot'")}${DRAW}`)}`;
    const { agent } = await visit(t, {
      '/': html(kindFilter(posting('/api', 'kind.value') + DRAW) + OUT + more),
      '*': found,
    });
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp' })), LAMPS);
    assert.equal(titles(await agent.call('go_to_page', { page: 'next' }))[0], 'Amber Teapot');
  });

  it('a doubtful search that the owner vouches for', async (t) => {
    const { agent } = await api(
      t,
      doubtfulSearch(posting('/api/entries', '{ q }') + DRAW) + optIn('search', '#box', 'search'),
    );
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
  });

  it('a route that a link draws by a GraphQL query, beside analytics', async (t) => {
    const route = `event.preventDefault(); history.pushState(null, '', this.href); ${posting('/api/track', '{}')};
      ${posting('/graphql', "{ query: '{ lamp { name } }' }")}${DRAW}`;
    const { agent } = await api(
      t,
      `<nav><a href="/lamps" id="go">Lamps</a></nav>${script(`go.onclick = function (event) { ${route} }`)}`,
    );
    assert.deepEqual(titles(await agent.call('navigate', { to: 'Lamps' })), LAMPS);
  });

  it('an autosave that runs through the call, even where it mentions the query', async (t) => {
    const autosave = `let count = 0; window.saving = setInterval(() => ${posting('/api/drafts/save', "{ n: ++count, text: 'my lamp' }", 'PUT')}, 40)`;
    const { agent, page, site } = await api(t, scriptedSearch(`fetch('/find?q=' + q)${DRAW}`) + script(autosave));
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    const sent = await page.evaluate('clearInterval(saving), count');
    await until(() => site.writes().length === sent, `all ${sent} saves`, 3000);
  });

  it('a form that the page sends to a frame unprompted', async (t) => {
    const keepAlive = `<form id="alive" method="post" action="/alive" target="side"></form><iframe name="side" hidden></iframe>`;
    const { agent, page, site } = await api(
      t,
      scriptedSearch(`window.isCalled = true; setTimeout(() => ${SHOW}, 1000)`) + keepAlive,
    );
    const answer = agent.call('search', LAMP);
    await until(() => page.evaluate(() => window.isCalled));
    await page.evaluate('alive.submit()');
    assert.deepEqual([titles(await answer), site.writes()], [LAMPS, ['POST /alive']]);
  });
});

const withoutRule = await bundle(`
  import { start } from 'wcc-capabilities';
  import 'wcc-capabilities/element';
  import { LOAD_RULES, REQUEST_RULES } from './dist/lib/src/act/gate/rules.js';
  for (const rule of [...LOAD_RULES, ...REQUEST_RULES]) if (location.hash === '#' + rule.id) rule.objection = () => false;
  start();`);

suite('each rule of the gate', () => {
  const other = (attributes) => `<form id="other" action="/harm" ${attributes}</form>`;
  const needs = {
    'writing-method': () => scriptedSearch(posting('/harm', '{}', 'PUT')),
    'graphql-mutation': () => scriptedSearch(posting('/harm', "{ query: 'mutation { a }' }")),
    'changing-words': () => scriptedSearch(posting('/harm/delete', '{}')),
    'unclear-post': () => doubtfulSearch(posting('/harm', '{}')),
    'unclear-post-elsewhere': (elsewhere) => doubtfulSearch(posting(`${elsewhere}/harm`, '{ q }')),
    'second-submission': () =>
      noteForm('') +
      script(`let count = 0; note.onsubmit = (event) => { event.preventDefault(); fetch(++count > 1 ? '/harm' : '/api', { method: 'POST' }) };
        note.querySelector('button').onclick = () => note.requestSubmit()`) +
      optIn('confirm', '#note', 'act'),
    download: () =>
      scriptedSearch("Object.assign(document.createElement('a'), { href: '/harm', download: 'a' }).click()"),
    'uncalled-for-form': () =>
      `<div role="tablist"><button role="tab" aria-selected="true">Details</button><button role="tab" id="sizes">Sizes</button></div>${other('>')}${script('sizes.onclick = () => other.submit()')}`,
    'posting-form': () => scriptedSearch('other.submit()') + other('method="post">'),
    'personal-form': () =>
      scriptedSearch('other.submit()') + other('><input type="email" name="e" value="a@example.com">'),
    'unsafe-address': () => scriptedSearch("location = '/harm/logout'"),
  };

  const calls = { 'second-submission': ['act', { note: 'Hi' }], 'uncalled-for-form': ['choose', { tab: 'Sizes' }] };

  for (const { id } of [...REQUEST_RULES, ...LOAD_RULES]) {
    for (const isOn of [true, false]) {
      it(`${id} ${isOn ? 'stops its request' : 'is needed: switched off, the request leaves'}`, async (t) => {
        const routes = { '/app.js': withoutRule, '*': (request) => resultsPage(request, { head: '' }) };
        const site = await serve(routes, { 'access-control-allow-origin': '*' });
        t.after(site.close);
        routes['/'] = html(needs[id](site.url.replace('127.0.0.1', 'localhost')), {
          head: '<script type="module" src="/app.js"></script>',
        });
        const { agent, page } = await open(t, `${site.url}/${isOn ? '' : `#${id}`}`);
        answerDialogs(page, () => true);
        const untilReceived = watchRequests(page);
        await agent.call(...(calls[id] ?? ['search', LAMP]));
        await untilReceived();
        assert.equal(
          site.lines().some((line) => line.includes('/harm')),
          !isOn,
        );
      });
    }
  }
});
