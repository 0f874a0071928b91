// Promises 1 and 5: nothing is written without an opt-in, whatever the page does during a call.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sleep, until } from '../support/browser.mjs';
import { cards, failure, LAMPS, NAMES, searchForm, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html, resultsPage } from '../support/site.mjs';

const LAMP = { query: 'lamp' };
const other = (attributes = '') =>
  `<form id="other" method="post" action="/write" ${attributes}><input type="hidden" name="a" value="1"></form>`;
const onSubmit = (script) => searchForm(`action="/search" onsubmit="${script}; return false"`);
const onInput = (script) => searchForm(`action="/search" oninput="${script}"`);

suite('a page that tries to write during a call', () => {
  const pages = {
    'typing switches the method': onInput("this.method = 'post'"),
    'typing switches the action': onInput("this.action = '/account/delete'"),
    'submitting switches the method': searchForm(`action="/search" onsubmit="this.method = 'post'"`),
    'submitting switches the method and the window': searchForm(
      `onsubmit="this.method = 'post'; this.target = '_blank'; event.stopPropagation()"`,
    ),
    'a handler submits another form': onSubmit('other.requestSubmit()') + other(),
    'a handler calls submit() on another form': onSubmit('other.submit()') + other(),
    'that form opens a new tab': onSubmit('other.submit()') + other('target="_blank"'),
    'that form targets a frame': `${onSubmit('other.requestSubmit()')}${other('target="side"')}<iframe name="side"></iframe>`,
    'a base element sends that form to a new tab': `<base target="_blank">${onSubmit('other.submit()')}${other()}`,
    "a handler sends another form's e-mail address by GET": `${onSubmit('other.requestSubmit()')}
      <form id="other" action="/list"><input type="email" name="e" value="a@example.com"></form>`,
    'a handler goes to an unsafe address': onSubmit("location = '/logout'"),
  };
  for (const [name, body] of Object.entries(pages)) {
    for (const hasNavigationApi of [true, false]) {
      // Without the Navigation API, nothing can hold an assignment to `location`.
      if (!hasNavigationApi && /unsafe address/.test(name)) continue;
      it(`is stopped: ${name}${hasNavigationApi ? '' : ', with no Navigation API'}`, async (t) => {
        const init = hasNavigationApi
          ? undefined
          : () => Object.defineProperty(window, 'navigation', { value: undefined });
        const { agent, site } = await visit(t, body, { init });
        assert.equal(failure(await agent.call('search', LAMP)), 'refused withheld');
        await sleep(300);
        assert.deepEqual(site.lines(), ['GET /']);
      });
    }
  }

  const late = (
    action,
  ) => `${onSubmit(`document.querySelector('main').innerHTML = found.innerHTML; setTimeout(() => { ${action}; window.tried = true }, 3500)`)}
    <main></main><template id="found">${cards(LAMPS)}</template>`;
  for (const [name, body] of Object.entries({
    'a form in the page': late('other.submit()') + other(),
    'a form for a new tab': late('other.submit()') + other('target="_blank"'),
    'a new form for a frame': `${late(
      "document.body.appendChild(Object.assign(document.createElement('form'), { method: 'post', target: 'side' })).submit()",
    )}<iframe name="side"></iframe>`,
  })) {
    it(`is stopped after the answer too: ${name}`, async (t) => {
      const { agent, page, site } = await visit(t, body);
      assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
      await until(() => page.evaluate(() => window.tried));
      await sleep(300);
      assert.deepEqual(site.writes(), []);
    });
  }

  for (const [name, script] of Object.entries({
    'and goes on to submit a form': "fetch('/write', { method: 'POST' }).then(() => other.submit())",
    'and stays': "const request = new XMLHttpRequest(); request.open('PUT', '/write'); request.send()",
  })) {
    it(`is stopped, if a link's own script sends a request ${name}`, async (t) => {
      const { agent, site } = await visit(t, {
        '/': html(`<nav><a href="/about">About</a></nav>${other()}
          <script>document.links[0].onclick = (event) => { event.preventDefault(); ${script} }</script>`),
        '/write': 'Done',
      });
      assert.equal(failure(await agent.call('navigate', { to: 'About' })), 'refused withheld');
      assert.deepEqual(site.writes(), []);
    });
  }

  it('is stopped while the destination is being read', async (t) => {
    const { agent, site } = await visit(t, {
      '/': html(searchForm('action="/search" onsubmit="setTimeout(() => other.submit(), 300)"') + other()),
      '/search': async (request) => (await sleep(800), resultsPage(request)),
    });
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    assert.deepEqual(site.writes(), []);
  });

  it('leaves a late GET form to load its frame', async (t) => {
    const preview = '<form id="preview" action="/preview" target="side"></form><iframe name="side"></iframe>';
    const { agent, page, site } = await visit(t, late('preview.submit()') + preview);
    await agent.call('search', LAMP);
    await until(() => page.frame('side').url().includes('/preview'));
    assert.equal(page.url(), `${site.url}/`);
  });

  it("does not stop the visitor's own submission right after a call", async (t) => {
    const { agent, page, site } = await visit(
      t,
      `${late('')}<form method="post" action="/write"><button>Save</button></form>`,
    );
    await agent.call('search', LAMP);
    await page.getByRole('button', { name: 'Save' }).click();
    assert.deepEqual(await until(() => site.writes()[0]), 'POST /write');
  });

  it('does not press a pager whose markup posts', async (t) => {
    const next = `<a href="?page=2" data-method="post" onclick="fetch('/write'); return false">Next</a>`;
    const { agent, site } = await visit(t, `<main>${cards()}<nav class="pagination">${next}</nav></main>`);
    assert.equal(failure(await agent.call('go_to_page', { page: 'next' })), 'refused withheld');
    assert.deepEqual(site.lines(), ['GET /']);
  });

  it('classifies a link again at call time', async (t) => {
    const { agent, page, site } = await visit(t, '<nav><a href="/about">About</a></nav>');
    await agent.tools();
    await page.evaluate(() => document.links[0].setAttribute('data-method', 'delete'));
    assert.equal(failure(await agent.call('navigate', { to: 'About' })), 'refused withheld');
    assert.deepEqual(site.lines(), ['GET /']);
  });
});

suite('links that change something', () => {
  const links = {
    Leave: 'href="/logout"',
    Want: 'href="/?add-to-cart=7"',
    Tidy: 'href="/post.php?action=delete&_wpnonce=abc"',
    Quiet: 'href="/unsubscribe?list=3"',
    Up: 'href="/vote?id=4"',
    Rails: 'href="/items/4" data-method="delete"',
    Turbo: 'href="/items/4" data-turbo-method="post"',
    Hyper: 'href="/items/4" hx-post="/items/4"',
    File: 'href="/report" download',
    Script: 'href="javascript:fetch(\'/write\')"',
    Open: 'href="/post.php?post=4&action=edit"',
    Earlier: 'href="/revision?action=restore&id=2"',
    Eye: 'href="/wiki?title=Lamp&action=watch"',
  };
  const anchors = Object.entries(links).map(([label, attributes]) => `<a ${attributes}>${label}</a>`);

  it('are withheld from navigate, and reported', async (t) => {
    const { agent, site } = await visit(t, `<nav><a href="/about">About</a> ${anchors.join(' ')}</nav>`);
    for (const to of Object.keys(links))
      assert.equal(failure(await agent.call('navigate', { to })), 'refused withheld', to);
    assert.deepEqual((await agent.call('describe_page', { section: 'links' })).links, [
      { label: 'About', url: '/about' },
    ]);
    const { refused } = await agent.call('describe_page', { section: 'refused', maxChars: 12000 });
    assert.equal(
      refused.reduce((sum, { count }) => sum + count, 0),
      anchors.length,
    );
    assert.deepEqual(site.lines(), ['GET /']);
  });

  it('are withheld deep in a safe list', async (t) => {
    const { agent, site } = await visit(t, `<main>${cards(NAMES).replace('/p/9', '/p/9/delete')}</main>`);
    assert.equal(failure(await agent.call('open_result', { position: 9 })), 'refused withheld');
    assert.deepEqual(site.lines(), ['GET /']);
  });

  it('cannot be reached by giving an address', async (t) => {
    const { agent, site } = await visit(t, '<nav><a href="/about">About</a></nav>');
    for (const to of ['//other.test', '/\\other.test', 'javascript:alert(1)', '/admin', 'Abot']) {
      const { error } = await agent.call('navigate', { to });
      assert.deepEqual([error.code, error.allowed], ['not_found', ['About']], to);
    }
    assert.deepEqual(site.lines(), ['GET /']);
  });
});

suite('post-search', () => {
  const routes = (settings) => ({
    '/': html(searchForm('method="post" action="/search"'), { settings }),
    '/search': ({ body }) => resultsPage({ query: new URLSearchParams(body) }),
  });

  it('is off by default', async (t) => {
    const { agent } = await visit(t, routes(''));
    assert.equal((await agent.tools()).search, undefined);
    assert.equal((await agent.call('describe_page', { section: 'refused' })).refused[0].code, 'post_search');
  });

  it('sends the POST once, and the next read has the results', async (t) => {
    const { agent, site } = await visit(t, routes('data-post-search'));
    assert.deepEqual(titles(await agent.finish('search', LAMP)), LAMPS);
    assert.deepEqual(site.writes(), ['POST /search q=lamp']);
  });
});
