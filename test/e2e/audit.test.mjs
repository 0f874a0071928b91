import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { cards, searchForm, SIGN_IN } from '../support/markup.mjs';
import { open } from '../support/scene.mjs';
import { html, redirect, resultsPage } from '../support/site.mjs';
import { trialToken } from '../support/trial-token.mjs';

const bare = (body, options) => html(body, { head: '', ...options });
const failures = ({ findings }) =>
  Object.fromEntries(findings.filter(({ status }) => status === 'fail').map(({ id, evidence }) => [id, evidence]));

commandSuite('wcc audit', () => {
  it('crawls safe links and the sitemap, groups routes, and sends nothing but GET', async (t) => {
    const links =
      '<a href="/logout">Log out</a> <a href="/private/a">Private</a> <a href="/broken">Broken</a> <a href="/cart?add-to-cart=7">Want</a>';
    const noisy = `<script>fetch('/track', { method: 'POST' }).catch(() => {}); onpagehide = () => navigator.sendBeacon('/track')</script>`;
    const site = await siteOf(t, {
      '/': bare(`<nav>${links}</nav>${searchForm()}<main>${cards()}</main><button>Chat</button>${SIGN_IN}${noisy}`),
      '/robots.txt': '\ufeffUser-agent: *\r\nDisallow: /private\r\n',
      '/sitemap.xml': ({ headers }) =>
        `<urlset>${['/hidden?a=1&amp;b=2', '/posts/3/delete'].map((path) => `<url><loc>http://${headers.host}${path}</loc></url>`).join('')}</urlset>`,
      '/search': (request) => resultsPage(request, { head: '' }),
      '/broken': { status: 500 },
      '*': bare('<h1>Page</h1>'),
    });
    const { status, json } = await wcc(['audit', site.url, '--json']);
    assert.equal(status, 0);
    assert.deepEqual(
      json.routes.map(({ route, pages }) => [route, pages.length]),
      [
        ['/', 1],
        ['/search', 1],
        ['/p/*', 2],
        ['/hidden', 1],
      ],
    );
    assert.deepEqual(
      site.lines().filter((line) => !line.startsWith('GET') || /logout|private|cart|delete/.test(line)),
      [],
    );
    assert.deepEqual(Object.keys(failures(json)), [
      'script-installed',
      'links-only-read',
      'manifest-published',
      'pages-load',
    ]);
    // 4 menu links, the box and its button, 12 results, one button, and the sign-in form's 3 controls.
    const { census } = json.routes[0];
    assert.equal(
      census.reduce((sum, { count }) => sum + count, 0),
      22,
    );
    assert.ok(census.every(({ tool, reason }) => tool ?? reason));
    assert.equal(census.find(({ tool }) => tool === 'open_result').count, 12);
  });

  it('finds what an owner should fix, and fails on a MUST', async (t) => {
    const token = trialToken({ expiry: Math.round(Date.now() / 1000) + 86_400 });
    const site = await siteOf(
      t,
      {
        '/': html(`<form action="/search"><input type="search" name="q"></form>${SIGN_IN.replace('<form', '<form toolname="log_in" tooldescription="Log in"')}<script>
          document.modelContext.registerTool({ name: 'delete_all', description: 'Delete all', execute() {} });
          for (let id = 0; id < 20; id++) document.modelContext.registerTool({ name: 'get_' + id, description: 'Get', execute() {} });</script>`),
        '/search': html('<canvas></canvas>'),
      },
      { 'origin-trial': token },
    );
    const { status, json } = await wcc(['audit', site.url, '--json']);
    const found = failures(json);
    assert.equal(status, 1);
    assert.deepEqual(Object.keys(found), [
      'other-tools-keep-secrets',
      'other-tools-declare-writes',
      'trial-token-lasts',
      'search-labelled',
      'results-readable',
      'few-tools',
      'manifest-published',
    ]);
    assert.deepEqual(found['other-tools-declare-writes'].toSorted(), [
      'The tool delete_all (on /)',
      'The tool log_in (on /)',
    ]);
    assert.deepEqual(json.scorecard.MUST, { passed: 4, failed: 2 });
  });

  it('audits a folder, and shows what changed since a baseline', async (t) => {
    const folder = folderOf(t, { 'site/index.html': bare('<p>Home</p>') });
    const [site, baseline] = [join(folder, 'site'), join(folder, 'audit.json')];
    // As a Windows shell saves it.
    writeFileSync(baseline, `\ufeff${(await wcc(['audit', site, '--json'])).stdout}`, 'utf16le');
    writeFileSync(join(site, 'index.html'), bare('<form><input type="search" name="q"></form>'));
    const { status, stdout } = await wcc(['audit', site, '--baseline', baseline, '--fail-on', 'SHOULD']);
    assert.equal(status, 1);
    assert.match(stdout, /now failing +search-labelled[^]*tool added +search on \//);
  });

  it('audits signed-in pages with --storage-state, up to --max-pages', async (t) => {
    const site = await siteOf(t, {
      '*': ({ headers, path }) => (headers.cookie ? bare(`${searchForm('')}<a href="${path}x">On</a>`) : redirect('/')),
    });
    const cookies = [
      {
        name: 'session',
        value: '1',
        domain: '127.0.0.1',
        path: '/',
        expires: -1,
        httpOnly: true,
        secure: false,
        sameSite: 'Lax',
      },
    ];
    const state = join(folderOf(t, { 'state.json': JSON.stringify({ cookies, origins: [] }) }), 'state.json');
    const { json } = await wcc(['audit', site.url, '--json', '--storage-state', state, '--max-pages', '2']);
    assert.deepEqual([json.routes.length, json.stoppedBy, json.routes[0].tools[0].name], [2, 'max-pages', 'search']);
  });

  it("keeps the site's text as text, and gives the HTML report tools of its own", async (t) => {
    const hostile = '&lt;/script>&lt;img src=x onerror=alert(1)>\u001b[2J\u009b';
    const site = await siteOf(t, {
      '/': bare(`<form method="post"><button>${hostile}</button></form><a href="/x/1/delete">${hostile}</a>`, {
        title: hostile,
      }),
    });
    const file = join(folderOf(t), 'new/report.html');
    const { stdout } = await wcc(['audit', site.url, '--html', file]);
    assert.ok(stdout.includes('</script>') && !stdout.includes('\u001b') && !stdout.includes('\u009b'));
    assert.doesNotMatch(readFileSync(file, 'utf8'), /(src|href)="(?!data:|#)[^"]*"[ >]/);

    const { page, agent, logs } = await open(t, pathToFileURL(file).href);
    assert.deepEqual([await page.locator('img').count(), await page.locator('.withheld rect').count()], [1, 2]);
    assert.equal((await agent.tools('get_fix_prompts')).get_worksheet.annotations.readOnlyHint, true);
    assert.equal((await agent.send('get_audit_summary')).data.items[1].id, 'links-only-read');
    assert.match(
      (await agent.send('get_fix_prompt', { id: 'links-only-read' })).data.items[0].fixPrompt,
      /submits by POST/,
    );
    assert.equal((await agent.send('get_fix_prompt', { id: 'links' })).error.allowed[0], 'links-only-read');
    assert.equal((await agent.send('get_worksheet', { route: '/' })).data.items.length, 2);
    const first = await agent.send('get_fix_prompts', { maxChars: 500 });
    assert.ok(JSON.stringify(first).length <= 500 && first.nextOffset === 1);
    assert.deepEqual(logs, []);
  });
});

commandSuite('the command line', () => {
  it('has help with examples for every command', async () => {
    for (const command of ['audit', 'manifest', 'verify', 'mcp', 'replay', 'copy', 'doctor']) {
      assert.match((await wcc([command, '--help'])).stdout, new RegExp(`Examples:\n  wcc ${command}`));
    }
  });

  it('checks the machine', async () => {
    const { status, json } = await wcc(['doctor', '--json']);
    assert.deepEqual(
      [status, json.checks.map(({ name, ok }) => ok && name)],
      [0, ['Node', 'Browser', 'Native WebMCP']],
    );
    assert.match(
      json.checks[1].detail,
      process.getuid?.() === 0 ? /without its sandbox, because the user is root/ : /sandbox/,
    );
  });

  it('says in one line why it could not run', async (t) => {
    const gone = await siteOf(t, {});
    await gone.close();
    for (const [args, cause, env] of [
      [['audit', gone.url], /Cannot open .*CONNECTION_REFUSED/],
      [['audit', 'no/such/folder'], /neither an http\(s\) URL nor a folder/],
      [['audit', folderOf(t)], /holds no HTML page/],
      [['audit', gone.url, '--jsno'], /unknown option '--jsno' \(Did you mean --json\?\)/],
      [['audit', gone.url, '--max-pages', 'many'], /whole number/],
      [['doctor'], /CHROME_PATH is \/none/, { CHROME_PATH: '/none' }],
    ]) {
      const { status, stdout, stderr } = await wcc(args, { env });
      assert.deepEqual([status, stdout, stderr.trim().split('\n').length], [2, '', 1], stderr);
      assert.match(stderr, cause);
    }
  });
});
