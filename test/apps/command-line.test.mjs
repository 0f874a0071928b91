import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { launch } from '../support/browser.mjs';
import { folderOf, wcc } from '../support/cli.mjs';
import { connect } from '../support/mcp.mjs';
import { titles } from '../support/markup.mjs';
import { openApp, signIn, startApp } from './support/apps.mjs';

async function running(t, name) {
  const app = await startApp(name);
  t.after(app.stop);
  return app;
}

const CHANGES = {
  mkdocs: {
    page: 'site/index.html',
    path: '/',
    box: /<input[^>]*name="query"/,
    added: '<select name="s" aria-label="Section"><option>All<option>Some</select>',
    // A new property is left out, and its tool stays.
    approved: ['query'],
  },
  wordpress: {
    page: 'site/wp-content/themes/twentytwentythree/templates/search.html',
    path: '/?s=ceramic',
    box: /<!-- wp:query /,
    added: '<form role="search"><input type="search" name="s"><button>Search</button></form>',
  },
};

for (const [name, { page, path, box, added, approved }] of Object.entries(CHANGES)) {
  it(`${name}: manifest, check and verify, and a changed form is caught in CI and at run time`, async (t) => {
    const app = await running(t, name);
    const [target, file] = [app.url + path, join(folderOf(t), 'webmcp.json')];
    assert.equal((await wcc(['manifest', target, '--out', file])).status, 0);
    assert.equal((await wcc(['manifest', target, '--check', file])).status, 0);
    assert.deepEqual(
      (await wcc(['verify', target, '--json'])).json.results.filter(({ status }) => status === 'failed'),
      [],
    );

    const source = join(app.folder, page);
    const original = readFileSync(source, 'utf8');
    t.after(() => writeFileSync(source, original));
    writeFileSync(source, original.replace(box, `${added}$&`));
    assert.match((await wcc(['manifest', target, '--check', file])).stdout, /(added|changed) +search/);

    const browser = await launch();
    t.after(() => browser.close());
    const markup = `<wcc-capabilities approved-only manifest="data:application/json;base64,${readFileSync(file, 'base64')}"></wcc-capabilities>`;
    const { agent } = await openApp(browser, app, path, { markup });
    const { search } = await agent.tools();
    assert.deepEqual(search && Object.keys(search.inputSchema.properties), approved);
    assert.match(
      JSON.stringify(await agent.call('describe_page', { section: 'refused', query: 'search' })),
      /unapproved_/,
    );
  });
}

it('one errand across Django and MkDocs, recorded and replayed', async (t) => {
  const [django, mkdocs, browser] = [await running(t, 'django'), await running(t, 'mkdocs'), await launch()];
  const [state, record] = ['state.json', 'errand.json'].map((name) => join(folderOf(t), name));
  const context = await browser.newContext();
  await signIn(context, django);
  await context.storageState({ path: state });
  await browser.close();

  const { call, run, client } = await connect(t, [
    django.url,
    mkdocs.url,
    '--storage-state',
    state,
    '--record',
    record,
  ]);
  await call('open_page', { url: `${django.url}/admin/shop/product/` });
  const [found] = titles(await run('search', { query: 'cobalt lantern' }));
  await call('open_page', { url: mkdocs.url });
  await run('search', { query: found });
  assert.match((await run('open_result', { position: 1 })).text, /188\.99/);
  await client.close();

  const { json } = await wcc(['replay', record, '--storage-state', state, '--json']);
  assert.deepEqual([json.completed, json.steps.length], [true, 5]);
  assert.match(json.steps[4].reply.text, /188\.99/);
});
