import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { build } from 'esbuild';
import { titles } from '../support/markup.mjs';
import { open } from '../support/scene.mjs';
import { installed, read, run, started } from './support.mjs';

/** Installs the package into the plain example, and uses each of its entries there. */
export async function checkInstalled(t, spec) {
  const folder = installed('plain', spec);
  const imports = ['', '/element', '/server', '/vite', '/storybook'].map(
    (entry) => `await import('wcc-capabilities${entry}');`,
  );
  run(folder, process.execPath, '--input-type=module', '-e', imports.join(''));
  assert.match(run(folder, 'npx', 'wcc', 'audit', '.'), /search +low risk/);
  // A bundler for the browser fails on any import of Node's.
  await build({
    stdin: { contents: "export * from 'wcc-capabilities'; import 'wcc-capabilities/element'", resolveDir: folder },
    bundle: true,
    write: false,
  });
  const dist = join(folder, 'node_modules/wcc-capabilities/dist');
  assert.equal(
    JSON.parse(read(dist, 'integrity.json'))['wcc.js'],
    `sha384-${createHash('sha384').update(read(dist, 'wcc.js')).digest('base64')}`,
  );

  const { agent, page } = await open(t, await started(t, folder));
  assert.deepEqual(titles(await agent.call('search', { query: 'owl' })), ['Barn owl', 'Tawny owl']);
  assert.equal(await page.locator('li:visible').count(), 2);
}
