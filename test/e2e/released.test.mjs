// What users stored with a release still opens. The files were written by that release, for the site beside them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { readStored } from '../../dist/lib/src/cli/files.js';
import { VERIFICATION } from '../../dist/lib/src/cli/verify/results.js';
import { commandSuite, folderOf, wcc } from '../support/cli.mjs';
import { titles } from '../support/markup.mjs';
import { visit } from '../support/scene.mjs';
import { ROOT, scriptTag } from '../support/site.mjs';

const SITE = `${ROOT}test/released/site`;
const stored = (name) => `${ROOT}test/released/version-1/${name}.json`;

commandSuite('files of format version 1', () => {
  it('a manifest still agrees with its site', async () => {
    const { status, stdout } = await wcc(['manifest', SITE, '--check', stored('manifest')]);
    assert.equal(status, 0, stdout);
  });

  it('an audit is still a baseline', async () => {
    assert.match((await wcc(['audit', SITE, '--baseline', stored('audit')])).stdout, /Nothing has changed/);
  });

  it('a record of verify still opens whole', async () => {
    const written = JSON.parse(readFileSync(stored('verification'), 'utf8'));
    assert.deepEqual(await readStored(VERIFICATION, stored('verification')), written);
  });

  it('a recorded run still replays', async () => {
    const { json } = await wcc(['replay', stored('recording'), SITE, '--json']);
    assert.deepEqual([json.completed, json.steps.length], [true, 2]);
  });
});

commandSuite('files of the first release, for a page on which this one finds more', () => {
  const shop = `${ROOT}test/released/shop`;
  const markup = readFileSync(`${shop}/index.html`, 'utf8');

  it('a manifest still agrees with its site, and still catches a new control', async (t) => {
    const same = await wcc(['manifest', shop, '--check', stored('shop-manifest')]);
    assert.equal(same.status, 0, same.stdout);
    const grown = folderOf(t, {
      'index.html': markup.replace('</aside>', '<label>Size <input></label>$&'),
    });
    const { json } = await wcc(['manifest', grown, '--check', stored('shop-manifest'), '--json']);
    assert.deepEqual(json.drift, [{ name: 'filter', change: 'changed', detail: 'has a new property size' }]);
  });

  it('an audit is still a baseline', async () => {
    assert.deepEqual((await wcc(['audit', shop, '--baseline', stored('shop-audit'), '--json'])).json.changes, []);
  });

  it('a recorded run still replays, under the names that it has', async () => {
    const { json } = await wcc(['replay', stored('shop-recording'), shop, '--json']);
    assert.deepEqual(
      json.steps.map(({ reply }) => titles(reply)),
      [
        ['Amber Lamp', 'Ivory Lamp', 'Ruby Lamp'],
        ['Ivory Lamp', 'Ruby Lamp'],
      ],
    );
  });

  it('a manifest still approves what it did, and no more', async (t) => {
    const { agent, logs } = await visit(t, {
      '/': markup.replace('</head>', `${scriptTag('data-approved-only')}$&`),
      '/.well-known/webmcp': readFileSync(stored('shop-manifest'), 'utf8'),
    });
    const { filter, choose } = await agent.tools('filter');
    assert.deepEqual(
      [Object.keys(filter.inputSchema.properties), choose],
      [['brand', 'min_area', 'max_area', 'clear'], undefined],
    );
    assert.match(logs.join(), /filter: colour: The manifest does not approve it/);
    assert.equal((await agent.call('filter', { colour: ['Red'] })).error.code, 'invalid_input');
    assert.deepEqual(titles(await agent.call('filter', { zenith: true, area_max: 13 })), ['Cobalt Lamp', 'Olive Lamp']);
  });
});
