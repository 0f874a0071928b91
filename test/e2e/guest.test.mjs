// Promise 7: the host page is unharmed, however it includes the script and whatever it has done to the platform.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sleep, until } from '../support/browser.mjs';
import { cards, LAMPS, searchForm, titles } from '../support/markup.mjs';
import { open, suite, visit } from '../support/scene.mjs';
import { html, resultsPage, scriptTag, serve } from '../support/site.mjs';

const LAMP = { query: 'lamp' };
const TOOLS = ['describe_page', 'go_to_page', 'open_result', 'read_page', 'read_results', 'search'];
const NOTE_FORM = '<form id="note" method="post"><label>Note <input name="note"></label><button>Save</button></form>';
const NOTE_TOOL = '<wcc-tool for="#note" name="draft_note" mode="prepare"></wcc-tool>';
const names = async (agent) => Object.keys(await agent.tools()).sort();
const shop = (home) => ({ '/': home, '/search': resultsPage });
const loaded = (page) =>
  page.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name }) => /\/(wcc(-[a-z]+)?)[^/]*$/.exec(name)?.[1] ?? name),
  );

suite('a strict or unusual host', () => {
  for (const native of [true, false]) {
    it(`sees no violation of a strict policy (${native ? 'native' : 'polyfill'})`, async (t) => {
      const policy =
        "default-src 'self'; img-src data:; script-src 'nonce-n1'; style-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'";
      const options = { settings: 'nonce="n1"' };
      const { agent, logs } = await visit(
        t,
        {
          '/': html(`${searchForm()}<wcc-capabilities></wcc-capabilities>`, options),
          '/search': (request) => resultsPage(request, options),
        },
        {
          native,
          headers: { 'content-security-policy': policy },
          init: () => addEventListener('securitypolicyviolation', (event) => console.error(event.violatedDirective)),
        },
      );
      assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
      assert.deepEqual(titles(await agent.call('read_results')), LAMPS);
      assert.deepEqual(logs, []);
    });

    it(`has the same markup, and only its ways to send wrapped, before and after a call (${native ? 'native' : 'polyfill'})`, async (t) => {
      const init = () => {
        const owners = [
          window,
          Element.prototype,
          HTMLFormElement.prototype,
          XMLHttpRequest.prototype,
          NavigateEvent.prototype,
          History.prototype,
          Navigator.prototype,
          EventTarget.prototype,
        ];
        const members = () =>
          owners.flatMap((owner) =>
            Object.entries(Object.getOwnPropertyDescriptors(owner)).map(([name, { value, get }]) => [
              name,
              get ?? value,
            ]),
          );
        const before = new Set(members().map(([, member]) => member));
        document.patched = () =>
          members().flatMap(([name, member]) =>
            before.has(member) || /^__(playwright|pw)|ModelContext|webmcp/i.test(name) ? [] : name,
          );
      };
      const body = `${searchForm('onsubmit="return false"')}<main>${cards(LAMPS)}</main>`;
      const { agent, page, site } = await visit(t, body, { native, init });
      const markup = await page.content();
      await agent.tools();
      const patched = () => page.evaluate(() => String(document.patched()));
      assert.equal(await patched(), 'fetch,open,send');
      assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
      await until(async () => (await patched()) === 'fetch,open,send', 'the gate to take its wrappers off');
      assert.equal(await page.content(), markup);
      assert.deepEqual(site.lines(), ['GET /']);
    });
  }

  for (const [name, head] of Object.entries({
    twice: scriptTag() + scriptTag(),
    'async in the head': '<script async src="/wcc/wcc.js"></script>',
    'by a tag manager': `<script>onload = () => document.head.append(Object.assign(document.createElement('script'), { src: '/wcc/wcc.js?v=2' }))</script>`,
    'first, with no defer': '<script src="/wcc/wcc.js"></script>',
    'first, eager, with no defer': '<script src="/wcc/wcc.js" data-load="eager"></script>',
    'as the standalone file': '<script src="/wcc/wcc.standalone.js"></script>',
    'as both files': `<script src="/wcc/wcc.standalone.js"></script>${scriptTag()}`,
    'as a module': '<script type="module" src="/wcc/wcc.js"></script>',
  })) {
    it(`gets one set of tools from a script included ${name}`, async (t) => {
      const { agent, logs } = await visit(t, shop(html(searchForm(), { head })));
      await agent.tools();
      await sleep(300);
      assert.deepEqual(await names(agent), TOOLS);
      assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
      assert.deepEqual(logs, []);
    });
  }

  it('can load the script from another origin', async (t) => {
    const cdn = await serve({});
    t.after(cdn.close);
    const { agent } = await visit(
      t,
      shop(html(searchForm(), { head: `<script defer src="${cdn.url}/wcc/wcc.js"></script>` })),
    );
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
  });

  it('works where the page has its own Navigation, Request and Text', async (t) => {
    const onSubmit =
      "fetch('/found').then((reply) => reply.text()).then((found) => (out.innerHTML = found)); return false";
    const { agent } = await visit(t, {
      '/': html(`<script>var Navigation = {}, Request = {}, Text = {}</script>
        ${searchForm(`onsubmit="${onSubmit}"`)}<main id="out">${cards()}</main>`),
      '/found': cards(LAMPS),
    });
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
  });

  it('loads only the loader and the engine before the first call, with the eager tag', async (t) => {
    const { agent, page } = await visit(t, { '/': html(searchForm(), { settings: 'data-load="eager"' }) });
    await agent.tools();
    assert.deepEqual(await loaded(page), ['wcc', 'wcc-engine']);
  });

  it('needs no more code for an opt-in', async (t) => {
    const { agent, page } = await visit(t, `${NOTE_FORM}<wcc-capabilities></wcc-capabilities>`);
    await agent.tools();
    await page.evaluate((tool) => (document.querySelector('wcc-capabilities').innerHTML = tool), NOTE_TOOL);
    await agent.tools('draft_note');
    assert.deepEqual(await loaded(page), ['wcc', 'wcc-engine']);
  });

  it('loads nothing more with polyfill off and no native API', async (t) => {
    const { page } = await visit(
      t,
      { '/': html(searchForm(), { settings: 'data-load="eager" data-polyfill="off"' }) },
      { native: false },
    );
    await page.waitForLoadState('networkidle');
    assert.deepEqual(await loaded(page), ['wcc']);
    assert.equal(await page.evaluate(() => 'modelContext' in document), false);
  });

  it('installs the origin-trial token once', async (t) => {
    const { agent, page } = await visit(t, { '/': html('', { settings: 'data-origin-trial="abc"' }) });
    await agent.tools();
    assert.deepEqual(
      await page.locator('meta[http-equiv=origin-trial]').evaluateAll((all) => all.map(({ content }) => content)),
      ['abc'],
    );
  });

  it('registers with a frozen context that has only registerTool', async (t) => {
    const init = () => {
      window.registered = {};
      document.modelContext = Object.freeze({ registerTool: (tool) => void (window.registered[tool.name] = tool) });
    };
    const { page } = await visit(t, `<main>${cards(LAMPS)}</main>`, { native: false, init });
    await until(() => page.evaluate(() => 'read_results' in window.registered));
    assert.deepEqual(titles(await page.evaluate(() => window.registered.read_results.execute({}))), LAMPS);
  });

  it("leaves other scripts' tools and toolname forms alone", async (t) => {
    const { agent } = await visit(
      t,
      shop(
        html(`${searchForm()}${searchForm('action="/people" toolname="find_people" tooldescription="Find people"')}
      <script>document.modelContext.registerTool({ name: 'search', description: 'Theirs', execute: () => 'theirs' })</script>`),
      ),
    );
    assert.deepEqual(await names(agent), [
      'describe_page',
      'find_people',
      'go_to_page',
      'open_result',
      'page_search',
      'read_page',
      'read_results',
      'search',
    ]);
    assert.equal((await agent.tools()).search.description, 'Theirs');
    assert.deepEqual(titles(await agent.call('page_search', LAMP)), LAMPS);
  });

  const shadowing =
    'action method elements submit requestSubmit getAttribute parentNode nodeName id attributes matches querySelector children firstElementChild contains hasAttribute addEventListener';
  for (const [name, body] of Object.entries({
    "fields that shadow their form's members": searchForm(
      undefined,
      shadowing
        .split(' ')
        .map((field) => `<input type="hidden" name="${field}">`)
        .join(''),
    ),
    "images that shadow the document's members":
      searchForm() +
      'title forms querySelector createElement currentScript head baseURI styleSheets hidden readyState'
        .split(' ')
        .map((member) => `<img name="${member}">`)
        .join(''),
    'a replaced window.URL': `${searchForm()}<script>var URL = '/api'</script>`,
    'blocked storage': `${searchForm()}<script>Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('denied') } })</script>`,
    'a throwing getter': `${searchForm()}<x-bad role="checkbox"></x-bad><script>customElements.define('x-bad', class extends HTMLElement { get form() { throw new Error('no') } get value() { throw new Error('no') } })</script>`,
    'a hidden tab': `${searchForm()}<script>requestAnimationFrame = () => 0; Object.defineProperty(Document.prototype, 'hidden', { get: () => true });
      const later = setTimeout; setTimeout = (run, ms) => later(run, Math.max(ms ?? 0, 300))</script>`,
  })) {
    it(`works with ${name}`, async (t) => {
      const { agent, logs } = await visit(t, shop(html(body)));
      assert.deepEqual(titles(await agent.send('search', LAMP)), LAMPS);
      assert.deepEqual(logs, []);
    });
  }

  it('says in one line that an origin is insecure', async (t) => {
    const site = await serve({ '/': html(searchForm()) });
    t.after(site.close);
    const { page, logs } = await open(t, 'about:blank');
    await page.route('http://shop.test/**', async (route) =>
      route.fulfill({
        response: await route.fetch({ url: route.request().url().replace('http://shop.test', site.url) }),
      }),
    );
    await page.goto('http://shop.test/');
    await until(() => logs.length);
    assert.deepEqual(logs, [
      'wcc-capabilities: WebMCP needs a secure origin: serve this page over HTTPS or from localhost.',
    ]);
  });

  it('judges a link in another alphabet that comes later', async (t) => {
    const { agent, page } = await visit(t, `<wcc-capabilities></wcc-capabilities><a href="/about">About</a>`);
    await agent.tools();
    const link = '<a href="/8">Удалить</a>';
    await page.evaluate((link) => document.body.insertAdjacentHTML('beforeend', link), link);
    const refused = () => page.evaluate(() => document.querySelector('wcc-capabilities').report().refused[0]);
    assert.equal((await until(refused)).code, 'changes_state');
  });

  it('does no work on a quiet page', async (t) => {
    const init = () => {
      window.scheduled = 0;
      for (const name of [
        'setTimeout',
        'setInterval',
        'requestAnimationFrame',
        'requestIdleCallback',
        'getComputedStyle',
      ]) {
        window[name] = new Proxy(window[name], {
          apply: (original, _, given) => (window.scheduled++, original.apply(window, given)),
        });
      }
    };
    const { agent, page } = await visit(t, `${searchForm()}<main>${cards()}</main>`, { init });
    await agent.tools();
    await sleep(700);
    const before = await page.evaluate(() => window.scheduled);
    await sleep(1500);
    assert.equal(await page.evaluate(() => window.scheduled), before);
  });

  it('keeps no listener, observer or node after stop()', async (t) => {
    const init = () => {
      const observing = (window.observing = new Set());
      const { observe, disconnect } = MutationObserver.prototype;
      Object.assign(MutationObserver.prototype, {
        observe(...given) {
          observing.add(this);
          observe.apply(this, given);
        },
        disconnect() {
          observing.delete(this);
          disconnect.call(this);
        },
      });
    };
    const { agent, page } = await visit(t, `${searchForm('onsubmit="return false"')}<main>${cards(LAMPS)}</main>`, {
      init,
    });
    await agent.call('search', LAMP);
    const session = await page.context().newCDPSession(page);
    const inPage = async (expression) =>
      (await session.send('Runtime.evaluate', { expression, includeCommandLineAPI: true, returnByValue: true })).result
        .value;
    await inPage(`document[Symbol.for('wcc-capabilities.runtime')].stop();
      window.gone = new WeakRef(document.querySelector('main')); document.querySelector('main').remove()`);
    const listeners =
      '[window, document, navigation, document.modelContext].flatMap((target) => Object.keys(getEventListeners(target)))';
    assert.deepEqual([await inPage(listeners), await inPage('observing.size')], [[], 0]);
    await until(async () => (await session.send('HeapProfiler.collectGarbage'), inPage('gone.deref() === undefined')));
  });

  it('stays within the limit on tool-set changes over 15 routes with different filters', async (t) => {
    const { agent, page } = await visit(
      t,
      `<main></main><script>
      window.show = (route) => {
        history.pushState(null, '', '/section-' + route);
        document.querySelector('main').innerHTML = '<div class="filters"><label>Shade ' + 'abcdefghijklmnop'[route] + ' <select><option>All<option>Some</select></label></div>${cards()}';
        document.querySelector('select').onchange = () => (document.querySelector('ul').outerHTML = '${cards(LAMPS)}');
      };
      show(0);
      window.changes = 0;
      let last = 0;
      document.modelContext.addEventListener('toolchange', () => { if (performance.now() - last > 100) changes++; last = performance.now(); });
    </script>`,
    );
    await agent.tools('filter');
    for (let route = 1; route <= 15; route++)
      await page.evaluate((route) => window.show(route), route).then(() => sleep(200));
    assert.ok((await page.evaluate(() => window.changes)) < 9);
    assert.deepEqual((await agent.call('filter', { shade_a: 'Some' })).error.allowed, ['shade_p', 'clear']);
    assert.deepEqual(titles(await agent.call('filter', { shade_p: 'Some' })), LAMPS);
  });
});

// Each of these keeps a core busy, so they run one at a time.
suite(
  'a page that never rests',
  () => {
    for (const [how, loop] of Object.entries({
      'by a timer': 'setInterval(() => draw(), 50)',
      'at every frame': '(function loop() { draw(); requestAnimationFrame(loop) })()',
    })) {
      it(`reads a long list that is redrawn ${how}, whole and without its hidden text`, async (t) => {
        const row = '<li><a href="/r">Row</a> in stock <span class="gone">zz-hidden</span>';
        const { agent, page } = await visit(
          t,
          `<style>.gone { display: none }</style><main><ul class="results"></ul></main><script>
          let draw = () => (document.querySelector('ul').innerHTML = '${row}'.repeat(400));
          draw(); ${loop}</script>`,
        );
        const { results } = await agent.send('read_results');
        await page.evaluate('draw = () => {}');
        assert.deepEqual([results.onPage, results.items[0].text], [400, 'in stock']);
      });
    }
  },
  1,
);
