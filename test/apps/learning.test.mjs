// `wcc learn` on each real application: it stores nothing, ends in time, and gives the same file twice.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { it } from 'node:test';
import { launch } from '../support/browser.mjs';
import { folderOf, wcc } from '../support/cli.mjs';
import { signIn, startApp } from './support/apps.mjs';

const MOST_MS = 300_000;
/** Prints every row of each SQLite file that it is given. */
const DUMP = `import sqlite3, sys
for file in sys.argv[1:]: print(*sqlite3.connect(f'file:{file}?mode=ro', uri=True).iterdump())`;

const output = (folder, command, ...args) =>
  execFileSync(command, args, { cwd: folder, encoding: 'utf8', maxBuffer: 1e9 });
const sqlite =
  (file) =>
  ({ folder }) =>
    output(folder, 'python3', '-c', DUMP, file);
const files =
  (...names) =>
  ({ folder }) =>
    output(folder, 'find', ...names, '-type', 'f', '-exec', 'md5sum', '{}', '+');

/** The others serve only files. */
const APPS = {
  calibre: { stored: sqlite('Library/metadata.db'), tool: 'find_book' },
  datatables: {},
  django: { start: '/admin/shop/product/', isSignedIn: true, stored: sqlite('db.sqlite3') },
  gitea: { start: '/harbour/tidewatch', stored: sqlite('data/gitea.db'), tool: 'find_issues' },
  instantsearch: {},
  mkdocs: {},
  mlflow: { stored: sqlite('mlflow.db') },
  sphinx: { start: '/index.html' },
  starlight: {},
  streamlit: { stored: files('store.json', 'writes.log') },
  verdaccio: { stored: files('storage') },
  wagtail: { start: '/admin/', isSignedIn: true, stored: sqlite('site/db.sqlite3'), tool: 'find_suppliers' },
  wordpress: {
    start: '/wp-admin/edit.php',
    isSignedIn: true,
    stored: (app) =>
      ['posts', 'postmeta', 'comments', 'terms', 'users'].map((table) => app.sql(`select * from wp_${table}`)).join(),
  },
};

for (const [name, { start = '/', isSignedIn, stored = () => '', tool }] of Object.entries(APPS))
  it(`learns ${name}`, async (t) => {
    const app = await startApp(name);
    t.after(app.stop);
    const state = join(folderOf(t), 'state.json');
    if (isSignedIn) {
      const browser = await launch();
      const context = await browser.newContext();
      await signIn(context, app);
      await context.storageState({ path: state });
      await browser.close();
    }
    const before = stored(app);
    const learn = async () => {
      const began = Date.now();
      const { status, stderr, json } = await wcc([
        'learn',
        app.url + start,
        '--ignore-robots',
        ...(isSignedIn ? ['--storage-state', state] : []),
      ]);
      assert.equal(status, 0, stderr);
      t.diagnostic(
        `${Math.round((Date.now() - began) / 1000)} s, ${json.entries.length} entries, ${json.listings.map((each) => each.name)}`,
      );
      assert.ok(Date.now() - began < MOST_MS);
      assert.ok(stored(app) === before, 'The stored data has changed');
      return json;
    };
    const learned = await learn();
    if (tool) assert.ok(learned.listings.some((each) => each.name === tool));
    assert.deepEqual(await learn(), learned);
  });
