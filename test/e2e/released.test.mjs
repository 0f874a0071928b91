// What users stored with a release still opens. The files were written by that release, for the site beside them.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { it } from 'node:test';
import { readStored } from '../../dist/lib/src/cli/files.js';
import { VERIFICATION } from '../../dist/lib/src/cli/verify/results.js';
import { commandSuite, folderOf, wcc } from '../support/cli.mjs';
import { titles } from '../support/markup.mjs';
import { visit } from '../support/scene.mjs';
import { ROOT, scriptTag } from '../support/site.mjs';

const SITE = `${ROOT}test/released/site`;
const SHOP = `${ROOT}test/released/shop`;
const stored = (name, version = 1) => `${ROOT}test/released/version-${version}/${name}.json`;
const parsed = (file) => JSON.parse(readFileSync(file, 'utf8'));

commandSuite('files of format version 1', () => {
  it('a manifest still agrees with its site', async () => {
    const { status, stdout } = await wcc(['manifest', SITE, '--check', stored('manifest')]);
    assert.equal(status, 0, stdout);
  });

  it('an audit is still a baseline', async () => {
    assert.match((await wcc(['audit', SITE, '--baseline', stored('audit')])).stdout, /Nothing has changed/);
  });

  it('a record of verify still opens whole', async () => {
    const written = parsed(stored('verification'));
    assert.deepEqual(await readStored(VERIFICATION, stored('verification')), written);
  });

  it('a recorded run still replays', async () => {
    const { json } = await wcc(['replay', stored('recording'), SITE, '--json']);
    assert.deepEqual([json.completed, json.steps.length], [true, 2]);
  });
});

async function approvedBy(t, manifest) {
  return visit(t, {
    '/': readFileSync(`${SHOP}/index.html`, 'utf8').replace('</head>', `${scriptTag('data-approved-only')}$&`),
    '/.well-known/webmcp': readFileSync(manifest, 'utf8'),
  });
}

/** The arguments of the command that an output ends with. */
const commandIn = (output) => /npx wcc (.*)\n$/.exec(output)[1].split(' ');

commandSuite('files of format version 1, with property names that have changed since', () => {
  it('a manifest shows drift, new tools included, and the command that renews it', async (t) => {
    const folder = folderOf(t, { 'webmcp.json': JSON.stringify({ ...parsed(stored('shop-manifest')), name: 'Mine' }) });
    const check = () => wcc(['manifest', SHOP, '--check', `${folder}/webmcp.json`]);
    const { status, stdout } = await check();
    assert.equal(status, 1);
    assert.match(stdout, /added +choose[^]*changed +filter +.*has lost the property zenith/);
    assert.equal((await wcc(commandIn(stdout))).status, 0);
    assert.deepEqual([(await check()).status, parsed(`${folder}/webmcp.json`).name], [0, 'Mine']);
  });

  it('an audit shows the changes, and the command that renews it', async (t) => {
    const baseline = `${folderOf(t, { 'audit.json': readFileSync(stored('shop-audit')) })}/audit.json`;
    const { stdout } = await wcc(['audit', SHOP, '--baseline', baseline]);
    assert.match(stdout, /Since the baseline\n +tool changed +filter on \/\n +tool added +choose/);
    const command = commandIn(stdout);
    assert.deepEqual(command.slice(-2), ['>', baseline]);
    writeFileSync(baseline, (await wcc(command.slice(0, -2))).stdout);
    assert.match((await wcc(['audit', SHOP, '--baseline', baseline])).stdout, /Nothing has changed/);
  });

  it('a recorded run stops, and says how to record it again', async () => {
    const { status, stdout } = await wcc(['replay', stored('shop-recording'), SHOP]);
    assert.equal(status, 1);
    assert.match(stdout, /stopped, tool_changed: filter .*has lost the property/);
    assert.deepEqual(commandIn(stdout), ['mcp', SHOP, '--record', stored('shop-recording')]);
  });

  it('a manifest approves only the names that it has', async (t) => {
    const { agent, logs } = await approvedBy(t, stored('shop-manifest'));
    const { filter, choose, read_page: reader } = await agent.tools();
    assert.deepEqual([filter, choose, reader.name], [undefined, undefined, 'read_page']);
    assert.match(logs.join(), /filter: .*The manifest does not approve it.*run wcc manifest/);
  });
});

commandSuite('files of the release that has format version 2 of recorded runs', () => {
  it('a manifest still agrees with its site, and approves its tools', async (t) => {
    const { status, stdout } = await wcc(['manifest', SHOP, '--check', stored('shop-manifest', 2)]);
    assert.equal(status, 0, stdout);
    const { agent } = await approvedBy(t, stored('shop-manifest', 2));
    assert.deepEqual(titles(await agent.call('filter', { brand: ['Zenith'], max_area: 13 })), [
      'Cobalt Lamp',
      'Olive Lamp',
    ]);
  });

  it('an audit is still a baseline', async () => {
    assert.deepEqual((await wcc(['audit', SHOP, '--baseline', stored('shop-audit', 2), '--json'])).json.changes, []);
  });

  it('a record of verify still opens whole', async () => {
    const file = stored('shop-verification', 2);
    assert.deepEqual(await readStored(VERIFICATION, file), parsed(file));
  });

  it('a recorded run still replays', async () => {
    const { json } = await wcc(['replay', stored('shop-recording', 2), SHOP, '--json']);
    assert.deepEqual([json.completed, titles(json.steps.at(-1).reply)], [true, ['Ivory Lamp', 'Ruby Lamp']]);
  });

  it('a run from the inspector still has its expectations checked', async (t) => {
    const file = stored('shop-errand', 2);
    const { json } = await wcc(['replay', file, SHOP, '--json']);
    assert.deepEqual([json.completed, json.steps.map(({ step }) => step)], [true, parsed(file).steps]);
    const renamed = readFileSync(`${SHOP}/index.html`, 'utf8').replaceAll('Olive', 'Mauve');
    assert.match((await wcc(['replay', file, folderOf(t, { 'index.html': renamed })])).stdout, /expect .*stopped/);
  });
});
