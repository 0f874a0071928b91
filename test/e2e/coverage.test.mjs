// What a crawl says about what it did not see.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { hasChecked } from '../../dist/lib/src/cli/crawl/coverage.js';
import { Frontier } from '../../dist/lib/src/cli/crawl/frontier.js';
import { parseSitemap } from '../../dist/lib/src/cli/crawl/sitemap.js';
import { commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { connect } from '../support/mcp.mjs';
import { cards, searchForm } from '../support/markup.mjs';
import { certificateIn, html, listen, redirect } from '../support/site.mjs';

const bare = (body) => html(body, { head: '' });
const routesOf = ({ json }) => json.routes.map(({ route }) => route).sort();
const urlset = (addresses) =>
  `<urlset>${addresses.map((address) => `<url><loc>${address}</loc></url>`).join('')}</urlset>`;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** A name with no digit in it, which nothing marks as an id. */
const word = (index) => index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

commandSuite('a crawl that is cut short', () => {
  it('waits as Retry-After asks, and writes over no manifest when it cannot, or when the file is broken', async (t) => {
    const asked = [];
    const routes = {
      '/': bare('<a href="/find">Find</a>'),
      '/find': () =>
        asked.push(Date.now()) > 1 ? bare(searchForm('')) : { status: 429, headers: { 'retry-after': '2' } },
    };
    const site = await siteOf(t, routes);
    const file = join(folderOf(t), 'webmcp.json');
    assert.equal((await wcc(['manifest', site.url, '--out', file])).status, 0);
    const text = readFileSync(file, 'utf8');
    assert.ok(text.includes('"search"') && asked[1] - asked[0] >= 2000);

    routes['/find'] = { status: 429, headers: { 'retry-after': '3600' } };
    const turnedAway = await wcc(['manifest', site.url, '--out', file]);
    assert.deepEqual([turnedAway.status, readFileSync(file, 'utf8')], [2, text]);
    assert.match(turnedAway.stderr, /Not checked: \/find: the server asked the crawl to wait/);
    const { status, json } = await wcc(['manifest', site.url, '--check', file, '--json']);
    assert.deepEqual([status, json.drift, json.unchecked.includes('search')], [2, [], true]);

    writeFileSync(file, '{ "name": "Ours", "tools": [], }');
    const broken = await wcc(['manifest', site.url, '--out', file]);
    assert.deepEqual([broken.status, readFileSync(file, 'utf8')], [2, '{ "name": "Ours", "tools": [], }']);
  });

  it('names each new form against an HTML baseline, and calls nothing fixed or removed that it did not see', async (t) => {
    const routes = {
      '/': bare('<a href="/p/1">One</a> <a href="/p/2">Two</a> <a href="/contact">Contact</a>'),
      '/contact': bare('<a href="/posts/3/delete">Drop</a>'),
      '/p/1': bare('<p>One</p>'),
      '/p/2': bare('<p>Two</p>'),
    };
    const site = await siteOf(t, routes);
    const baseline = join(folderOf(t), 'audit.html');
    await wcc(['audit', site.url, '--html', baseline]);
    const changes = async (...flags) =>
      (await wcc(['audit', site.url, '--json', '--baseline', baseline, ...flags])).json.changes.map(
        ({ kind, detail }) => `${kind} ${detail}`,
      );
    assert.deepEqual(await changes('--max-pages', '1'), [
      'not_checked links-only-read: No GET link writes',
      'not_checked /p/*',
      'not_checked /contact',
    ]);

    routes['/contact'] = routes['/contact'].replace(
      '</body>',
      '<form method="post"><textarea name="m"></textarea><button>Send</button></form>',
    );
    routes['/'] = routes['/'].replace(
      '</body>',
      '<form toolname="find_shop" tooldescription="Find a shop"><input name="town"></form>',
    );
    routes['/p/2'] = bare(`<p>Two</p>${searchForm('')}`);
    assert.deepEqual(await changes(), [
      'tool_added find_shop on /',
      'tool_added search on /p/*',
      'form_added the form "Send", which is withheld, on /contact',
    ]);
  });
});

it('speaks for no route outside its folder, or behind a page that has closed', () => {
  const coverage = {
    isComplete: true,
    scope: '/',
    seen: ['/'],
    gaps: [{ reason: 'error', isPartial: false, route: '/shop' }],
  };
  assert.deepEqual(
    [
      hasChecked(coverage, '/p/*'),
      hasChecked(coverage, '/p/*', ['/shop']),
      hasChecked(coverage, '/shop'),
      hasChecked({ ...coverage, scope: '/docs/', seen: ['/docs'] }, '/*'),
    ],
    [true, false, false, false],
  );
});

commandSuite('what a crawl finds', () => {
  it('remembers that it is signed in, on a page that does not show it', async (t) => {
    const site = await siteOf(t, {
      '/': bare('<a href="/logout">Sign out</a> <a href="/part">Rows</a>'),
      '/part': bare('<a href="/pages/7/draft/">Lamp</a> <a href="/about">About</a>'),
      '*': bare('<p>Some text.</p>'),
    });
    assert.deepEqual(routesOf(await wcc(['audit', site.url, '--json'])), ['/', '/about', '/part']);
    assert.ok(!site.lines().includes('GET /pages/7/draft/'));
  });

  it('reads a dozen sitemaps, zipped and plain ones too, and stays in its folder', async (t) => {
    const listed = ({ path, headers: { host } }) => {
      const number = Number(/\d+/.exec(path));
      const pages =
        number < 10 ? times(500, (id) => `/docs/items/${word(number * 500 + id)}`) : [`/docs/${word(number)}`, '/shop'];
      const addresses = pages.map((page) => `http://${host}${page}`);
      return {
        body:
          number === 10
            ? gzipSync(urlset(addresses))
            : number === 11
              ? `\ufeff${addresses.join('\r\n')}`
              : urlset(addresses),
      };
    };
    const site = await siteOf(t, {
      '/sitemap.xml': ({ headers }) =>
        `<sitemapindex>${times(12, (id) => `<sitemap><loc>http://${headers.host}/map/${id}</loc></sitemap>`).join('')}</sitemapindex>`,
      '*': (request) =>
        request.path.startsWith('/map/')
          ? listed(request)
          : bare('<a href="/blog">Blog</a><a href="/docs/items/q/">A</a><a href="/docs/items/r/">B</a>'),
      // These links lead to addresses that are already waiting.
      '/docs/items/q/': redirect('/docs/items/q'),
      '/docs/items/r/': redirect('/docs/items/r'),
    });
    const audit = await wcc(['audit', `${site.url}/docs/`, '--json']);
    assert.deepEqual(
      [routesOf(audit), audit.json.coverage.isComplete],
      [['/docs', '/docs/a', '/docs/b', '/docs/items/*'], true],
    );
    assert.deepEqual(
      site.lines().filter((line) => /blog|shop/.test(line)),
      [],
    );
  });

  it('finds the few routes among many like addresses', () => {
    const frontier = new Frontier();
    const paths = times(2000, (id) => [
      `/the-${word(id)}-lamp`,
      `/shop/${word(id)}/reviews`,
      `/blog/2026/${word(id)}`,
    ]).flat();
    frontier.add({ url: new URL('https://shop.test/about-us'), kind: 'link' });
    frontier.addListed(
      [...paths, '/help/returns'].map((path) => `https://shop.test${path}`),
      () => true,
    );
    assert.deepEqual([...frontier.left.keys()].sort(), [
      '/*',
      '/about-us',
      '/blog/*/*',
      '/help/returns',
      '/shop/*/reviews',
    ]);
  });

  it("stops reading a sitemap at the protocol's limits", async () => {
    const zipped = gzipSync(`<urlset>${' '.repeat(60 * 2 ** 20)}`);
    assert.match((await parseSitemap(Readable.from([zipped]))).fault, /over the limit of 50 MB/);
    function* endless() {
      for (;;) yield Buffer.from('https://shop.test/a\n'.repeat(1000));
    }
    assert.match((await parseSitemap(Readable.from(endless()))).fault, /50,000 addresses/);
  });

  it('obeys robots.txt after five redirects and in escapes, and crawls nothing if it answers 503', async (t) => {
    const hops = Object.fromEntries(times(5, (id) => [id ? `/r${id}` : '/robots.txt', redirect(`/r${id + 1}`)]));
    const routes = {
      ...hops,
      '/r5': 'User-agent: *\nDisallow: /private\nDisallow: /%73ecret',
      '/': bare('<a href="/%70rivate">A</a><a href="/secret">B</a>'),
    };
    const site = await siteOf(t, routes);
    assert.equal((await wcc(['audit', site.url, '--json'])).json.disallowed, 2);
    assert.deepEqual(
      site.lines().filter((line) => /rivate|ecret/.test(line)),
      [],
    );
    routes['/robots.txt'] = { status: 503 };
    site.requests.length = 0;
    const { status, stderr } = await wcc(['audit', site.url]);
    assert.deepEqual([status, site.lines()], [2, ['GET /robots.txt']]);
    assert.match(stderr, /answers 503.*--ignore-robots/);
  });

  it('lets a page draw itself by a GraphQL query, and notes a POST that it has stopped', async (t) => {
    const drawing = (path, query) =>
      bare(`<a href="/other">Other</a><main></main><script>fetch('${path}', { method: 'POST', body: JSON.stringify({ query: '${query}' }) })
        .then((reply) => reply.text()).then((text) => (document.querySelector('main').innerHTML = text), () => {})</script>`);
    const site = await siteOf(t, {
      '/': drawing('/graphql', 'query { items { name } }'),
      '/other': drawing('/graphql', 'mutation { visit }'),
      '/graphql': searchForm(''),
    });
    const { json } = await wcc(['audit', site.url, '--json']);
    assert.deepEqual([json.routes[0].tools[0].name, site.writes().length], ['search', 1]);
    assert.deepEqual(
      json.coverage.gaps.map(({ reason, route }) => [reason, route]),
      [['blocked-post', '/other']],
    );
  });

  it('serves a folder at the path that it was built for, and says which page links to a missing one', async (t) => {
    const folder = folderOf(t, {
      'index.html': bare(
        '<a href="/my-repo/about.html">About</a><main></main><script src="/my-repo/assets/app.js"></script>',
      ),
      'about.html': bare('<a href="/my-repo/gone.html">Gone</a>'),
      'assets/app.js': `document.querySelector('main').innerHTML = ${JSON.stringify(searchForm(''))}`,
    });
    const { json } = await wcc(['audit', folder, '--json']);
    assert.equal(json.routes[0].tools[0].name, 'search');
    assert.deepEqual(json.findings.find(({ id }) => id === 'pages-load').evidence, [
      '/my-repo/gone.html: The server answered 404 (on /my-repo/about.html)',
    ]);
  });

  it('takes a password from the address, over HTTPS of its own making, and never writes it', async (t) => {
    const folder = folderOf(t);
    const [report, record] = ['audit.html', 'run.json'].map((name) => join(folder, name));
    const server = createServer(certificateIn(folder), ({ headers, url }, response) => {
      if (headers.authorization !== `Basic ${btoa('ann:s3@cret')}`)
        return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(url === '/robots.txt' ? 'User-agent: *\nDisallow: /p' : bare(cards()));
    });
    const { url, close } = await listen(server);
    t.after(close);
    const target = url.replace('http://', 'https://ann:s3%40cret@');
    const untrusted = await wcc(['audit', target]);
    assert.match(untrusted.stderr, /certificate is not trusted.*--insecure/);
    const audit = await wcc(['audit', target, '--insecure', '--json', '--html', report]);
    assert.deepEqual([audit.status, audit.json.disallowed], [0, 12]);
    const { call } = await connect(t, [target, '--insecure', '--record', record]);
    const opened = await call('open_page', { url: '/' });
    assert.equal(opened.status, 'succeeded');
    assert.doesNotMatch(
      JSON.stringify([untrusted, audit, opened, readFileSync(record, 'utf8'), readFileSync(report, 'utf8')]),
      /s3(%40|@)cret/,
    );
  });
});
