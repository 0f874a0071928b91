import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { it } from 'node:test';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { until } from '../support/browser.mjs';
import { CLI, commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { connect } from '../support/mcp.mjs';
import { failure, LAMPS, searchForm, SIGN_IN, titles } from '../support/markup.mjs';
import { serveShop } from '../support/shop.mjs';
import { html, redirect, resultsPage } from '../support/site.mjs';

const LAMP = { query: 'lamp' };
const bare = (body) => html(body, { head: '' });
const plainSite = (t, more) =>
  siteOf(t, { '/': bare(searchForm()), '/search': (sent) => resultsPage(sent, { head: '' }), ...more });

function processes() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return rows.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith('Z'));
}
const browserOf = (server) => Number(processes().find(([, parent]) => Number(parent) === server)[0]);
const isRunning = (id) => processes().some(([each]) => Number(each) === id);

commandSuite('wcc mcp', () => {
  it('runs an errand across two sites, records it, and replays it', async (t) => {
    const routes = { '/': bare(searchForm()), '/search': (sent) => resultsPage(sent, { head: '' }) };
    const [shop, other] = [await serveShop(t), await siteOf(t, routes)];
    const file = join(folderOf(t), 'errand.json');
    const replies = [false, true];
    const { client, call, run, questions } = await connect(t, [shop.url, other.url, '--record', file], {
      consent: () => replies.shift(),
    });
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name }) => name),
      ['open_page', 'list_capabilities', 'run_capability', 'get_run', 'close_page'],
    );

    await call('open_page', { url: other.url });
    const found = await run('search', LAMP);
    assert.deepEqual(
      [titles(found), found.capabilities.added.map(({ name }) => name)],
      [LAMPS, ['open_result', 'navigate']],
    );
    assert.deepEqual((await call('get_run', { id: found.runId })).run.input, LAMP);
    assert.equal((await run('serch', LAMP)).error.allowed[0], 'search');

    const opened = await call('open_page', { url: `${shop.url}/?q=amber+lamp&category=Lighting` });
    assert.deepEqual([opened.capabilities[1].values.category, opened.refused[0].code], ['Lighting', 'not_get']);
    await run('open_result', { position: 1 });
    assert.equal((await run('add_to_basket', { quantity: 2 })).status, 'declined');
    assert.deepEqual(shop.basket, []);
    assert.match((await run('add_to_basket', { quantity: 2 })).message, /Added to your basket/);
    assert.match(questions[1], /^An agent asks to: Add this product[^]*Quantity: 2\n\nPress OK to allow it\.$/);
    assert.deepEqual((await client.listTools()).tools, tools);
    await client.close();

    assert.deepEqual(
      JSON.parse(readFileSync(file)).steps.map(({ action, name }) => name ?? action),
      ['open', 'search', 'open', 'open_result', 'add_to_basket'],
    );
    const unattended = await wcc(['replay', file]);
    assert.deepEqual([unattended.status, shop.basket.length], [1, 1]);
    assert.match(unattended.stdout, /5\. add_to_basket.*stopped, declined/);
    assert.deepEqual([(await wcc(['replay', file], { input: 'y\n' })).status, shop.basket.length], [0, 2]);
    routes['/'] = bare(searchForm(undefined, '<input type="date" name="d" aria-label="Since">'));
    assert.match(
      (await wcc(['replay', file])).stdout,
      /2\. search.*stopped, tool_changed: search has a new property since\.\n.*record the run again.*npx wcc mcp http.* --record \S+errand\.json\n$/,
    );
  });

  it("gives each capability a status, follows pending, and asks before another script's write", async (t) => {
    const own = `<script>for (const [name, readOnlyHint] of [['peek', true], ['poke', false]])
      document.modelContext.registerTool({ name, description: name, annotations: { readOnlyHint }, execute: async () => (await fetch('/' + name), { done: name }) })</script>`;
    const site = await plainSite(t, {
      '/': html(searchForm() + own, { settings: 'data-read-ahead="off"' }),
      '/login': bare(`<h1>Sign in</h1>${SIGN_IN}`),
      '/peek': '',
    });
    const { call, run } = await connect(t, [site.url]);
    const statuses = async (filter) =>
      Object.fromEntries(
        (await call('list_capabilities', filter)).capabilities.map(({ name, status }) => [name, status]),
      );

    assert.deepEqual(await statuses({ category: 'page', maxRisk: 'low' }), { peek: 'available' });
    assert.deepEqual((await run('peek')).data, { done: 'peek' });
    assert.equal((await run('poke')).status, 'declined');
    assert.ok(!site.lines().includes('GET /poke'));
    assert.deepEqual(titles(await run('search', LAMP)), LAMPS);
    assert.equal((await statuses()).peek, 'tool_missing');
    await call('open_page', { url: '/login' });
    assert.equal((await statuses()).search, 'auth_required');
    for (let times = 0; times < 2; times++) assert.equal((await call('close_page')).status, 'succeeded');
    assert.equal((await statuses()).search, 'site_closed');
    assert.equal(failure(await run('search', LAMP)), 'refused site_closed');
  });

  it('reports a tool whose schema has changed', async (t) => {
    const change = `<script>const timer = setInterval(async () => (await fetch('/ready')).ok &&
      (clearInterval(timer), document.forms[0].insertAdjacentHTML('afterbegin', '<input type="date" name="d" aria-label="Since">')), 100)</script>`;
    const routes = { '/': bare(searchForm() + change) };
    const site = await siteOf(t, routes);
    const { call } = await connect(t, [site.url]);
    await call('open_page', { url: site.url });
    routes['/ready'] = '';
    await until(
      async () => (await call('list_capabilities', { category: 'search' })).capabilities[0].status === 'tool_changed',
    );
  });

  it('opens only the origins named at launch, also by a redirect', async (t) => {
    const outside = await siteOf(t, { '*': bare('Outside') });
    const site = await plainSite(t, { '/away': redirect(outside.url), '/search': redirect(outside.url) });
    const { call, run } = await connect(t, [site.url]);
    for (const url of [outside.url, `${site.url}/away`, outside.url.slice('http:'.length), 'about:blank']) {
      assert.equal(failure(await call('open_page', { url })), 'refused origin_not_allowed', url);
    }
    await call('open_page', { url: site.url });
    assert.equal(failure(await run('search', LAMP)), 'refused origin_not_allowed');
    assert.deepEqual(outside.lines(), []);
  });

  it('survives a crashed browser, and leaves none behind', async (t) => {
    const site = await plainSite(t);
    const { call, run, client, transport } = await connect(t, [site.url, '--profile', folderOf(t)]);
    await call('open_page', { url: site.url });
    process.kill(browserOf(transport.pid), 'SIGKILL');
    assert.equal(failure(await run('search', LAMP)), 'failed page_crashed');
    assert.deepEqual(titles(await run('search', LAMP)), LAMPS);
    const browser = browserOf(transport.pid);
    await client.close();
    await until(() => !isRunning(browser));
  });

  it('sends no write for a client that accepts every form, and takes input as JSON text', async (t) => {
    const shop = await serveShop(t);
    const { call, questions } = await connect(t, [`${shop.url}/products/3`], { consent: 'blindly' });
    const answer = await call('run_capability', { name: 'add_to_basket', input: {}, inputJson: '{"quantity":2}' });
    assert.deepEqual([answer.status, shop.basket], ['declined', []]);
    assert.match(questions[0], /Quantity: 2/);
  });

  for (const isOlder of [false, true]) {
    it(`gives ${isOlder ? 'an older' : 'a current'} client titles and structured answers, and asks it before a write`, async (t) => {
      const shop = await serveShop(t);
      const replies = [false, true];
      const { client, run } = await connect(t, [`${shop.url}/products/3`], { isOlder, consent: () => replies.shift() });
      // From here on, the client checks each answer against its schema.
      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.filter(({ title, outputSchema }) => !title || !outputSchema.properties.status),
        [],
      );
      assert.deepEqual([(await run('add_to_basket', { quantity: 1 })).status, shop.basket.length], ['declined', 0]);
      assert.deepEqual([(await run('add_to_basket', { quantity: 1 })).status, shop.basket.length], ['succeeded', 1]);
      for (const [name, input, status] of [
        ['open_page', { url: '/' }, 'succeeded'],
        ['run_capability', { name: 'search', input: LAMP }, 'succeeded'],
        ['run_capability', { name: 'serch' }, 'refused'],
        ['list_capabilities', {}, 'succeeded'],
        ['get_run', {}, 'succeeded'],
        ['close_page', {}, 'succeeded'],
      ]) {
        const { structuredContent, content } = await client.callTool({ name, arguments: input });
        assert.deepEqual([structuredContent.status, structuredContent], [status, JSON.parse(content[0].text)]);
      }
    });
  }

  it('takes one answer to a question, none that it did not ask for, and is freed of one that never comes', async (t) => {
    const own = `<script>document.modelContext.registerTool({ name: 'poke', description: 'Poke', execute: async () => (await fetch('/poke'), 'ok') })</script>`;
    const site = await plainSite(t, { '/': bare(searchForm() + own), '/poke': '' });
    const { client, call, run } = await connect(t, [site.url], { consent: () => assert.fail('It was asked.') });
    const inputResponses = { consent: { action: 'accept', content: { allow: true } } };
    const poke = (more) =>
      client.callTool({ name: 'run_capability', arguments: { name: 'poke' }, ...more }, { allowInputRequired: true });
    const pokes = () => site.lines().filter((line) => line === 'GET /poke').length;

    const { requestState } = await poke({ inputResponses });
    assert.equal(
      failure((await poke({ inputResponses, requestState: 'guessed' })).structuredContent),
      'refused not_found',
    );
    assert.equal(pokes(), 0);
    assert.equal((await poke({ inputResponses, requestState })).structuredContent.status, 'succeeded');
    assert.equal(failure((await poke({ inputResponses, requestState })).structuredContent), 'refused not_found');

    assert.ok((await poke()).requestState);
    await call('close_page');
    await call('open_page', { url: '/' });
    assert.deepEqual([titles(await run('search', LAMP)), pokes()], [LAMPS, 1]);
  });

  it('reports progress, stops a cancelled call, and serves another site while one is stuck', async (t) => {
    const [slow, other] = [
      await plainSite(t, { '/search': () => undefined, '/hang': () => undefined }),
      await plainSite(t),
    ];
    const { client, call, run } = await connect(t, [slow.url, other.url]);
    const [opening, queued] = [new AbortController(), new AbortController()];
    const send = (name, input, options) =>
      client.callTool({ name, arguments: input }, options).catch(() => 'cancelled');
    let progress = 0;
    const stuck = send(
      'open_page',
      { url: `${slow.url}/hang` },
      { signal: opening.signal, onprogress: () => progress++ },
    );
    const waiting = send('open_page', { url: `${slow.url}/never` }, { signal: queued.signal });
    await until(() => progress > 0 && slow.lines().includes('GET /hang'));
    assert.deepEqual(titles(await run('search', LAMP, other.url)), LAMPS);
    assert.match((await call('list_capabilities')).sites[0].message, /busy/);
    queued.abort();
    opening.abort();
    await Promise.all([stuck, waiting, call('close_page', { site: slow.url })]);

    await call('open_page', { url: slow.url });
    const searching = new AbortController();
    const search = send('run_capability', { name: 'search', input: LAMP }, { signal: searching.signal });
    await until(() => slow.lines().includes('GET /search?q=lamp'));
    searching.abort();
    await search;
    assert.equal((await run('read_page')).url, '/');
    assert.deepEqual(
      slow.lines().filter((line) => /never|search/.test(line)),
      ['GET /search?q=lamp'],
    );
  });

  it('answers prepared for a form that waits for a person, and leaves a page that asks to stay', async (t) => {
    const form = `<form toolname="book" tooldescription="Book a table" action="/booked"><input name="guests"><button>Book</button></form>
      <script>onbeforeunload = (event) => event.preventDefault()</script>`;
    const site = await plainSite(t, { '/table': bare(form) });
    const { call, run } = await connect(t, [`${site.url}/table`], { consent: () => true });
    assert.equal((await run('book', { guests: 'four' })).status, 'prepared');
    assert.equal((await run('read_page')).text, 'Book');
    assert.equal((await call('open_page', { url: '/' })).url, '/');
    assert.ok(!site.lines().some((line) => line.includes('booked')));
  });

  it("calls a page's tool in a browser that takes only JSON text", async (t) => {
    const site = await plainSite(t, {
      '/': bare(`<script>const context = document.modelContext, execute = context.executeTool.bind(context);
        context.executeTool = async (tool, input) => typeof input === 'string' ? execute(tool, JSON.parse(input)) : Promise.reject(new DOMException('Failed to parse input arguments'));
        context.registerTool({ name: 'echo', description: 'Echo', annotations: { readOnlyHint: true }, execute: (input) => input })</script>`),
    });
    assert.deepEqual((await (await connect(t, [site.url])).run('echo', LAMP)).data, LAMP);
  });

  it('refuses at launch a record that it cannot write', async (t) => {
    const folder = folderOf(t, { file: '' });
    const { status, stderr } = await wcc(['mcp', 'http://localhost:1', '--record', join(folder, 'file/run.json')]);
    assert.deepEqual([status, /Cannot write/.test(stderr)], [2, true]);
  });

  it('serves HTTP only with the token, on a loopback Host and Origin, to clients of both protocols', async (t) => {
    const site = await serveShop(t);
    const server = spawn(process.execPath, [CLI, 'mcp', site.url, '--http', '0'], {
      env: { ...process.env, WCC_MCP_TOKEN: 'open-sesame' },
    });
    t.after(() => server.kill());
    const url = new URL(/http\S+/.exec(await once(server.stderr, 'data'))[0]);
    const authorization = 'Bearer open-sesame';
    const statusWith = async (headers) =>
      (await once(request(url, { method: 'POST', headers }).end('{}'), 'response'))[0].resume().statusCode;
    assert.deepEqual(
      await Promise.all(
        [
          {},
          { authorization: 'Bearer no' },
          { authorization, host: 'shop.test' },
          { authorization, origin: 'https://shop.test' },
        ].map(statusWith),
      ),
      [401, 401, 403, 403],
    );
    for (const [isOlder, Transport] of [
      [false, StreamableHTTPClientTransport],
      [true, OlderTransport],
    ]) {
      const transport = new Transport(url, { requestInit: { headers: { authorization } } });
      const { call, run } = await connect(t, [], { transport, isOlder, consent: () => true });
      await call('open_page', { url: '/products/3' });
      assert.equal((await run('add_to_basket', { quantity: 1 })).status, 'succeeded');
    }
    assert.equal(site.basket.length, 2);
    const browser = browserOf(server.pid);
    server.kill();
    await until(() => !isRunning(browser));
  });
});
