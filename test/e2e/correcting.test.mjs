import assert from 'node:assert/strict';
import { it } from 'node:test';
import { until } from '../support/browser.mjs';
import { folderOf, wcc } from '../support/cli.mjs';
import { answerStatus, button, callTool, correct, panel, pick, saveErrand, tab } from '../support/inspector.mjs';
import { cards, failure, LAMPS, matching, NAMES, searchForm, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const TREES = ['Ash', 'Birch', 'Cedar', 'Elm'];

/** The scan takes the wrong list here, finds no pager, and withholds the select and the guide. */
function nursery({ query }, markup = '') {
  const shown = query.has('z') ? TREES.slice(2) : TREES.slice(0, 2);
  const body = `<div class="trees css-1x9f0a">${shown.map((name) => `<div><a href="/t/${name}">${name}</a></div>`).join('')}</div>
    <p><a href="/?z=1" class="onward mt-2">Onward ho, my friends</a></p>
    <select name="s" onchange="location = '/?z=1'"><option>Small<option>Tall</select>
    <a href="/guides/delete?id=1">Delete a stump</a><p id="owner" onclick="fetch('/pressed')">Call Ann</p><main>${cards()}</main>`;
  return html(body + markup, { settings: markup ? '' : 'data-inspect' });
}

suite('correcting by pointing', () => {
  it('explains, applies at once, and gives one block that works when pasted', async (t) => {
    const routes = {
      '/': (request) => nursery(request),
      '/about': html('<p>About</p>', { settings: 'data-inspect' }),
      '/guides/delete': html('<p>Dig.</p>'),
    };
    const { page, agent, site } = await visit(t, routes);
    const link = (name) => page.locator('body > :not(wcc-inspector)').getByText(name).first();
    assert.match(await pick(page, link('Amber Lamp')), /It is in result 1 of 12[^]*item-title\s+An item has a title/);
    assert.match(await pick(page, link('Delete a stump')), /It is withheld[^]*link-changes-state/);
    assert.match(await pick(page, link('Ash')), /a list of 2 that is not the results/);

    await correct(page, link('Ash'), 'The results');
    await until(async () => /read_results\s+2, from “Ash”/.test(await page.getByLabel('Tools now').textContent()));
    await correct(page, link('Onward'), 'The next page');
    await correct(page, page.locator('select[name=s]'), 'A filter');
    await panel(page).getByLabel('Name').fill('height');
    await page.keyboard.press('Tab');
    await correct(page, link('Delete a stump'), 'Safe');
    const block = await correct(page, link('Call Ann'), 'Hidden');
    assert.equal(
      block,
      `<wcc-capabilities exclude="#owner">
  <wcc-hint as="results" for="div.trees"></wcc-hint>
  <wcc-hint as="next" for="a.onward" label="Onward ho, my friends"></wcc-hint>
  <wcc-hint as="field" for="select[name='s']" name="height"></wcc-hint>
  <wcc-hint as="safe" for="a[href^='/guides/delete?']" label="Delete a stump" paths="/"></wcc-hint>
</wcc-capabilities>`,
    );
    assert.deepEqual(site.lines(), ['GET /']);
    await page.goto(`${site.url}/about`);
    await panel(page).getByText('Checked on / (1 match), /about (no matches).').first().waitFor();

    await page.evaluate(() => sessionStorage.clear());
    routes['/'] = (request) => nursery(request, block);
    await page.goto(site.url);
    assert.ok((await agent.tools()).filter.inputSchema.properties.height);
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), ['Cedar', 'Elm']);
    assert.doesNotMatch((await agent.call('read_page', { whole: true })).text, /Call Ann/);
    assert.equal((await agent.call('navigate', { to: 'Delete a stump' })).text, 'Dig.');
  });

  it('gives one block with all that was pasted, in which a new pick replaces the old', async (t) => {
    const pasted = (results) => `<wcc-capabilities prefix="my" exclude="#owner, :is(.a, .b)">
  <wcc-hint as="field" for="select[name='s']" name="height"></wcc-hint>
  <wcc-hint as="results" for="${results}" paths="/"></wcc-hint>
  <wcc-hint as="reads" request="POST /api/*"></wcc-hint>
  <wcc-tool for="select" name="sizes" mode="prepare"></wcc-tool>
</wcc-capabilities>`;
    const withBlock = (block) => (request) => nursery(request, `${block}<wcc-capabilities inspect></wcc-capabilities>`);
    const routes = { '/': withBlock(pasted('ul.cards')) };
    const { page, agent } = await visit(t, routes);
    const first = async () => titles(await agent.call('my_read_results'))[0];
    assert.equal(await first(), 'Amber Lamp');
    assert.equal(await correct(page, page.getByRole('link', { name: 'Ash' }), 'The results'), pasted('div.trees'));
    await until(async () => (await first()) === 'Ash');
    await button(page, 'Undo my changes').click();
    await until(async () => (await first()) === 'Amber Lamp');

    routes['/'] = withBlock(await correct(page, page.getByRole('link', { name: 'Ash' }), 'The results'));
    await page.reload();
    await until(async () => /^\s*Correct\s+4\s*$/.test(await tab(page, 'Correct').textContent()));
    assert.deepEqual([await panel(page).locator('pre').count(), await first()], [0, 'Ash']);
    await button(page, 'Remove: Hidden').first().click();
    assert.match(
      await panel(page).locator('pre').textContent(),
      /^<wcc-capabilities prefix="my" exclude=":is\(.a, .b\)">/,
    );
  });

  it('keeps a replaced hint for its other paths, and writes no counter or origin into a selector', async (t) => {
    const block =
      '<wcc-capabilities inspect><wcc-hint as="results" for="ul.cards" paths="/ /blog/*"></wcc-hint></wcc-capabilities>';
    const brand = (host) =>
      `<p class="box-3 brand"><a href="http://${host}">Home</a> <a href="http://${host}/about">About</a></p>`;
    const { page } = await visit(t, { '/': (request) => nursery(request, brand(request.headers.host) + block) });
    await correct(page, page.getByRole('link', { name: 'About' }), 'Hidden');
    assert.equal(
      await correct(page, page.getByRole('link', { name: 'Ash' }), 'The results'),
      `<wcc-capabilities exclude="a[href$='/about']">
  <wcc-hint as="results" for="ul.cards" paths="/blog/*"></wcc-hint>
  <wcc-hint as="results" for="div.trees" paths="/"></wcc-hint>
</wcc-capabilities>`,
    );
    await pick(page, page.getByRole('link', { name: 'Home' }));
    await button(page, 'Widen').click();
    await button(page, /^Hidden/).click();
    assert.match(await panel(page).locator('pre').textContent(), /, p.brand">/);
  });

  it('walks a picked pager of plain parts, which gains Previous, to its last page', async (t) => {
    const script = `<script>const pages = ${JSON.stringify([0, 4, 8].map((start) => cards(NAMES.slice(start, start + 4))))};
      function show(number) {
        out.innerHTML = pages[number];
        strip.innerHTML = (number > 0 ? '<div onclick="show(' + (number - 1) + ')">Zurückblättern</div>' : '') + (number < 2 ? '<div onclick="show(' + (number + 1) + ')">Onward ho</div>' : '');
      }
      show(0);</script>`;
    const body = `<main><div id="out"></div><div id="strip"></div></main>${script}`;
    const routes = { '/': html(body, { settings: 'data-inspect' }) };
    const { page, agent } = await visit(t, routes);
    const block = await correct(page, page.locator('#strip div'), 'The next page');
    assert.doesNotMatch(block, /:nth|:last|:first/);

    routes['/'] = html(body + block);
    await page.evaluate(() => sessionStorage.clear());
    await page.reload();
    for (const start of [4, 8])
      assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), NAMES.slice(start, start + 4));
    assert.equal(failure(await agent.call('go_to_page', { page: 'next' })), 'refused not_on_this_page');
    assert.deepEqual(await page.locator('h3').allTextContents(), NAMES.slice(8));
  });

  it('hides one product by what it is, and asks where only its position would do', async (t) => {
    const body = `<main>${cards()}</main><div id="notes"><p>One note</p><p>Another note</p></div>`;
    const { page } = await visit(t, { '/': html(body, { settings: 'data-inspect' }) });
    assert.match(
      await correct(page, page.locator('.card p').nth(1), 'Hidden'),
      /exclude="li.card:has\(\[href='\/p\/2'\]\) > p"/,
    );
    assert.doesNotMatch(await correct(page, page.locator('#notes p').last(), 'Hidden'), /notes/);
    assert.match(await panel(page).textContent(), /Only its position tells this apart/);
  });

  it('picks by keyboard alone, without the native API', async (t) => {
    const { page, agent, site } = await visit(t, { '/': (request) => nursery(request) }, { native: false });
    await tab(page, 'Tools').focus();
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key, { delay: 30 });
    };
    await press('End', 'ArrowLeft', 'Tab', 'Tab', 'Enter', 'ArrowDown', 'ArrowDown', 'ArrowLeft', 'ArrowLeft', 'Enter');
    assert.match(await page.getByRole('group', { name: 'What it became' }).textContent(), /div.trees/);
    await press('Tab', 'Tab', 'Enter');
    await until(async () => titles(await agent.call('read_results'))[0] === 'Ash');
    assert.deepEqual(site.lines(), ['GET /']);
    await button(page, 'Remove').click();
    await until(async () => titles(await agent.call('read_results'))[0] === LAMPS[0]);
  });

  it('saves an errand that passes, and fails once the page is broken', async (t) => {
    const shop =
      (list) =>
      ({ query }) =>
        html(
          `${searchForm()}<main><p>${matching(query.get('q')).length} results</p>${list(matching(query.get('q')))}</main>`,
          { settings: 'data-inspect' },
        );
    const routes = {
      '/': shop(cards),
      '/search': shop(cards),
      '*': html('<main><h1>Cobalt Lamp</h1></main>', { title: 'Cobalt Lamp', settings: 'data-inspect' }),
    };
    const { page } = await visit(t, routes, { context: {} });
    await callTool(page, 'search', { query: 'lamp' });
    await page.waitForURL(/q=lamp/);
    await callTool(page, 'open_result', { position: '2' });
    await page.waitForURL(/p.4/);
    await answerStatus(page).waitFor();
    const errand = await saveErrand(page);
    assert.deepEqual(
      JSON.parse(errand).steps.map(({ action }) => action),
      ['open', 'run', 'expect', 'run', 'expect'],
    );

    const file = `${folderOf(t, { 'errand.json': errand })}/errand.json`;
    const passing = await wcc(['replay', file]);
    assert.equal(passing.status, 0, passing.stdout);
    routes['/search'] = shop((names) => cards(names).replaceAll('€', ''));
    const failing = await wcc(['replay', file]);
    assert.equal(failing.status, 1);
    assert.match(failing.stdout, /results.items\[0\].price: expected 10, got nothing/);
  });
});
