// What users stored with a release still opens. The files were written by that release, for the site beside them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { readStored } from '../../dist/lib/src/cli/files.js';
import { VERIFICATION } from '../../dist/lib/src/cli/verify/results.js';
import { commandSuite, wcc } from '../support/cli.mjs';
import { ROOT } from '../support/site.mjs';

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
