// An audit must not reassure about what it did not see, nor suggest a hint that it has not tried.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { sleep } from '../support/browser.mjs';
import { commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { cards, searchForm, SIGN_IN } from '../support/markup.mjs';
import { html } from '../support/site.mjs';

const bare = (body) => html(body, { head: '' });
const findingIn = ({ findings }, id) => findings.find((finding) => finding.id === id);
const form = (button, fields = ['email'], action = '/send') =>
  `<form method="post" action="${action}">${fields.map((name) => `<input name="${name}" aria-label="${name}">`).join('')}<button>${button}</button></form>`;

async function baselineOf(t, site) {
  const file = join(folderOf(t), 'audit.json');
  writeFileSync(file, (await wcc(['audit', site.url, '--json'])).stdout);
  return file;
}

commandSuite('a baseline', () => {
  it('says which pages it did not compare', async (t) => {
    const routes = { '/': bare(`<main>${cards()}</main>`), '*': bare('<h1>A product</h1>') };
    const site = await siteOf(t, routes);
    const [baseline, folder] = [await baselineOf(t, site), folderOf(t)];
    routes['/p/3'] = bare(form('Subscribe'));
    const files = ['report.html', 'summary.md'].map((name) => join(folder, name));
    const { stdout } = await wcc([
      'audit',
      site.url,
      '--baseline',
      baseline,
      '--html',
      files[0],
      '--summary',
      files[1],
    ]);
    for (const text of [stdout, ...files.map((file) => readFileSync(file, 'utf8'))]) {
      assert.match(text, /Not compared with the baseline[^]*10 pages of \/p\/\*: \/p\/3, /);
      assert.doesNotMatch(text, /Nothing has changed/);
    }
  });

  it('names a second like form, a new field, a form in a dialog and the form of a new page', async (t) => {
    const home = (links, forms) => bare(`${searchForm('')}<a href="/contact">Contact</a>${links}${forms}`);
    const routes = { '/': home('', form('Subscribe')), '/contact': bare(searchForm('') + form('Write', ['note'])) };
    const site = await siteOf(t, routes);
    const baseline = await baselineOf(t, site);
    const changes = async () => (await wcc(['audit', site.url, '--json', '--baseline', baseline])).json.changes;
    assert.deepEqual(await changes(), []);
    const dialog = `<dialog>${form('Private words', ['phone'], '/call-me')}</dialog>`;
    Object.assign(routes, {
      '/': home('<a href="/jobs">Jobs</a>', form('Subscribe') + form('Win a prize') + dialog),
      '/contact': bare(searchForm('') + form('Write', ['note', 'phone'])),
      '/jobs': bare(searchForm('') + form('Apply', ['name'], '/apply')),
    });
    assert.deepEqual(
      (await changes()).map(({ kind, detail }) => `${kind} ${detail}`),
      [
        'form_added a further form "Win a prize", with the action and fields of another, on /',
        'form_added the form "POST /call-me, in a closed dialog", which is withheld, on /',
        'form_changed the form "Write", which has gained phone, on /contact',
        'form_added the form "Apply", which is withheld, on /jobs',
        'route_added /jobs',
      ],
    );
  });
});

commandSuite('an audit', () => {
  it('sees a form that the page puts off until the browser is idle, and draws by a slow script', async (t) => {
    const late = `onload = () => {
      const end = performance.now() + 700, { port1, port2 } = new MessageChannel();
      (port1.onmessage = () => performance.now() < end && port2.postMessage(0))();
      requestIdleCallback(() => import('/late.js'));
    }`;
    const site = await siteOf(t, {
      '/': bare(`<main>${cards()}</main><script>${late}</script>`),
      '/late.js': async () => (
        await sleep(1200),
        {
          headers: { 'content-type': 'text/javascript' },
          body: `document.body.insertAdjacentHTML('beforeend', '${form('Subscribe')}')`,
        }
      ),
      '*': bare('A product'),
    });
    const { routes } = (await wcc(['audit', site.url, '--json'])).json;
    assert.deepEqual(
      routes[0].forms.map(({ label }) => label),
      ['Subscribe'],
    );
  });

  it('lists forms whose action is no web address', async (t) => {
    const body = form('Go', ['code'], 'javascript:void(0)') + form('Write', ['note'], 'mailto:ada@example.org');
    const { json, stderr } = await wcc(['audit', (await siteOf(t, { '/': bare(body) })).url, '--json']);
    assert.deepEqual(
      json?.routes[0].forms.map(({ action }) => action).sort(),
      ['POST javascript:', 'POST mailto:'],
      stderr,
    );
  });

  it('warns when it could not get past the first page', async (t) => {
    for (const [body, why, isComplete] of [
      ['<button onclick="location = `/shop`">Enter</button>', /has no link that the crawl could follow/, true],
      [`<h1>Sign in</h1>${SIGN_IN}<a href="/privacy">Privacy</a>`, /asks to sign in. Pass --storage-state/, false],
    ]) {
      const { json, stderr } = await wcc([
        'audit',
        (await siteOf(t, { '/': bare(body), '/privacy': bare('<p>Privacy</p>') })).url,
        '--json',
      ]);
      assert.match(stderr, new RegExp(`Not checked: What lies behind the first page, which ${why.source}`));
      assert.deepEqual([json.coverage.gaps[0].reason, json.coverage.isComplete], ['first-page', isComplete]);
    }
  });

  it('fails a link that adds to a basket, says "would get" with no script, and skips its last report', async (t) => {
    const links = ['/cart/add?id=1', '/add?product=7', '/posts/new?board=2', '/admin/book/add/'];
    const folder = folderOf(t, {
      'index.html': bare(links.map((href) => `<a href="${href}">Go</a>`).join('') + '<a href="a.html">A</a>'),
      'a.html': bare('<img src="logo@2x.png" alt=""><a href="/logo@2x/delete">mailto:a@b</a>'),
    });
    const { stdout } = await wcc(['audit', folder, '--html', join(folder, 'audit.html')]);
    assert.match(stdout, /With the script tag, agents would get[^]*mailto:a@b[^]*\/logo@2x\/delete/);
    const { json } = await wcc(['audit', folder, '--json']);
    assert.deepEqual(
      [
        json.routes.map(({ route }) => route),
        findingIn(json, 'links-only-read').evidence.map((line) => line.split(' ')[3]),
      ],
      [
        ['/', '/a.html'],
        ['/cart/add', '/add', '/logo@2x/delete'],
      ],
    );
  });

  it('suggests hints that clear a finding on every page, and none that does more on another', async (t) => {
    const guides = (ids) => ids.map((id) => `<li><a class="act" href="/guides/${id}/remove">Remove</a>`).join('');
    const menu = '<nav><a href="/a">A</a> <a href="/b">B</a></nav>';
    const site = await siteOf(t, {
      '/': bare(`${menu}<ul>${guides([1, 2])}</ul>`),
      '/a': bare(`${menu}<ul><li><a class="act" href="/account/delete">Remove</a>${guides([3])}</ul>`),
      // The selector for the first of these has the second too.
      '/b': bare(`${menu}<a href="/notes/1/delete">Delete</a> <a href="/notes/1/pictures/2/delete">Delete</a>`),
    });
    const { fixPrompt } = findingIn((await wcc(['audit', site.url, '--json'])).json, 'links-only-read');
    const hintsFor = (path) => new RegExp(`${path} .*((\\n  <.*)*)`).exec(fixPrompt)[1].trim();
    assert.equal(
      hintsFor('/guides/1/remove'),
      `<wcc-hint as="safe" for="a[href^='/guides/'][href$='/remove']" label="Remove" paths="/ /a"></wcc-hint>`,
    );
    assert.equal(hintsFor('/notes/1/delete'), '');

    const folder = folderOf(t, {
      'hints.html': `<wcc-capabilities>${hintsFor('/guides/1/remove')}</wcc-capabilities>`,
    });
    const { json } = await wcc(['audit', site.url, '--json', '--markup', join(folder, 'hints.html')]);
    assert.deepEqual(
      findingIn(json, 'links-only-read').evidence.map((line) => line.split(' ')[3]),
      ['/account/delete', '/notes/1/delete', '/notes/1/pictures/2/delete'],
    );
    assert.deepEqual(
      site.lines().filter((line) => /delete/.test(line) || !line.startsWith('GET')),
      [],
    );
  });

  it('names the action in each hint, wherever the address has it', async (t) => {
    const links = ['/orders/1/remove/7', '/do?action=archive&id=4', '/cart/add?id=1'];
    const site = await siteOf(t, { '/': bare(links.map((href) => `<a href="${href}">Lamp</a> `).join('')) });
    const { fixPrompt } = findingIn((await wcc(['audit', site.url, '--json'])).json, 'links-only-read');
    assert.deepEqual(fixPrompt.match(/(?<= for=").*?(?=")/g), [
      "a[href^='/orders/'][href*='/remove/']",
      "a[href^='/do?']:is([href$='action=archive'],[href*='action=archive&amp;'])",
      "a[href^='/cart/add?']",
    ]);
  });

  it("writes SARIF for a live site with all that GitHub's code scanning requires", async (t) => {
    const site = await siteOf(t, {
      '/': bare('<a href="/a:b/">On</a>'),
      '/a:b/': bare('<a href="/1/delete">X</a><a href="/1/remove">Y</a>'),
    });
    const file = join(folderOf(t), 'audit.sarif');
    await wcc(['audit', site.url, '--sarif', file]);
    const [{ tool, results }] = JSON.parse(readFileSync(file)).runs;
    for (const { shortDescription, fullDescription, help } of tool.driver.rules)
      assert.ok([shortDescription, fullDescription, help].every(({ text }) => text && text.length <= 1000));
    const places = results.map(({ locations: [{ physicalLocation }] }) => physicalLocation);
    assert.deepEqual(
      [...new Set(places.map(({ artifactLocation }) => artifactLocation.uri))],
      ['127.0.0.1/index.html', '127.0.0.1/a%3Ab/index.html'],
    );
    for (const { region } of places)
      assert.deepEqual(Object.keys(region), ['startLine', 'startColumn', 'endLine', 'endColumn']);
    const hashes = new Set(results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash));
    assert.deepEqual([hashes.size, hashes.has(undefined)], [results.length, false]);
  });

  it('names the cause for a file in windows-1252, and prints no password of a mistyped command', async (t) => {
    const folder = folderOf(t, {
      'index.html': bare('<p>Home</p>'),
      'hints.txt': Buffer.from('<wcc-capabilities exclude=".café"></wcc-capabilities>', 'latin1'),
      'run.json': Buffer.from('{"formatVersion":1,"sites":[],"steps":[],"note":"café"}', 'latin1'),
    });
    for (const args of [
      ['audit', folder, '--markup', join(folder, 'hints.txt')],
      ['replay', join(folder, 'run.json')],
    ]) {
      const { status, stderr } = await wcc(args);
      assert.deepEqual([status, /is not UTF-8.*Save it as UTF-8/.test(stderr)], [2, true], stderr);
    }
    for (const args of [['ann:s3/cret@shop.test'], ['audit', 'htps://ann:s3/cret@shop.test']])
      assert.doesNotMatch((await wcc(args, {})).stderr, /cret/);
  });
});
