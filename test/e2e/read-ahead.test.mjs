import assert from 'node:assert/strict';
import { it } from 'node:test';
import iconv from 'iconv-lite';
import { sleep, until } from '../support/browser.mjs';
import { cards, failure, LAMPS, searchForm, SIGN_IN, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html, redirect, resultsPage, scriptTag, serve } from '../support/site.mjs';

const HOME = html(searchForm());
const LAMP = { query: 'lamp' };
const NO_NAVIGATION_API = () => Object.defineProperty(window, 'navigation', { value: undefined });
const searchTo = (t, destination, more, options) => visit(t, { '/': HOME, '/search': destination, ...more }, options);

suite('reading ahead', () => {
  for (const [name, options] of Object.entries({
    natively: {},
    'through the polyfill': { native: false },
    'with no Navigation API': { init: NO_NAVIGATION_API },
    'with an element in its place': { init: () => void (window.navigation = document.createElement('nav')) },
  })) {
    it(`returns results in one call, and then the tab goes there: ${name}`, async (t) => {
      const { agent, page, site } = await searchTo(t, resultsPage, {}, options);
      const answer = await agent.call('search', LAMP);
      assert.deepEqual(titles(answer), LAMPS);
      assert.equal(answer.url, '/search?q=lamp');
      assert.equal(page.url(), `${site.url}/search?q=lamp`);
      assert.deepEqual(site.lines(), ['GET /', 'GET /search?q=lamp', 'GET /search?q=lamp']);
    });
  }

  it('answers pending, and requests the destination once, with read-ahead off', async (t) => {
    const { agent, site } = await searchTo(t, resultsPage, {
      '/': html(searchForm(), { settings: 'data-read-ahead="off"' }),
    });
    assert.equal((await agent.call('search', LAMP)).status, 'pending');
    assert.deepEqual(titles(await agent.call('read_results')), LAMPS);
    assert.deepEqual(site.lines(), ['GET /', 'GET /search?q=lamp']);
  });

  it('answers pending between answering and leaving', async (t) => {
    const slowVisit = async (request) => (
      request.headers['sec-fetch-dest'] === 'document' && (await sleep(1500)),
      resultsPage(request)
    );
    const { agent, page } = await searchTo(t, slowVisit);
    await agent.tools();
    const statuses = await page.evaluate(async () => {
      const tools = await document.modelContext.getTools();
      const call = async (name, input) =>
        JSON.parse(
          await document.modelContext.executeTool(
            tools.find((tool) => tool.name === name),
            input,
          ),
        ).status;
      return [await call('search', { query: 'lamp' }), await call('read_results', {})];
    });
    assert.deepEqual(statuses, ['succeeded', 'pending']);
  });

  for (const [name, destination, expected] of [
    ['a 500', { status: 500, body: html('No results') }, 'failed http_error'],
    ['a 401', { status: 401 }, 'failed auth_required'],
    ['a 204', { status: 204 }, 'failed http_error'],
    ['a sign-in page', redirect('/login'), 'failed auth_required'],
    ['the first step of signing in', redirect('/sso'), 'failed auth_required'],
    ['a file', { headers: { 'content-disposition': 'attachment' }, body: 'a,b' }, 'failed http_error'],
  ]) {
    it(`fails and stays when the destination is ${name}`, async (t) => {
      const { agent, page, site } = await searchTo(t, destination, {
        '/login': html(`<h1>Sign in</h1>${SIGN_IN}`),
        '/sso': html('<h1>Welcome</h1><form><input name="who" autocomplete="username"></form>'),
      });
      assert.equal(failure(await agent.call('search', LAMP)), expected);
      await page.getByRole('searchbox').click({ timeout: 5000 });
      assert.equal(page.url(), `${site.url}/`);
    });
  }

  it('stops a large file at its headers', async (t) => {
    let isCut = false;
    const { agent } = await searchTo(t, (_, response) => {
      response.on('close', () => (isCut = true));
      response.writeHead(200, { 'content-type': 'application/zip', 'content-length': 2e8 }).write(Buffer.alloc(1e5));
    });
    assert.equal(failure(await agent.call('search', LAMP)), 'failed http_error');
    await until(() => isCut);
  });

  const forVisits = (reply) => (request) =>
    request.headers['sec-fetch-dest'] === 'document' ? resultsPage(request) : reply();
  for (const [name, destination] of Object.entries({
    'a server that turns scripts away': forVisits(() => ({ status: 403 })),
    'a slow server': forVisits(() => undefined),
    'a meta refresh': html('<meta http-equiv="refresh" content="0; url=/found?q=lamp"><p>One moment</p>'),
    'results that a script renders': html(
      `<main></main><script>setTimeout(() => document.querySelector('main').innerHTML = '${cards(LAMPS)}', 300)</script>`,
    ),
    'a full list that a script narrows': html(
      `<main>${cards()}</main><script>document.querySelector('main').innerHTML = '${cards(LAMPS)}'</script>`,
    ),
    'no declared charset': {
      body: iconv.encode(`${scriptTag()}<main><h1>Résultats lamp</h1>${cards(LAMPS)}</main>`, 'windows-1252'),
    },
  })) {
    it(`answers pending and goes, for ${name}`, async (t) => {
      const { agent, page } = await searchTo(t, destination, { '/found': resultsPage });
      assert.equal((await agent.call('search', LAMP)).status, 'pending');
      await page.waitForSelector('.cards');
      assert.deepEqual(titles(await agent.call('read_results')), LAMPS);
    });
  }

  it('asks for HTML', async (t) => {
    const json = { headers: { 'content-type': 'application/json' }, body: '[]' };
    const { agent } = await searchTo(t, (request) =>
      request.headers.accept.startsWith('text/html') ? resultsPage(request) : json,
    );
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
  });

  it('runs a redirect once, and keeps the fragment', async (t) => {
    const { agent, page, site } = await visit(t, {
      '/': html('<nav><a href="/old#care">Guide</a></nav>'),
      '/old': redirect('/new'),
      '/new': html('<main><p>Introduction</p><h2 id="care">Care</h2><p>Wipe it dry.</p></main>'),
    });
    assert.equal((await agent.call('navigate', { to: 'Guide' })).text, '## Care\nWipe it dry.');
    assert.equal(page.url(), `${site.url}/new#care`);
    assert.equal(site.lines().filter((line) => line === 'GET /old').length, 1);
  });

  for (const way of ['form', 'redirect']) {
    it(`never reads another origin that a ${way} leads to`, async (t) => {
      const other = await serve({ '/search': resultsPage }, { 'access-control-allow-origin': '*' });
      t.after(other.close);
      const home = way === 'form' ? html(searchForm(`action="${other.url}/search"`)) : HOME;
      const { agent, page } = await searchTo(t, redirect(`${other.url}/search?q=lamp`), { '/': home });
      assert.equal((await agent.call('search', LAMP)).status, 'pending');
      assert.equal(page.url(), `${other.url}/search?q=lamp`);
    });
  }

  it("resolves links against the destination's base", async (t) => {
    const { agent } = await searchTo(
      t,
      html(`<base href="/shop/"><main><h1>lamp</h1>${cards(LAMPS).replaceAll('"/p/', '"p/')}</main>`),
    );
    assert.equal((await agent.call('search', LAMP)).results.items[0].url, '/shop/p/1');
  });

  it('gives the page that a search with one hit redirects to', async (t) => {
    const { agent } = await searchTo(t, redirect('/p/1'), {
      '/p/1': html('<main><h1>Amber Lamp</h1><p>Price 24</p></main>'),
    });
    const { url, text } = await agent.call('search', LAMP);
    assert.deepEqual([url, text], ['/p/1', '# Amber Lamp\nPrice 24']);
  });

  it('answers failed but goes, when the page has disabled itself for the load', async (t) => {
    const home = html(searchForm(`action="/search" onsubmit="this.querySelector('button').disabled = true"`));
    const { agent, page } = await searchTo(t, { status: 500, body: html('Broken') }, { '/': home });
    assert.equal(failure(await agent.call('search', LAMP)), 'failed http_error');
    assert.match(page.url(), /\/search/);
  });

  it('replays location.replace without a new history entry', async (t) => {
    const home = html(searchForm(`onsubmit="location.replace('/search?q=' + this.q.value); return false"`));
    const { agent, page } = await searchTo(t, resultsPage, { '/': home });
    const entries = await page.evaluate(() => history.length);
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    assert.equal(await page.evaluate(() => history.length), entries);
  });

  it('works again after Back', async (t) => {
    const { agent, page } = await searchTo(t, resultsPage);
    await agent.call('search', LAMP);
    await page.goBack();
    assert.deepEqual(titles(await agent.call('search', { query: 'ivory t' })), ['Ivory Teapot']);
  });

  it('works again after the visitor has chosen to stay', async (t) => {
    const home = html(
      `${searchForm()}<main><p>Welcome</p></main><script>onbeforeunload = (event) => event.preventDefault()</script>`,
    );
    const { agent, page } = await searchTo(t, resultsPage, { '/': home });
    await page.getByText('Welcome').click();
    // The dialog stops the page, and a busy browser may not have handed the answer over yet.
    const staying = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
    const [answer] = await Promise.all([agent.send('search', LAMP), staying]);
    assert.deepEqual(titles(answer), LAMPS);
    assert.equal(await until(async () => (await agent.send('read_page')).text), 'Welcome');
  });

  it('waits for the parser before submitting', async (t) => {
    const { agent, site } = await searchTo(t, resultsPage, {
      '/': async (_, response) => {
        response
          .writeHead(200, { 'content-type': 'text/html' })
          .write(`<script src="/wcc/wcc.js"></script>${searchForm()}`);
        await sleep(700);
        response.end(`<script>addEventListener('DOMContentLoaded', () => fetch('/parsed'))</script>`);
      },
    });
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    assert.ok(site.lines().includes('GET /parsed'));
  });

  it('sends no referrer for a noreferrer link', async (t) => {
    const { agent, site } = await visit(t, {
      '/': html('<nav><a rel="noreferrer" href="/about">About</a></nav>'),
      '/about': html('<p>Us</p>'),
    });
    assert.equal((await agent.finish('navigate', { to: 'About' })).text, 'Us');
    assert.deepEqual(
      site.requests.slice(1).map(({ headers }) => headers.referer),
      [undefined],
    );
  });

  it('stops reading ahead in a tab once the policy has forbidden it', async (t) => {
    const init = () => addEventListener('securitypolicyviolation', () => (sessionStorage.violations += 'x'));
    const { agent, page } = await searchTo(
      t,
      resultsPage,
      {},
      { headers: { 'content-security-policy': "connect-src 'none'" }, init },
    );
    assert.deepEqual(titles(await agent.finish('search', LAMP)), LAMPS);
    assert.deepEqual(titles(await agent.finish('search', { query: 'ivory t' })), ['Ivory Teapot']);
    assert.equal(await page.evaluate(() => sessionStorage.violations), 'undefinedx');
  });

  it("obeys the destination's own settings and style sheets", async (t) => {
    const extra = () => '<p class="margin">Margin 40%</p><p class="internal">Supplier code</p>';
    const head = `<link rel="stylesheet" href="/results.css">${scriptTag('data-exclude=".margin"')}`;
    const { agent } = await searchTo(t, html(`<main><h1>lamp</h1>${cards(LAMPS, extra)}</main>`, { head }), {
      '/results.css': {
        headers: { 'content-type': 'text/css' },
        body: '@media screen { .card .internal { display: none } }',
      },
    });
    const ahead = await agent.call('search', LAMP);
    assert.equal(ahead.results.items[0].text, '€10 · In stock');
    assert.deepEqual(ahead.results, (await agent.call('read_results')).results);
  });

  for (const attributes of [
    `rel="stylesheet" media="print" onload="this.media='all'"`,
    `rel="preload" as="style" onload="this.rel='stylesheet'"`,
  ]) {
    it(`obeys a style sheet that is loaded late, with ${attributes}`, async (t) => {
      const head = `<link href="/late.css" ${attributes}>${scriptTag()}`;
      const results = html(`<main><h1>lamp</h1>${cards(LAMPS, () => '<p class="badge">Sold out</p>')}</main>`, {
        head,
      });
      const { agent } = await searchTo(t, results, {
        '/late.css': { headers: { 'content-type': 'text/css' }, body: '.badge { display: none }' },
      });
      assert.equal((await agent.call('search', LAMP)).results.items[0].text, '€10 · In stock');
    });
  }

  for (const [name, settings] of [
    ['excluded', 'data-exclude-paths="/search*"'],
    ['closed to signed-in visitors', 'data-signed-in="off"'],
  ]) {
    it(`tells nothing of a destination that is ${name}`, async (t) => {
      const { agent } = await searchTo(
        t,
        html(`<a href="/logout">Log out</a><main>lamp ${cards(LAMPS)}</main>`, { settings }),
      );
      assert.equal((await agent.call('search', LAMP)).status, 'pending');
      assert.doesNotMatch(agent.said.join(), /Amber/);
    });
  }

  for (const [encoding, query, sent] of [
    ['windows-1251', 'лампа', '%EB%E0%EC%EF%E0'],
    ['Shift_JIS', 'ランプ', '%83%89%83%93%83v'],
  ]) {
    for (const init of [undefined, NO_NAVIGATION_API]) {
      it(`sends what typing would on a ${encoding} page${init ? ', with no Navigation API' : ''}`, async (t) => {
        const encoded = (body) => ({
          headers: { 'content-type': `text/html; charset=${encoding}` },
          body: iconv.encode(scriptTag() + body, encoding),
        });
        const found = encoded(
          `<main><ul class="results"><li><a href="/1">${query} 1</a><li><a href="/2">${query} 2</a></ul></main>`,
        );
        const { agent, site } = await searchTo(t, found, { '/': encoded(searchForm()) }, { init });
        assert.deepEqual(titles(await agent.finish('search', { query })), [`${query} 1`, `${query} 2`]);
        assert.deepEqual([...new Set(site.lines())], ['GET /', `GET /search?q=${sent}`]);
      });
    }
  }

  it('lets a router intercept the load, whenever it began to listen', async (t) => {
    const { agent, site } = await visit(
      t,
      `${searchForm()}<main></main><script>
      const route = (event) => event.canIntercept && !event.destination.sameDocument && event.intercept({
        handler: () => new Promise((done) => setTimeout(() => done(document.querySelector('main').innerHTML = '${cards(LAMPS)}'), 200)) });
      setTimeout(() => navigation.addEventListener('navigate', route), 20);
    </script>`,
    );
    await sleep(100);
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    assert.deepEqual(site.lines(), ['GET /']);
  });

  it('sends the nonce that the form has now', async (t) => {
    const { agent, page, site } = await searchTo(t, resultsPage, {
      '/': html(searchForm(undefined, '<input type="hidden" name="nonce" value="old">')),
    });
    await agent.tools();
    await page.evaluate(() => (document.forms[0].nonce.value = 'renewed'));
    assert.equal((await agent.call('search', LAMP)).url, '/search?q=lamp');
    assert.equal(site.lines().at(-1), 'GET /search?q=lamp&nonce=renewed');
  });
});
