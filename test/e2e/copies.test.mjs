// A page may hold several copies of the code. Those of one version share a runtime.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { VERSION } from '../../dist/lib/src/model/version.js';
import { until } from '../support/browser.mjs';
import { bundle } from '../support/bundle.mjs';
import { siteOf, wcc } from '../support/cli.mjs';
import { cards, searchForm } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html, scriptTag } from '../support/site.mjs';

const CONTENT = `${searchForm()}<a href="/logout">Sign out</a><main>${cards()}</main>
  <form id="note" method="post" action="/notes"><label>Note <input name="note"></label><button>Save</button></form>`;
const OPT_IN =
  '<wcc-capabilities><wcc-tool for="#note" name="draft_note" mode="prepare"></wcc-tool></wcc-capabilities>';
const APP = '<script type="module" src="/app.js"></script>';

const copy = (source) => bundle(`import { start } from './dist/lib/src/entries/index.js'; ${source}`);

async function otherVersion(source) {
  const { headers, body } = await copy(source);
  return { headers, body: body.replaceAll(`"${VERSION}"`, '"9.9.9"') };
}

const names = (tools) => tools.map(({ name }) => name);

suite('copies of one version', () => {
  it("reports through an import on the script tag's runtime", async (t) => {
    const { agent, page, logs } = await visit(t, {
      '/': html(CONTENT + OPT_IN, { head: scriptTag() + APP }),
      '/app.js': await copy('window.start = start'),
    });
    await agent.tools('draft_note');
    const { capabilities, refused } = await page.evaluate(() => window.start().rescan());
    assert.deepEqual([...names(capabilities), 'go_to_page'].sort(), names(await agent.list()).sort());
    assert.deepEqual(
      refused.map(({ code }) => code),
      ['signs_out'],
    );
    assert.deepEqual(logs, []);
  });

  it("opts in through the script tag's element on an import's runtime", async (t) => {
    const { agent, page, logs } = await visit(t, {
      '/': html(CONTENT + OPT_IN, { head: APP + scriptTag() }),
      '/app.js': await copy('start()'),
    });
    assert.equal((await agent.call('draft_note', { note: 'Hello' })).status, 'prepared');
    assert.equal(await page.inputValue('[name=note]'), 'Hello');
    const report = await page.evaluate(() => document.querySelector('wcc-capabilities').rescan());
    assert.ok(names(report.capabilities).includes('draft_note'));
    assert.deepEqual(logs, []);
  });
});

suite('copies of different versions', () => {
  for (const [order, head] of Object.entries({
    'the tag first': scriptTag() + APP,
    'the import first': APP + scriptTag(),
  })) {
    it(`register nothing, and say why: ${order}`, async (t) => {
      const { agent, page, logs } = await visit(t, {
        '/': html(CONTENT, { head }),
        '/app.js': await otherVersion(`start({ exclude: 'main' })`),
      });
      assert.match(await until(() => logs[0]), /loads \S+ and another version\. Load one only/);
      await page.waitForLoadState('networkidle');
      assert.deepEqual(await agent.list(), []);
    });
  }

  it("audits a site that runs another version, under that site's settings", async (t) => {
    const site = await siteOf(t, {
      '/': html(CONTENT, { head: APP }),
      '/app.js': await otherVersion(`start({ prefix: 'shop', exclude: '#note' })`),
    });
    const { json, stderr } = await wcc(['audit', site.url, '--json', '--max-pages', '1']);
    assert.equal(json?.routes.length, 1, stderr);
    const [{ tools, refused }] = json.routes;
    assert.ok(names(tools).includes('shop_search'));
    assert.deepEqual(refused.map(({ code }) => code).sort(), ['excluded', 'signs_out']);
  });
});
