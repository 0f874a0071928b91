// The ways to install, with the manual's own snippets.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { unzipSync } from 'fflate';
import { build } from 'vite';
import { wcc as plugin } from 'wcc-capabilities/vite';
import { matchesPath } from '../../dist/lib/src/model/paths.js';
import { folderOf, siteOf, wcc } from '../support/cli.mjs';
import { snippetOf } from '../support/manual.mjs';
import { searchForm } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html, ROOT } from '../support/site.mjs';

const hashOf = (text) => createHash('sha256').update(text).digest('base64url');

suite('wcc copy', () => {
  it("keeps the last release's chunks and what is not ours, and prints the tag", async (t) => {
    const record = {
      formatVersion: 1,
      current: { 'wcc-last.js': hashOf('last') },
      previous: { 'wcc-old.js': hashOf('old'), 'wcc-edited.js': hashOf('old') },
    };
    const files = {
      'wcc-last.js': 'last',
      'wcc-old.js': 'old',
      'wcc-edited.js': 'mine',
      'wcc-mine.js': 'mine',
      '.wcc-copy.json': JSON.stringify(record),
    };
    const folder = join(
      folderOf(t, Object.fromEntries(Object.entries(files).map(([name, text]) => [`public/js/wcc/${name}`, text]))),
      'public/js/wcc',
    );
    for (let times = 0; times < 2; times++)
      assert.equal((await wcc(['copy', folder])).stdout, '<script defer src="/js/wcc/wcc.js"></script>\n');
    assert.deepEqual(
      Object.keys(files).filter((file) => !existsSync(join(folder, file))),
      ['wcc-old.js'],
    );
    const copied = readdirSync(folder)
      .filter((file) => file.endsWith('.js'))
      .map((file) => readFileSync(join(folder, file), 'utf8'))
      .join();
    // Django's hashed storage fails on a file that names another which is not there.
    assert.deepEqual(
      copied.match(/wcc-[\w-]+-[\w-]{8}\.js|sourceMappingURL/g).filter((file) => !existsSync(join(folder, file))),
      [],
    );

    writeFileSync(join(folder, 'wcc.js'), 'mine');
    assert.deepEqual([(await wcc(['copy', folder])).status, readFileSync(join(folder, 'wcc.js'), 'utf8')], [2, 'mine']);
  });

  it('finds the root of a hand-written site, says what it took for it, and can be told', async (t) => {
    const folder = folderOf(t, { 'site/index.html': '', 'app/package.json': '{}', 'app/index.html': '' });
    const copy = (path, ...flags) => wcc(['copy', join(folder, path), ...flags]);
    for (const [path, flags, src] of [
      ['site/wcc', [], '/wcc/wcc.js'],
      ['site/static/wcc', [], '/static/wcc/wcc.js'],
      ['app/public/wcc', [], '/wcc/wcc.js'],
      ['site/wcc', ['--root', folder], '/site/wcc/wcc.js'],
    ]) {
      const { stdout, stderr } = await copy(path, ...flags);
      assert.deepEqual([/src="(.*)"/.exec(stdout)[1], /if your site serves/.test(stderr)], [src, flags.length === 0]);
    }
    assert.match((await copy('app/wcc', '--root', join(folder, 'site'))).stderr, /is not inside/);
  });
});

suite("the manual's snippets", () => {
  it("loads from a tag manager's", async (t) => {
    const { agent } = await visit(t, {
      '/': html('<p>Open</p><p class="comments">Spam</p>', { head: snippetOf('platforms', 'A tag manager', 'html') }),
    });
    assert.equal((await agent.call('read_page')).text, 'Open');
  });

  it('loads from another origin, with its hash', async (t) => {
    const cdn = await siteOf(t, {});
    const hash = JSON.parse(readFileSync(`${ROOT}dist/integrity.json`))['wcc.js'];
    const head = snippetOf('platforms', 'A CDN', 'html')
      .replace(/https:.*\/wcc\.js/, `${cdn.url}/wcc/wcc.js`)
      .replace('sha384-HASH', hash);
    const { agent } = await visit(t, { '/': html('<p>Open</p>', { head }) });
    assert.equal((await agent.call('read_page')).text, 'Open');
  });

  it("excludes a Shopify store's account in any language", () => {
    const patterns = /exclude-paths="(.*?)"/.exec(snippetOf('platforms', 'Shopify', 'liquid'))[1].split(' ');
    const paths = ['/account', '/fr/account', '/en-ca/account/orders/7', '/fr/cart', '/fr/products/lamp', '/'];
    assert.deepEqual(
      paths.filter((path) => !patterns.some((pattern) => matchesPath(pattern, path))),
      ['/fr/products/lamp', '/'],
    );
  });

  it('builds with Vite for a CDN, and crawls that build', async (t) => {
    const root = folderOf(t, {
      'index.html':
        '<!doctype html><html><head></head><body><main></main><script type="module" src="/main.js"></script></body></html>',
      'learned.json': JSON.stringify({
        formatVersion: 1,
        entries: [],
        listings: [{ name: 'find_wares', address: '/', properties: [] }],
      }),
      'main.js': `document.querySelector('main').innerHTML = ${JSON.stringify(searchForm(''))}`,
    });
    await build({
      root,
      base: 'https://cdn.invalid/v1/',
      logLevel: 'silent',
      plugins: [plugin({ learned: 'learned.json', hints: [{ as: 'content', for: 'main[id="a"],main' }] })],
    });
    const page = readFileSync(join(root, 'dist/index.html'), 'utf8');
    assert.match(
      page,
      /src="https:\/\/cdn.invalid\/v1\/wcc\/wcc.js" crossorigin data-learned="[^"]*v1\/wcc\/learned.json" data-manifest="\/.well-known\/webmcp"/,
    );
    assert.match(page, /<wcc-hint as="content" for="main\[id=&quot;a&quot;\],main">/);
    assert.match(
      readFileSync(join(root, 'dist/.well-known/webmcp'), 'utf8'),
      /"name": "find_wares"[^]*"name": "search"/,
    );
  });
});

it('the WordPress zip has the plugin and every chunk, in one folder', () => {
  const files = Object.keys(unzipSync(readFileSync(`${ROOT}dist/wcc-capabilities-wordpress.zip`)));
  const chunks = readdirSync(`${ROOT}dist`).filter((file) => /^wcc(-.*)?\.js$/.test(file));
  const wanted = ['wcc-capabilities.php', 'uninstall.php', 'readme.txt', ...chunks.map((file) => `assets/${file}`)];
  assert.deepEqual(
    wanted.filter((file) => !files.includes(`wcc-capabilities/${file}`)),
    [],
  );
});
