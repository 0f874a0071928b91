// The tools come, and a call ends, whatever happens to the chunks and whatever the page has done to the language.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { cards, failure, LAMPS, searchForm, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { noteForm, optIn, script } from '../support/scripted.mjs';
import { html, resultsPage, ROOT, scriptTag } from '../support/site.mjs';

const LAMP = { query: 'lamp' };
const chunk = (name) =>
  `/wcc/${readdirSync(`${ROOT}dist`).find((file) => new RegExp(`^wcc-${name}-.{8}\\.js$`).test(file))}`;
const shop = () => ({
  '/': html(`${searchForm()}${noteForm()}${optIn('prepare', '#note')}`),
  '/search': resultsPage,
});

suite('a chunk', () => {
  for (const name of ['engine', 'polyfill', 'actions']) {
    it(`that fails once is loaded again: ${name}`, async (t) => {
      const routes = shop();
      routes[chunk(name)] = () => (delete routes[chunk(name)], { status: 503 });
      const { agent, page, site } = await visit(t, routes, { native: false });
      assert.equal((await agent.call('act', { note: 'Hello' })).status, 'prepared');
      const { capabilities } = await page.evaluate(() => document.querySelector('wcc-capabilities').report());
      assert.equal(capabilities.at(-1).name, 'act');
      assert.ok(site.lines().includes(`GET ${chunk(name)}`));
    });
  }

  it('that is gone asks for a reload', async (t) => {
    const { agent } = await visit(t, { ...shop(), [chunk('actions')]: { status: 404 } });
    assert.match((await agent.call('search', LAMP)).error.message, /nothing was done.*reload the page/);
  });

  it('that hangs is answered for in time, and is used if it comes after all', async (t) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const late = {
      headers: { 'content-type': 'text/javascript' },
      body: readFileSync(chunk('actions').replace('/wcc', `${ROOT}dist`)),
    };
    const { agent, site } = await visit(t, { ...shop(), [chunk('actions')]: () => released.then(() => late) });
    assert.equal(failure(await agent.call('search', LAMP)), 'failed http_error');
    release();
    assert.deepEqual(titles(await agent.call('search', { query: 'ivory t' })), ['Ivory Teapot']);
    assert.doesNotMatch(site.lines().join(), /q=lamp/);
  });
});

suite('an old library or browser', () => {
  const debian = (file) =>
    script(
      readFileSync(`/usr/share/javascript/${file}`, 'utf8')
        .replaceAll('</script', '<\\/script')
        .replaceAll('<!--', '<\\!--'),
    );
  // CI installs these, so there a missing one is a failure.
  const hasLibraries =
    process.env.CI || ['prototype', 'mootools'].every((name) => existsSync(`/usr/share/javascript/${name}`));
  const heads = {
    'Prototype 1.7.3': () => debian('prototype/prototype.js'),
    'MooTools 1.4.5': () => debian('mootools/mootools.js'),
    'Array.prototype.toJSON': () => script("Array.prototype.toJSON = function () { return '[' + this.join() + ']' }"),
    'no originAgentCluster': () => script('delete window.originAgentCluster'),
  };
  for (const [name, head] of Object.entries(heads)) {
    for (const native of [true, false]) {
      const skip = /^(Proto|Moo)/.test(name) && !hasLibraries && 'needs libjs-prototype and libjs-mootools';
      it(`${name} leaves the tools working (${native ? 'native' : 'polyfill'})`, { skip }, async (t) => {
        const options = { head: head() + scriptTag() };
        const filters = `<form class="filters" action="/search"><label>Kind <select name="q"><option>All<option>Lamp</select></label><button>Filter</button></form>`;
        const home = html(
          `${searchForm()}<nav><a href="/">Home</a></nav>${filters}<main>${cards()}</main><wcc-capabilities></wcc-capabilities>`,
          options,
        );
        const routes = {
          '/': home,
          '/search': (request) =>
            resultsPage(request, options).replace('<main>', '<nav><a href="/">Home</a></nav><main>'),
        };
        const { agent, logs } = await visit(t, routes, { native });
        assert.deepEqual((await agent.tools('filter')).filter.inputSchema.properties.kind.enum, ['All', 'Lamp']);
        assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
        assert.deepEqual(titles(await agent.call('read_results')), LAMPS);
        assert.equal((await agent.call('navigate', { to: 'Home' })).url, '/');
        assert.equal((await agent.call('describe_page')).controls.length, 2);
        assert.deepEqual((await agent.call('filter', { kind: 'Sofa' })).error.allowed, ['All', 'Lamp']);
        assert.deepEqual(titles(await agent.finish('filter', { kind: 'Lamp' })), LAMPS);
        assert.deepEqual(logs, []);
      });
    }
  }
});
