// What browsers and their agents do around our tools: when they look, what they keep, and when they give up.
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { agentFor, launch, sleep, until } from '../support/browser.mjs';
import { APP, bundle } from '../support/bundle.mjs';
import { folderOf, siteOf } from '../support/cli.mjs';
import { cards, failure, LAMPS, searchForm, titles } from '../support/markup.mjs';
import { answerDialogs, suite, visit } from '../support/scene.mjs';
import { script } from '../support/scripted.mjs';
import { certificateIn, html, resultsPage, scriptTag, serve, TAGS } from '../support/site.mjs';
import { trialToken, TRUST_TOKENS } from '../support/trial-token.mjs';

const LAMP = { query: 'lamp' };
const CONTENT = `${searchForm()}<main><h1>Lamps</h1>${cards()}</main>`;
const shop = (head = scriptTag(), more = '') => ({ '/': html(CONTENT + more, { head }), '/search': resultsPage });
const fetched = (page) =>
  page.evaluate(() =>
    performance.getEntriesByType('resource').flatMap(({ name }) => /\/wcc\/(.*)/.exec(name)?.[1] ?? []),
  );
const sdk = (source) => bundle(`import { defineTool, start } from 'wcc-capabilities'; ${source}`);

/** The three ways in which a page comes to have a context. The W3C's polyfill is the one that Firefox gets. */
const APIS = {
  native: { native: true },
  "MCP-B's polyfill": { native: false },
  "the W3C's polyfill": {
    native: false,
    init: () => Object.defineProperty(window, 'originAgentCluster', { value: false }),
  },
};

suite('an agent that looks at once', () => {
  const init = () => {
    const { registerTool } = ModelContext.prototype;
    window.registered = [];
    Object.assign(ModelContext.prototype, {
      registerTool: (...given) => (window.registered.push(given[0]), registerTool.apply(document.modelContext, given)),
      waitForToolsUntil(promise) {
        window.asked ??= {
          isInTime: !window.isParsed,
          names: promise.then(() => window.registered.map(({ name }) => name)),
        };
      },
    });
    addEventListener('DOMContentLoaded', () => (window.isParsed = true));
    addEventListener('load', () => (window.atLoad = window.registered.map(({ name, title }) => `${name}: ${title}`)));
  };
  const asked = (page) => page.evaluate(async () => [window.asked.isInTime, await window.asked.names]);

  for (const [name, tag] of Object.entries({
    ...TAGS,
    'the tag with no defer': '<script src="/wcc/wcc.js"></script>',
  })) {
    it(`is asked to wait, and has titled tools by the load event: ${name}`, async (t) => {
      const { page } = await visit(t, shop(tag), { init, latency: 100 });
      const [isInTime, names] = await asked(page);
      assert.deepEqual([isInTime, names.length], [true, 9]);
      assert.deepEqual((await page.evaluate(() => window.atLoad)).slice(0, 4), [
        'search: Search',
        'filter: Filter',
        'go_to_page: Go to page',
        'open_result: Open result',
      ]);
    });
  }

  it("gets the page's own schemas from getTools, where the scan has begun", async (t) => {
    const { agent, page } = await visit(t, shop(TAGS['the eager tag']), { latency: 100 });
    const { inputSchema } = (await agent.list()).find(({ name }) => name === 'search');
    const isWrapped = await page.evaluate(() => Object.hasOwn(document.modelContext, 'getTools'));
    assert.deepEqual([inputSchema.additionalProperties, isWrapped], [false, false]);
  });

  it('waits for the scan where a setting needs one', async (t) => {
    const { page } = await visit(t, shop(scriptTag('data-signed-in="off"')), { init, latency: 100 });
    const [isInTime, names] = await asked(page);
    assert.deepEqual([isInTime, names.includes('search'), names.includes('filter')], [true, true, false]);
  });

  it('waits for the tools of start()', async (t) => {
    const { page } = await visit(t, { ...shop('', APP), '/app.js': await sdk('start()') }, { init });
    const [isInTime, names] = await asked(page);
    assert.deepEqual([isInTime, names.includes('search')], [true, true]);
  });

  it('gets tools from a browser that never answers getTools, and refuses to wait', async (t) => {
    const init = () =>
      void Object.assign(ModelContext.prototype, {
        getTools: () => new Promise(() => {}),
        waitForToolsUntil() {
          throw new DOMException('Too late', 'InvalidStateError');
        },
      });
    const { page } = await visit(t, shop(), { init });
    assert.deepEqual(titles(await page.webmcp.callTool('search', LAMP)), LAMPS);
    await page.waitForURL(/q=lamp/);
  });
});

suite('an agent in the page', () => {
  for (const [api, options] of Object.entries(APIS)) {
    it(`keeps the tools whose schema is fixed, and calls them again (${api})`, async (t) => {
      const { page } = await visit(t, shop(), options);
      const outcomes = await page.evaluate(async () => {
        const context = document.modelContext;
        const tools = await context.getTools();
        const seen = [];
        for (const [name, input] of [
          ['read_page', {}],
          ['read_page', {}],
          ['go_to_page', { page: '2' }],
          ['read_results', {}],
        ]) {
          const answer = JSON.parse(
            await context.executeTool(
              tools.find((tool) => tool.name === name),
              input,
            ),
          );
          seen.push(answer.error?.code ?? answer.status);
          await new Promise((resolve) => setTimeout(resolve, 100));
        }
        return seen;
      });
      assert.deepEqual(outcomes, ['succeeded', 'succeeded', 'not_on_this_page', 'succeeded']);
    });

    if (options.native) continue;

    it(`passes an object, JSON text or nothing (${api})`, async (t) => {
      const { page } = await visit(t, shop(), options);
      const counts = await page.evaluate(async () => {
        const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'read_results');
        const first = async (...input) =>
          JSON.parse(await document.modelContext.executeTool(tool, ...input)).results.items[0].position;
        return [await first({ offset: 2 }), await first('{"offset":3}'), await first()];
      });
      assert.deepEqual(counts, [3, 4, 1]);
    });

    it(`finds a neighbour's tools, which loaded nothing (${api})`, async (t) => {
      const neighbour = `<script type="module">const gone = new AbortController();
        window.changes = 0;
        document.modelContext?.addEventListener('toolchange', () => window.changes++);
        await document.modelContext?.registerTool({ name: 'search', description: 'Theirs', execute: () => ({ from: 'them' }) });
        await document.modelContext?.registerTool({ name: 'gone', description: 'Gone', execute() {} }, { signal: gone.signal });
        gone.abort();
        window.isDone = true</script>`;
      const { agent, page, logs } = await visit(t, shop(scriptTag(), neighbour), options);
      await page.waitForLoadState('networkidle');
      assert.deepEqual([await page.evaluate('window.isDone'), await fetched(page)], [true, ['wcc.js']]);
      const names = (await agent.list()).map(({ name }) => name);
      assert.deepEqual(names.filter((name) => /search|gone/.test(name)).sort(), ['page_search', 'search']);
      assert.deepEqual(
        [await agent.send('search'), await page.evaluate('window.changes > 0'), logs],
        [{ from: 'them' }, true, []],
      );
    });
  }
});

suite('an origin-trial token', () => {
  const trusting = launch({ native: false, args: [TRUST_TOKENS, '--host-resolver-rules=MAP shop.test 127.0.0.1'] });
  after(async () => (await trusting).close());

  async function open(t, routesFor) {
    const routes = {};
    const site = await siteOf(t, routes);
    Object.assign(routes, await routesFor(site.url));
    const page = await (await trusting).newPage();
    t.after(() => page.close());
    await page.goto(site.url);
    return page;
  }
  const addToken = (page) =>
    page.evaluate(
      (content) =>
        document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'origin-trial', content })),
      trialToken({ origin: new URL(page.url()).origin }),
    );
  const isNative = (page) => page.evaluate(() => String(document.modelContext?.registerTool).includes('[native code]'));

  for (const [name, routesFor] of Object.entries({
    'the default tag': () => shop(),
    'the eager tag, after the polyfill': () => shop(scriptTag('data-load="eager"')),
    'a tag with polyfill off': () => shop(scriptTag('data-polyfill="off"')),
    'start() with polyfill off': async () => ({ ...shop('', APP), '/app.js': await sdk('start({ polyfill: false })') }),
  })) {
    it(`that another script adds late gets native tools from ${name}`, async (t) => {
      const page = await open(t, routesFor);
      await sleep(1500);
      assert.equal(await isNative(page), false);
      await addToken(page);
      await until(
        async () => (await isNative(page)) && (await agentFor(page).list()).some((tool) => tool.name === 'search'),
      );
      const answer = await page.evaluate(async () => {
        const tool = (await document.modelContext.getTools()).find((each) => each.name === 'read_results');
        return JSON.parse(await document.modelContext.executeTool(tool, {}));
      });
      assert.equal(answer.results.onPage, 12);
    });
  }

  it('turns the native API on for the HTTPS origin that it names, until it expires', async (t) => {
    const routes = {};
    const site = await serve(routes, {}, 0, certificateIn(folderOf(t)));
    t.after(site.close);
    const origin = site.url.replace('http://127.0.0.1', 'https://shop.test');
    const page = await (await trusting).newPage({ ignoreHTTPSErrors: true });
    t.after(() => page.close());
    const [valid, expired, foreign] = [{ origin }, { origin, expiry: 1e9 }, {}].map(trialToken);
    for (const [tokens, expected] of [
      [expired, false],
      [foreign, false],
      [`${foreign} ${valid}`, true],
    ]) {
      Object.assign(routes, shop(scriptTag(`data-origin-trial="${tokens}"`)));
      await page.goto(origin);
      assert.equal(await isNative(page), expected);
    }
    assert.deepEqual(titles(await agentFor(page, { native: false }).send('search', LAMP)), LAMPS);
    assert.ok(site.lines().includes('GET /search?q=lamp'));
  });

  it('of a third party works on our tag, and the inspector knows it behind a wrapper', async (t) => {
    const cdn = await serve({});
    t.after(cdn.close);
    const token = trialToken({ origin: cdn.url, isThirdParty: true });
    const wrap = `const { registerTool } = document.modelContext;
      document.modelContext.registerTool = (...given) => registerTool.apply(document.modelContext, given)`;
    const page = await open(t, () =>
      shop(`<script src="${cdn.url}/wcc/wcc.js" data-origin-trial="${token}" data-inspect></script>${script(wrap)}`),
    );
    await page.locator('wcc-inspector summary code').first().waitFor();
    const said = await page.locator('wcc-inspector').evaluate(({ shadowRoot }) => shadowRoot.textContent);
    assert.match(said, /native/i);
    assert.doesNotMatch(said, /token|polyfill/i);
  });
});

suite('a call that takes too long', () => {
  const slowWrite = async (ms) => ({
    '/': html(APP, { head: '' }),
    '/app.js': await sdk(`start().register(defineTool({ name: 'save', description: 'Save it', sideEffect: 'persistent',
      execute: async (_, { signal }) => {
        window.began = true;
        await new Promise((resolve) => setTimeout(resolve, ${ms}));
        await fetch('/saved', { method: 'POST', signal });
      } }))`),
    '/saved': 'ok',
  });

  it('is answered before the agent gives up, and the write is left to finish', async (t) => {
    const { agent, page, site } = await visit(t, await slowWrite(27_000));
    answerDialogs(page, () => true);
    await agent.tools('save');
    const began = Date.now();
    const answer = await agent.send('save');
    assert.deepEqual([failure(answer), Date.now() - began < 30_000], ['failed outcome_unknown', true]);
    assert.equal((await agent.send('read_page')).status, 'succeeded');
    assert.deepEqual(await until(() => site.writes()[0]), 'POST /saved');
  });

  it('is not one for which the visitor took long to say yes', async (t) => {
    const { agent, page, site } = await visit(t, await slowWrite(100));
    answerDialogs(page, () => sleep(26_000).then(() => true));
    await agent.tools('save');
    assert.deepEqual([(await agent.send('save')).status, site.writes()], ['succeeded', ['POST /saved']]);
  });
});

suite('a call that loads a page', () => {
  it('leaves only once a slow browser has caught up', async (t) => {
    const init = () => {
      const { getTools } = ModelContext.prototype;
      ModelContext.prototype.getTools = () =>
        new Promise((resolve) => setTimeout(resolve, 400)).then(() => getTools.call(document.modelContext));
    };
    const { page, site } = await visit(t, shop(), { init });
    assert.deepEqual(titles(await page.webmcp.callTool('search', LAMP)), LAMPS);
    await sleep(200);
    assert.deepEqual(site.lines(), ['GET /', 'GET /search?q=lamp']);
    await page.waitForURL(/q=lamp/);
  });
});
