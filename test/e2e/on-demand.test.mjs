// By default, a visitor with no agent pays almost nothing, and an agent loses nothing.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { sleep, until } from '../support/browser.mjs';
import { APP, bundle } from '../support/bundle.mjs';
import { siteOf, wcc } from '../support/cli.mjs';
import { cards, failure, LAMPS, searchForm, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { noteForm, optIn } from '../support/scripted.mjs';
import { html, resultsPage, ROOT, scriptTag } from '../support/site.mjs';

const EAGER = 'data-load="eager"';
const LAMP = { query: 'lamp' };
const ENGINE = `/wcc/${readdirSync(`${ROOT}dist`).find((file) => /^wcc-engine-.*\.js$/.test(file))}`;
const FILTERS = `<form class="filters" action="/search"><label>Kind <select name="q"><option>All<option>Lamp</select></label>
  <button>Filter</button></form>`;
const CONTENT = `${searchForm()}<nav><a href="/about">About</a></nav>${FILTERS}<main>${cards()}</main>`;

const shop = (more = '', settings = '') => ({
  '/search': (request) => resultsPage(request, { settings }),
  '*': html(CONTENT + more, { settings }),
});

const fetched = (page) =>
  page.evaluate(() =>
    performance.getEntriesByType('resource').flatMap(({ name }) => /\/wcc\/(.*)/.exec(name)?.[1] ?? []),
  );
const hasEngine = async (page) => (await fetched(page)).some((file) => file.includes('engine'));
const whenWaiting = (page) => page.waitForFunction(() => Symbol.for('wcc-capabilities.waiting') in document);
const names = async (agent) => (await agent.list()).map(({ name }) => name).sort();
const whenTyped = (agent) =>
  until(async () => (await agent.list()).find(({ name }) => name === 'filter').inputSchema.properties.kind);

for (const native of [true, false]) {
  suite(`on demand (${native ? 'native' : 'polyfill'})`, () => {
    it('costs a visitor one small file, does not watch the content and stores nothing', async (t) => {
      const init = () => {
        window.observed = 0;
        MutationObserver.prototype.observe = (_, { subtree }) =>
          void (window.observed += Number(Boolean(subtree) && new Error().stack.includes('/wcc/')));
      };
      const element = '<textarea aria-label="Note"></textarea><wcc-capabilities exclude="footer"></wcc-capabilities>';
      const { page, logs } = await visit(t, shop(element, 'data-manifest'), { native, init });
      await whenWaiting(page);
      await page.evaluate(() => document.querySelector('textarea').focus());
      await page.keyboard.type('Hello');
      assert.ok(await page.evaluate(() => typeof document.modelContext.registerTool === 'function'));
      await sleep(1500);
      assert.deepEqual(await fetched(page), ['wcc.js']);
      assert.ok(gzipSync(readFileSync(`${ROOT}dist/wcc.js`)).length <= 6000);
      assert.deepEqual(await page.evaluate(() => [window.observed, sessionStorage.length]), [0, 0]);
      assert.equal(await page.getAttribute('link[rel=webmcp]', 'href'), '/.well-known/webmcp');
      assert.deepEqual(logs, []);
    });

    it('answers the first call, under a strict policy, and starts at once on the next page', async (t) => {
      const policy =
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; require-trusted-types-for 'script'; trusted-types 'none'";
      const { agent, page, logs } = await visit(t, shop(), { native, headers: { 'content-security-policy': policy } });
      assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
      assert.match(page.url(), /q=lamp/);
      await until(() => hasEngine(page));
      assert.deepEqual(titles(await agent.call('read_results')), LAMPS);
      assert.deepEqual(logs, []);
    });

    it('ends with the same tools as an eager page', async (t) => {
      const toolsWith = async (settings) => {
        const { agent } = await visit(t, shop('', settings), { native });
        const described = await agent.call('describe_page');
        await whenTyped(agent);
        return { described, tools: await agent.list() };
      };
      assert.deepEqual(await toolsWith(''), await toolsWith(EAGER));
    });

    for (const [settings, more, expected] of [
      ['data-exclude-paths="/"', '', []],
      ['data-signed-in="off"', '<a href="/logout">Sign out</a>', []],
      ['data-approved-only', '', []],
      ['data-exclude="a["', '', []],
      ['data-prefix="a b"', '', []],
      ['data-tools="serch"', '', []],
      ['data-tools="search read_page" data-prefix="shop"', '', ['shop_read_page', 'shop_search']],
      ['data-tools="search read_page"', '<wcc-capabilities tools="search filter"></wcc-capabilities>', ['search']],
    ]) {
      it(`holds ${settings} ${more} at every moment`, async (t) => {
        const { agent } = await visit(t, shop(more, settings), { native });
        const seen = new Set();
        for (const end = Date.now() + 1500; Date.now() < end || seen.size < expected.length; await sleep(20))
          for (const name of await names(agent)) seen.add(name);
        assert.deepEqual([...seen].sort(), expected);
      });
    }

    it("keeps the visitor's draft in a controlled React field, and takes a script's value for none", async (t) => {
      const app = await bundle(`import { useState } from 'react'; import { createRoot } from 'react-dom/client';
        function Note() {
          const [text, setText] = useState('');
          return <textarea aria-label="Note" value={text} onChange={(event) => setText(event.target.value)} />;
        }
        createRoot(document.querySelector('#app')).render(<Note />);`);
      const routes = { ...shop(`${APP}<input id="town" aria-label="Town">`), '/app.js': app };
      const { agent, page } = await visit(t, routes, { native });
      await whenWaiting(page);
      await page.getByLabel('Note').fill('Half a thought');
      await page.click('#town');
      await page.evaluate(() => (document.querySelector('#town').value = 'Leeds'));
      assert.equal(await hasEngine(page), false);
      assert.equal(failure(await agent.call('navigate', { to: 'About' })), 'refused unsaved_input');
      assert.equal(await page.getByLabel('Note').inputValue(), 'Half a thought');
      await page.getByLabel('Note').fill('');
      await page.click('#town');
      assert.equal((await agent.call('navigate', { to: 'About' })).url, '/about');
    });

    it('says that the engine did not load, and tries again', async (t) => {
      const routes = { ...shop(), [ENGINE]: { status: 503 } };
      const { agent, page } = await visit(t, routes, { native });
      if (native) {
        const answer = await agent.call('read_page');
        assert.equal(failure(answer), 'failed http_error');
        assert.match(answer.error.message, /did not load/);
      } else
        await assert.rejects(
          page.evaluate(() => document.modelContext.getTools()),
          /did not load/,
        );
      delete routes[ENGINE];
      assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    });

    it('reports an unknown value, and registers nothing', async (t) => {
      const { agent, logs } = await visit(t, shop('', 'data-load="lazy"'), { native });
      assert.match(await until(() => logs[0]), /load must be eager or on-demand, not lazy/);
      assert.deepEqual(await names(agent), []);
    });

    it('starts when the page asks an element for ready, and takes its tool', async (t) => {
      const element = '<wcc-capabilities load="on-demand"></wcc-capabilities>';
      const { page } = await visit(t, shop(element, ''), { native });
      await whenWaiting(page);
      const offered = await page.evaluate(async () => {
        const element = document.querySelector('wcc-capabilities');
        const inputSchema = { type: 'object', properties: {} };
        element.register({ name: 'own', description: 'Own', sideEffect: 'none', inputSchema });
        await element.ready;
        if (sessionStorage.length > 0) throw new Error('The page was taken for an agent.');
        return [element.report().capabilities, await document.modelContext.getTools()].map((tools) =>
          tools.map(({ name }) => name).sort(),
        );
      });
      assert.deepEqual([...offered[0], 'go_to_page'].sort(), offered[1]);
      assert.deepEqual(
        offered[0].filter((name) => /own|search/.test(name)),
        ['own', 'search'],
      );
    });

    it('offers a <wcc-tool> that is drawn later', async (t) => {
      const { agent, page } = await visit(t, shop(noteForm()), { native });
      await whenWaiting(page);
      await page.evaluate((markup) => document.body.insertAdjacentHTML('beforeend', markup), optIn('prepare', '#note'));
      assert.equal((await agent.call('act', { note: 'Hello' })).status, 'prepared');
    });

    it("gives way to an import's runtime, with no tool twice", async (t) => {
      const app = await bundle("import { start } from './dist/lib/src/entries/index.js'; window.start = start");
      const { agent, page } = await visit(t, { ...shop(APP), '/app.js': app }, { native });
      await whenWaiting(page);
      await page.evaluate(() => window.start().ready);
      assert.deepEqual(
        (await names(agent)).filter((name) => /search/.test(name)),
        ['search'],
      );
      assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    });
  });
}

suite('open tools, under the native API', () => {
  it('check the first call, and are replaced only where the schema changes', async (t) => {
    const second = '<form action="/people"><input type="search" name="who" aria-label="Search people"></form>';
    const { agent, page } = await visit(t, shop(second));
    assert.equal((await agent.list()).find(({ name }) => name === 'filter').inputSchema.additionalProperties, true);
    await page.evaluate(() => {
      window.registered = [];
      const { registerTool } = ModelContext.prototype;
      ModelContext.prototype.registerTool = function (...given) {
        window.registered.push(given[0].name);
        return registerTool.apply(this, given);
      };
    });
    assert.deepEqual((await agent.call('filter', { kind: 'Sofa' })).error.allowed, ['All', 'Lamp']);
    await whenTyped(agent);
    assert.deepEqual((await page.evaluate(() => window.registered)).sort(), ['filter', 'search', 'search_people']);
    assert.deepEqual(
      (await names(agent)).filter((name) => /choose|go_to_page/.test(name)),
      ['go_to_page'],
    );
  });

  it('refuse a tool that the page has nothing for', async (t) => {
    const { agent } = await visit(t, shop());
    assert.equal(failure(await agent.call('go_to_page', { page: 'next' })), 'refused not_on_this_page');
  });

  it('follow the route and the settings, with no engine', async (t) => {
    const { agent, page } = await visit(t, shop('<wcc-capabilities exclude-paths="/account/*"></wcc-capabilities>'));
    assert.equal((await names(agent)).length, 9);
    await page.evaluate(() => history.pushState(null, '', '/account/orders'));
    await until(async () => (await names(agent)).length === 0);
    await page.evaluate(() => {
      history.pushState(null, '', '/');
      document.querySelector('wcc-capabilities').setAttribute('tools', 'read_page');
    });
    await until(async () => String(await names(agent)) === 'read_page');
    assert.equal(await hasEngine(page), false);
  });

  it("leave a name to the page's own tool", async (t) => {
    const own = `<script>document.modelContext.registerTool({ name: 'search', description: 'Own', execute: () => 'own' })</script>`;
    const { agent } = await visit(t, shop(own));
    assert.equal((await agent.list()).find(({ name }) => name === 'search').description, 'Own');
    assert.deepEqual(titles(await agent.call('page_search', LAMP)), LAMPS);
  });

  it('go on working, with no twins, in a context that cannot unregister', async (t) => {
    const init = () => {
      window.registered = {};
      const registerTool = (tool) => {
        if (tool.name in window.registered) throw new Error('Duplicate name');
        window.registered[tool.name] = tool;
      };
      document.modelContext = Object.freeze({ registerTool });
    };
    const { page } = await visit(t, shop(), { native: false, init });
    const describe = () => page.evaluate(() => window.registered.describe_page.execute({}));
    const { tools } = await until(describe);
    await sleep(300);
    assert.deepEqual((await describe()).tools, tools);
    assert.ok(tools.includes('search'));
    assert.doesNotMatch(await page.evaluate(() => Object.keys(window.registered).join()), /page_/);
  });

  it('answer in time when the engine hangs', async (t) => {
    const { agent } = await visit(t, { ...shop(), [ENGINE]: () => undefined });
    assert.equal(failure(await agent.call('read_page')), 'failed http_error');
  });
});

suite('the stand-in', () => {
  it('lists typed tools at its first use, and still works for an agent that keeps it', async (t) => {
    const { page } = await visit(t, shop(), { native: false });
    const seen = await page.evaluate(async () => {
      const context = document.modelContext;
      let changes = 0;
      context.addEventListener('toolchange', () => changes++);
      const filter = (await context.getTools()).find(({ name }) => name === 'filter');
      const answer = await context.executeTool(filter, { kind: 'Sofa' });
      return { changes, kinds: filter.inputSchema.properties.kind.enum, code: JSON.parse(answer).error.code };
    });
    assert.deepEqual(
      { ...seen, changes: seen.changes > 0 },
      { changes: true, kinds: ['All', 'Lamp'], code: 'invalid_input' },
    );
    await page.reload();
    assert.ok(await page.evaluate(async () => (await document.modelContext.getTools()).length > 3));
  });

  it('is not there with polyfill off', async (t) => {
    const { page } = await visit(t, shop('', 'data-polyfill="off"'), { native: false });
    assert.equal(await page.evaluate(() => 'modelContext' in document), false);
    assert.deepEqual(await fetched(page), ['wcc.js']);
  });
});

suite('an owner', () => {
  it('sees the same tools in both modes, on the command line', async (t) => {
    const routesIn = async (settings) => {
      const site = await siteOf(t, shop('', `${settings} data-prefix="shop"`));
      const { json, stderr } = await wcc(['audit', site.url, '--json', '--max-pages', '1']);
      assert.ok(json, stderr);
      return json.routes.map(({ tools, refused }) => ({ tools, refused }));
    };
    const onDemand = await routesIn('');
    assert.equal(onDemand[0].tools[0].name.startsWith('shop_'), true);
    assert.deepEqual(onDemand, await routesIn(EAGER));
  });

  it('and in the inspector', async (t) => {
    const rowsIn = async (settings) => {
      const { page } = await visit(t, { '/': html(CONTENT, { head: scriptTag(`${settings} data-inspect`) }) });
      await page.locator('wcc-inspector summary code').first().waitFor();
      return page.locator('wcc-inspector summary').allInnerTexts();
    };
    assert.deepEqual(await rowsIn(''), await rowsIn(EAGER));
  });
});
