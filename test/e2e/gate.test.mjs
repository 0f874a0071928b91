// The gate: what a page's own script may send because of a call, and what it may always send.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { WebSocketServer } from 'ws';
import { sleep, until } from '../support/browser.mjs';
import { siteOf } from '../support/cli.mjs';
import { cards, failure, LAMPS, titles } from '../support/markup.mjs';
import { open, suite, visit, watchRequests } from '../support/scene.mjs';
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
import { html } from '../support/site.mjs';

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

  it('is stopped when it comes after the answer, and when it is tried again after the quiet seconds', async (t) => {
    const retry = `const save = () => ${PUT}.catch(() => (window.tries = (window.tries ?? 0) + 1) < 2 && setTimeout(save, 11_000))`;
    const { agent, page, site } = await api(t, scriptedSearch(`${SHOW}; ${retry}; setTimeout(save, 2000)`));
    const untilReceived = watchRequests(page);
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    await until(() => page.evaluate(() => window.tries === 2));
    await page.evaluate(posting('/api/other', '{}'));
    await untilReceived();
    assert.deepEqual(site.writes(), ['POST /api/other {}']);
  });

  it('leaves the page its own timers after ten quiet seconds', async (t) => {
    const { agent, page, site } = await api(t, scriptedSearch(SHOW));
    await agent.call('search', LAMP);
    const began = Date.now();
    await until(() => page.evaluate(() => /native code/.test(setTimeout)));
    assert.ok(Date.now() - began > 9000);
    await page.evaluate(posting('/api/other', '{}'));
    assert.deepEqual(site.writes(), ['POST /api/other {}']);
  });

  for (const [name, code] of Object.entries({
    'an import': `import('/part.js').then(() => ${PUT})`,
    IndexedDB: `indexedDB.open('shop').onsuccess = () => ${PUT}`,
    'a kept fetch': "kept('/api/profile', { method: 'PUT' })",
    'another host': `${posting('HOST/api/entries', '{}')}`.replace(
      "'HOST",
      "location.origin.replace('127.0.0.1', 'localhost') + '",
    ),
    'a form into a frame, after an import': "import('/part.js').then(() => side.submit())",
  })) {
    it(`is stopped where a row sends it by way of ${name}`, async (t) => {
      const rows = `<main><table><tr><th>Name<th>State${LAMPS.map((lamp) => `<tr onclick="deed()"><td>${lamp}<td>New`).join('')}</table></main>
        <form id="side" method="post" action="/api/entries" target="frame"></form><iframe name="frame" hidden></iframe>
        <script type="module">const kept = fetch; window.deed = () => { ${code} }</script>`;
      const part = { headers: { 'content-type': 'text/javascript' }, body: '' };
      const { agent, page, site } = await visit(t, { '/': html(rows), '/part.js': () => sleep(500).then(() => part) });
      const untilReceived = watchRequests(page);
      assert.equal(failure(await agent.call('open_result', { position: 1 })), 'refused withheld');
      await untilReceived();
      assert.deepEqual(site.writes(), []);
    });
  }

  it('is stopped while the visitor presses another button, whose own write leaves', async (t) => {
    const other = `<button id="like" onclick="cookieStore.get('x').then(() => fetch('/api/likes', { method: 'POST' }))">Like</button>`;
    const late = `${SHOW}; setTimeout(() => cookieStore.get('x').then(() => ${PUT}).finally(() => (window.tried = true)), 1500)`;
    const { agent, page, site } = await api(t, other + scriptedSearch(late));
    const untilReceived = watchRequests(page);
    await agent.call('search', LAMP);
    await page.click('#like');
    await until(() => page.evaluate('window.tried'));
    await untilReceived();
    assert.deepEqual(site.writes(), ['POST /api/likes']);
  });

  for (const [name, markup, input] of [
    [
      'a select whose own label says filter',
      `<label>Spam filter <select id="level"><option>Low<option>High</select></label>${script(`level.onchange = () => ${posting('/api/data', '{ level: level.value }')}`)}`,
      { spam_filter: 'High' },
    ],
    [
      'a filter that posts to the account',
      kindFilter(posting('/api/account', '{ kind: kind.value }')),
      { kind: 'Lamp' },
    ],
  ]) {
    it(`is stopped for ${name}`, async (t) => {
      const { agent, site } = await api(t, markup);
      assert.deepEqual([failure(await agent.call('filter', input)), site.writes()], ['refused withheld', []]);
    });
  }

  it('is not risked where the page has a fetch that goes round the gate', async (t) => {
    const tabs = `<div role="tablist"><b role="tab" aria-selected="true">Details</b><b role="tab" onclick="kept('/api/me', { method: 'PUT' })">Sizes</b></div>`;
    const early = script(
      "const kept = fetch; onload = () => kept('/api/session').then((reply) => reply.text()).then(() => (window.isLoaded = true))",
    );
    const { agent, page, site } = await api(t, early + tabs + scriptedSearch(SHOW));
    await until(() => page.evaluate('window.isLoaded'));
    assert.match((await agent.call('choose', { tab: 'Sizes' })).error.message, /cannot be checked/);
    assert.deepEqual([titles(await agent.call('search', LAMP)), site.writes()], [LAMPS, []]);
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

  for (const [name, side] of Object.entries({
    'self-hosted analytics': posting('/api/send', "{ type: 'event', payload: { name: 'search', q } }"),
    'a PUT of the last view': posting('/api/views/last', '{ q }', 'PUT'),
    "tRPC's user.setView": posting('/trpc/user.setView?batch=1', '{ 0: { q } }'),
  })) {
    it(`a search that also tries ${name}, which does not leave`, async (t) => {
      const { agent, site } = await api(t, scriptedSearch(`${side}; fetch('/api/trash?q=' + q)${DRAW}`));
      const answer = await agent.call('search', LAMP);
      assert.deepEqual([titles(answer), site.writes()], [LAMPS, []]);
      assert.match(answer.message, /something else, which was stopped/);
      assert.equal(titles(await agent.call('search', { query: 'teapot' }))[0], 'Amber Teapot');
    });
  }

  for (const [name, path, more] of [
    ['a procedure that is named as a read', '/rpc/get_message', ''],
    [
      'a request that a hint calls a read',
      '/api/message/4',
      '<wcc-capabilities><wcc-hint as="reads" request="POST /api/message/*"></wcc-hint></wcc-capabilities>',
    ],
  ]) {
    it(`a row that opens by ${name}, after its token is refreshed`, async (t) => {
      const show = `${posting('/auth/refresh', '{}')}.then(() => ${posting(path, '{ id: 4 }')}).then(() => {
        history.pushState(null, '', '/m/4'); document.querySelector('main').innerHTML = '<h1>Amber Lamp</h1><p>It is made of glass, and weighs very little.' })`;
      const rows = `<main><table><tr><th>Name<th>State${LAMPS.map((lamp) => `<tr onclick="show()"><td>${lamp}<td>New`).join('')}</table></main>`;
      const { agent, site } = await visit(t, {
        '/': html(rows + script(`const show = () => ${show}`) + more),
        '*': 'ok',
      });
      assert.match((await agent.call('open_result', { position: 1 })).text, /made of glass/);
      assert.deepEqual(site.writes(), ['POST /auth/refresh {}', `POST ${path} {"id":4}`]);
    });
  }

  for (const isHinted of [true, false]) {
    it(`a socket, whose row ${isHinted ? 'opens by a hint' : 'is withheld, and which then still carries a search'}`, async (t) => {
      const hint = '<wcc-capabilities><wcc-hint as="reads" request="SOCKET /stream"></wcc-hint></wcc-capabilities>';
      const rows = `<main id="out"><table><tr><th>Name<th>State${LAMPS.map((lamp) => `<tr onclick="socket.send('row')"><td>${lamp}<td>New`).join('')}</table></main>`;
      const connect = script(`const socket = new WebSocket(origin.replace('http', 'ws') + '/stream');
        socket.onmessage = ({ data }) => (out.innerHTML = data);`);
      const site = await siteOf(t, {
        '/': html(scriptedSearch('socket.send(q)') + rows + connect + (isHinted ? hint : '')),
      });
      const heard = [];
      new WebSocketServer({ server: site.server }).on('connection', (socket) =>
        socket.on('message', (data) => {
          heard.push(String(data));
          socket.send(heard.at(-1) === 'row' ? '<h1>Amber Lamp</h1><p>It is made of glass.' : cards(LAMPS));
        }),
      );
      const { agent, page } = await open(t, site.url);
      await page.waitForFunction('socket.readyState === 1');
      const opened = await agent.call('open_result', { position: 1 });
      if (isHinted) assert.match(opened.text, /made of glass/);
      else assert.equal(failure(opened), 'refused withheld');
      assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
      assert.deepEqual(heard, isHinted ? ['row', 'lamp'] : ['lamp']);
      await page.evaluate('socket.close()');
    });
  }

  it("the visitor's text, which the page saves as the call takes the focus, and again later", async (t) => {
    const note = `<label>Note <textarea id="note"></textarea></label>${script(`const save = () => ${posting('/api/notes/1', '{ text: note.value }', 'PUT')};
      note.onblur = save; note.oninput = () => setTimeout(save, 1500)`)}`;
    const { agent, page, site } = await api(t, note + scriptedSearch(`fetch('/find?q=' + q)${DRAW}`));
    await page.getByLabel('Note').fill('Half a thought');
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    await until(() => site.writes().length >= 2);
  });

  it('a query that reads like a command', async (t) => {
    const search = scriptedSearch(`fetch('/find/' + q, { method: 'POST', body: JSON.stringify({ query: q }) })${DRAW}`);
    const { agent, site } = await visit(t, {
      '/': html(search + OUT),
      '*': (request) => (/lamp/.test(request.body) ? found(request) : 'No results'),
    });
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

  it('a checkbox under a heading that says Filters, which posts', async (t) => {
    const panel = `<div><div><div><h2>Filters</h2></div></div><div><label><input type="checkbox" id="stock"> In stock</label></div></div>`;
    const { agent } = await api(
      t,
      panel + script(`stock.onchange = () => ${posting('/api/rows', "{ only: 'lamp' }")}${DRAW}`),
    );
    assert.deepEqual(titles(await agent.call('filter', { in_stock: true })), LAMPS);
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
