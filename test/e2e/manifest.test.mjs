import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { it } from 'node:test';
import { manifestHandler, manifestMiddleware } from 'wcc-capabilities/server';
import { until } from '../support/browser.mjs';
import { commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { cards, LAMPS, NAMES, searchForm, titles } from '../support/markup.mjs';
import { open, suite, visit } from '../support/scene.mjs';
import { serveShop } from '../support/shop.mjs';
import { html, listen, resultsPage, ROOT } from '../support/site.mjs';

const WELL_KNOWN = '/.well-known/webmcp';
const served = (body) => ({
  headers: { 'content-type': 'application/json', 'access-control-allow-origin': '*' },
  body,
});
const SIZE = '<select name="size" aria-label="Size"><option>S<option>L</select>';
const WRITE =
  '<form id="w" method="post"><input name="n" aria-label="Note"><button>Send</button></form><wcc-capabilities><wcc-tool for="#w" name="send" mode="confirm"></wcc-tool></wcc-capabilities>';

commandSuite('wcc manifest', () => {
  it('writes a stable file, and catches a changed form in CI and at run time', async (t) => {
    const settings = 'data-approved-only';
    const home = (names, more = '') =>
      html(
        `${searchForm(undefined, `<input type="hidden" name="key" value="zzsecret">${more}`)}<main>${cards(names)}</main>${WRITE}`,
        { settings },
      );
    const routes = {
      '/': home(LAMPS),
      '/search': (request) => resultsPage(request, { settings }),
      '*': html('<p>Product</p>', { settings }),
    };
    const site = await siteOf(t, routes);
    const file = join(folderOf(t), 'public', WELL_KNOWN);
    assert.equal((await wcc(['manifest', site.url, '--out', file])).status, 0);
    const text = readFileSync(file, 'utf8');
    const { tools, formatVersion } = JSON.parse(text);
    assert.deepEqual(
      [formatVersion, tools.map(({ name }) => name)],
      [1, ['describe_page', 'navigate', 'open_result', 'read_page', 'read_results', 'search']],
    );
    assert.deepEqual(tools[0].routes, ['/', '/p/*', '/search']);
    assert.doesNotMatch(text, /zzsecret|#w|127\.0/);

    routes[WELL_KNOWN] = served(text);
    routes['/'] = home(NAMES.toReversed());
    assert.equal((await wcc(['manifest', site.url])).stdout, text);
    assert.equal((await wcc(['manifest', site.url, '--check', file])).status, 0);
    const before = await open(t, site.url);
    assert.equal((await before.agent.tools()).send, undefined);
    assert.deepEqual(titles(await before.agent.call('search', { query: 'lamp' })), LAMPS);

    routes['/'] = home(LAMPS, SIZE);
    const { status, stdout } = await wcc(['manifest', site.url, '--check', file]);
    assert.equal(status, 1);
    assert.match(stdout, /changed +search +has a new property size/);
    const after = await open(t, site.url);
    assert.deepEqual(Object.keys((await after.agent.tools()).search.inputSchema.properties), ['query']);
    assert.match(after.logs.join(), /search: size: The manifest does not approve it: it is a new property/);
    assert.equal((await after.agent.call('search', { query: 'lamp', size: 'M' })).error.code, 'invalid_input');
    assert.deepEqual(
      (await after.agent.call('describe_page')).controls.map(({ name }) => name),
      ['query'],
    );
  });

  it('names what was added, removed and made riskier', async (t) => {
    const folder = folderOf(t, { 'index.html': html(searchForm('') + WRITE, { head: '' }) });
    const { tools } = (await wcc(['manifest', folder, '--include-writes'])).json;
    const edited = tools.map(
      (tool) =>
        ({ search: { ...tool, name: 'filter' }, send: { ...tool, risk: { level: 'medium' } } })[tool.name] ?? tool,
    );
    writeFileSync(join(folder, 'old.json'), JSON.stringify({ tools: edited }));
    const { json } = await wcc(['manifest', folder, '--check', join(folder, 'old.json'), '--json']);
    assert.deepEqual(
      json.drift.map(({ change, name }) => `${change} ${name}`),
      ['removed filter', 'added search', 'riskier send'],
    );
  });

  it('says where and why a file is broken', async (t) => {
    for (const [text, message] of [
      ['{\n  "tools": [\n    { "name": "a" }\n    { "name": "b" }\n  ]\n}', /comma expected at line 4, column 5/],
      ['{ "tools": [{ "name": 7 }] }', /tools\[0\]\.name must be of type string/],
      ['{ "formatVersion": 2 }', /format is version 2.*upgrade/],
    ]) {
      const folder = folderOf(t, { 'webmcp.json': text });
      const { status, stderr } = await wcc(['manifest', folder, '--check', join(folder, 'webmcp.json')]);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });
});

suite('approved-only', () => {
  const search = { name: 'search', inputSchema: { properties: { query: { type: 'string' } } }, routes: ['/'] };
  const approving = (t, manifest, body = searchForm()) =>
    visit(t, {
      '*': html(`${body}<wcc-capabilities approved-only manifest="/m.json"></wcc-capabilities>`),
      '/m.json': manifest,
    });
  const reportOf = (page) =>
    page.evaluate(
      async () => (
        await customElements.whenDefined('wcc-capabilities'),
        document.querySelector('wcc-capabilities').rescan()
      ),
    );

  it('reads a manifest that was edited by hand, and advertises it', async (t) => {
    const text = `\ufeff${JSON.stringify({ note: 'ours', tools: [{ owner: 'web team', ...search }], formatVersion: 1 }, null, '\t').replaceAll('\n', '\r\n')}`;
    const { agent, page } = await approving(t, served(text));
    assert.deepEqual(Object.keys(await agent.tools('search')), ['search']);
    assert.deepEqual(
      (await reportOf(page)).refused.map(({ code }) => code),
      Array(3).fill('unapproved_new'),
    );
    assert.equal(await page.locator('link[rel=webmcp]').getAttribute('href'), '/m.json');
  });

  it('withdraws a tool that changes, or whose route does, while the page is open', async (t) => {
    const inputSchema = { properties: { ...search.inputSchema.properties, size: { type: 'number' } } };
    const { agent, page } = await approving(t, served(JSON.stringify({ tools: [{ ...search, inputSchema }] })));
    for (const [change, count] of [
      [(size) => document.forms[0].insertAdjacentHTML('afterbegin', size), 0],
      [() => document.querySelector('select').remove(), 1],
      [() => history.pushState(null, '', '/admin'), 0],
    ]) {
      await until(async () => (await agent.list()).length === 1 - count);
      await page.evaluate(change, SIZE);
      await until(async () => (await agent.list()).length === count);
    }
  });

  it('never opts a write in', async (t) => {
    const { page, agent } = await approving(
      t,
      served(JSON.stringify({ tools: [{ ...search, risk: { level: 'high' } }] })),
      searchForm('method="post"'),
    );
    await reportOf(page);
    assert.deepEqual(await agent.list(), []);
  });

  for (const [manifest, why] of [
    [{ status: 404 }, /answered 404/],
    [served('{ "tools": 1 }'), /tools must be of type array/],
  ]) {
    it(`registers nothing, and says ${why}`, async (t) => {
      const { page, agent } = await approving(t, manifest);
      assert.match((await reportOf(page)).refused[0].message, why);
      assert.deepEqual(await agent.list(), []);
    });
  }
});

suite('serving a manifest', () => {
  const manifest = { name: 'Café', tools: [] };

  it('gives the right headers, ETag and HEAD, as a Fetch handler and as middleware', async (t) => {
    const server = await listen(createServer(manifestMiddleware(Buffer.from(JSON.stringify(manifest)))));
    t.after(server.close);
    const handler = manifestHandler(manifest);
    for (const send of [
      (init) => fetch(server.url + WELL_KNOWN, init),
      (init) => handler(new Request(server.url + WELL_KNOWN, init)),
    ]) {
      const response = await send();
      const {
        etag,
        'content-type': type,
        'access-control-allow-origin': origins,
      } = Object.fromEntries(response.headers);
      assert.deepEqual([await response.json(), type, origins], [manifest, 'application/json', '*']);
      assert.equal((await send({ headers: { 'if-none-match': `W/${etag}` } })).status, 304);
      assert.equal(await (await send({ method: 'HEAD' })).text(), '');
      assert.equal((await send({ method: 'POST' })).status, 405);
    }
    assert.equal((await fetch(`${server.url}/other`)).status, 404);
    assert.throws(() => manifestHandler('./webmcp.json'), /not its path/);
  });

  it('ships the JSON Schema of the format', () => {
    assert.deepEqual(JSON.parse(readFileSync(`${ROOT}dist/manifest.schema.json`)).required, ['tools']);
  });

  it("downloads the current page's entry from the inspector", async (t) => {
    const { page } = await open(t, `${(await serveShop(t)).url}/products/3`);
    await page.getByRole('tab', { name: 'Status' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Download' }).click(),
    ]);
    const { tools } = JSON.parse(readFileSync(await download.path()));
    assert.deepEqual([tools.at(-1).name, tools.at(-1).routes], ['search', ['/products/*']]);
  });
});
