// What keeps the source easy to add to.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { Linter } from 'eslint';
import { noCycle } from '../../scripts/no-cycle.mjs';
import { BUILT_IN } from '../../dist/lib/src/tools/built-in.js';
import { VERSION } from '../../dist/lib/src/model/version.js';
import { folderOf } from '../support/cli.mjs';
import { ROOT } from '../support/site.mjs';

const sourcesIn = (...folders) =>
  folders.flatMap((folder) =>
    readdirSync(ROOT + folder, { recursive: true })
      .filter((file) => /(?<!\.test)\.ts$/.test(file))
      .map((file) => readFileSync(join(ROOT, folder, file), 'utf8')),
  );

it('no two rules or clues share an id', () => {
  const ids = sourcesIn('src/detect', 'src/safety', 'src/offer', 'src/act/gate').flatMap(
    (text) => text.match(/\bid: '[^']+'/g) ?? [],
  );
  assert.ok(ids.length > 100, String(ids.length));
  assert.deepEqual(
    ids.filter((id, index) => ids.indexOf(id) !== index),
    [],
  );
});

it('the inspector, the census and the command line name no tool', () => {
  const names = BUILT_IN.map(({ name }) => name).filter((name) => name.includes('_'));
  const quoted = new RegExp(`'(${names.join('|')})'`, 'g');
  assert.deepEqual(
    sourcesIn('src/inspect', 'src/cli', 'components').flatMap((text) => text.match(quoted) ?? []),
    [],
  );
});

it('the code and the changelog know the version of the package', () => {
  assert.equal(VERSION, JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8')).version);
  assert.equal(/^## (.*)/m.exec(readFileSync(`${ROOT}CHANGELOG.md`, 'utf8'))[1], VERSION);
});

it('the linter finds an import cycle, also one of types', (t) => {
  const cwd = folderOf(t, {
    'a.ts': "import './b.js';",
    'b.ts': "import type { A } from './a.js';",
    'c.ts': "import './a.js';",
  });
  const config = { files: ['*.ts'], plugins: { own: { rules: { noCycle } } }, rules: { 'own/noCycle': 2 } };
  const faultsIn = (file) => new Linter({ cwd }).verify('', config, join(cwd, file)).map(({ message }) => message);
  assert.deepEqual(faultsIn('a.ts'), ['Import cycle: a.ts → b.ts → a.ts']);
  assert.deepEqual(faultsIn('c.ts'), []);
});
