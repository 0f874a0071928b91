import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { wcc } from '../support/cli.mjs';
import { titles } from '../support/markup.mjs';
import { open } from '../support/scene.mjs';
import { ROOT } from '../support/site.mjs';
import { checkInstalled } from './installed.mjs';
import { installed, read, run, started, TARBALL } from './support.mjs';

it('passes publint and are-the-types-wrong, and ships no tests', () => {
  run(ROOT, 'npx', '--yes', 'publint', '--strict', TARBALL);
  run(ROOT, 'npx', '--yes', '@arethetypeswrong/cli', '--profile', 'esm-only', TARBALL);
  assert.doesNotMatch(run(ROOT, 'tar', 'tf', TARBALL), /\.test\./);
});

it('works when it is installed from npm pack', (t) => checkInstalled(t, TARBALL));

it("Vue: the Vite plugin, beside the page's own tool, with a manifest that catches a change", async (t) => {
  const folder = installed('vue');
  const { agent, page } = await open(t, await started(t, folder));
  assert.deepEqual(titles(await agent.call('filter', { season: 'Autumn' })), ['Broad bean', 'Garlic']);
  assert.equal(await page.locator('tbody tr').count(), 2);
  assert.deepEqual(await agent.send('count_seeds'), { count: 2 });

  run(folder, 'npm', 'run', 'build');
  const [dist, approved] = [join(folder, 'dist'), join(folder, 'webmcp.json')];
  writeFileSync(approved, read(dist, '.well-known/webmcp'));
  assert.deepEqual(
    (await wcc(['verify', dist, '--json'])).json.results.filter(({ status }) => status !== 'passed'),
    [],
  );
  writeFileSync(
    join(folder, 'App.vue'),
    read(folder, 'App.vue').replace(
      '<table>',
      '<select aria-label="Sort by"><option>Name</option><option>Season</option></select><table>',
    ),
  );
  run(folder, 'npm', 'run', 'build');
  assert.match((await wcc(['manifest', dist, '--check', approved])).stdout, /changed +filter +has a new property sort/);
});
