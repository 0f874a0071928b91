// What the visitor or the owner could lose through a call that only reads: a message, a draft, their place, a secret.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { cards, failure, LAMPS, NAMES, searchForm, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { noteForm, optIn, OUT, script, scriptedSearch } from '../support/scripted.mjs';
import { html, resultsPage } from '../support/site.mjs';

const LAMP = { query: 'lamp' };
const SIGN_OUT = '<a href="/logout">Sign out</a>';
const ABOUT = '<nav><a href="/about">About</a></nav>';

suite('reading ahead', () => {
  for (const [settings, requests] of [
    ['', 1],
    ['data-read-ahead="on"', 2],
  ]) {
    it(`asks ${requests === 1 ? 'once' : 'twice'} for a signed-in visitor's page, with ${settings || 'no setting'}`, async (t) => {
      let shown = 0;
      const about = () =>
        html(
          `${SIGN_OUT}<main><p>We sell lamps and teapots to everyone.</p>${shown++ ? '' : '<p>Your order has shipped.</p>'}</main>`,
        );
      const { agent, page } = await visit(t, { '/': html(SIGN_OUT + ABOUT, { settings }), '/about': about });
      assert.match((await agent.finish('navigate', { to: 'About' })).text, /Your order has shipped/);
      assert.deepEqual([shown, await page.getByText('Your order has shipped').count()], [requests, 2 - requests]);
    });
  }

  it('does not move a place that the session keeps twice', async (t) => {
    let at = 0;
    const list = ({ query }) =>
      html(
        `<main>${cards(NAMES.slice((at += query.has('go') ? 3 : 0), at + 3))}<nav class="pagination"><a rel="next" href="?go=next">Next</a></nav></main>`,
      );
    const { agent, page } = await visit(t, { '/': list });
    assert.deepEqual(titles(await agent.finish('go_to_page', { page: 'next' })), NAMES.slice(3, 6));
    assert.equal(await page.locator('h3').first().innerText(), NAMES[3]);
  });

  it('does not follow a write', async (t) => {
    const sends = script(
      "note.onsubmit = (event) => (event.preventDefault(), fetch('/notes', { method: 'POST', body: note.text.value }))",
    );
    const { agent, page, site } = await visit(t, {
      '/': html(ABOUT + noteForm() + sends + optIn('confirm')),
      '*': html('<p>Us</p>'),
    });
    page.on('dialog', (dialog) => dialog.accept());
    await agent.call('act', { note: 'Hello' });
    await agent.finish('navigate', { to: 'About' });
    assert.deepEqual(site.lines(), ['GET /', 'POST /notes', 'GET /about']);
  });

  it('says so, and stops, when the page that arrives is another', async (t) => {
    let turn = 0;
    const { agent, site } = await visit(t, {
      '/': html(searchForm()),
      '/search': () => html(`${searchForm()}<main>${cards(turn++ ? LAMPS.toReversed() : LAMPS)}</main>`),
    });
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    const answer = await agent.call('read_results');
    assert.deepEqual([titles(answer), /differs from the last answer/.test(answer.message)], [LAMPS.toReversed(), true]);
    await agent.call('search', { query: 'amp' });
    assert.equal(site.lines().filter((line) => line.endsWith('q=amp')).length, 1);
  });
});

suite("the visitor's text", () => {
  const steps = `${ABOUT}<main id="step"><label>Name <input></label>
    <button onclick="step.innerHTML = '<label>Town <input></label>'">Continue</button> <button onclick="step.innerHTML = ''">Cancel</button></main>`;

  for (const [button, expected] of [
    ['Continue', 'unsaved_input'],
    ['Cancel', undefined],
  ]) {
    it(`in an earlier step ${expected ? 'keeps the tab here' : 'does not, once it is cancelled'}`, async (t) => {
      const { agent, page } = await visit(t, { '/': html(steps), '/about': html('<p>Us</p>') });
      await page.getByLabel('Name').fill('Half a name');
      await page.getByText(button).click();
      if (expected) await page.getByLabel('Town').click();
      assert.equal((await agent.call('navigate', { to: 'About' })).error?.code, expected);
    });
  }

  it('is put back where a call makes the page draw its box again', async (t) => {
    const box = '<textarea aria-label="Note"></textarea>';
    const { agent, page } = await visit(
      t,
      `${scriptedSearch(`out.innerHTML = '${cards(LAMPS)}'; side.innerHTML = '${box}'`)}<aside id="side">${box}</aside>${OUT}${ABOUT}`,
    );
    await page.getByLabel('Note').fill('Half a thought');
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
    assert.equal(await page.getByLabel('Note').inputValue(), 'Half a thought');
    assert.equal(failure(await agent.call('navigate', { to: 'About' })), 'refused unsaved_input');
  });

  it('keeps a tab from being pressed', async (t) => {
    const { agent, page } = await visit(
      t,
      `<main><div role="tablist"><b role="tab" aria-selected="true">Write</b><b role="tab" onclick="panel.remove()">Sizes</b></div>
      <div id="panel"><textarea aria-label="Note"></textarea></div></main>`,
    );
    await page.getByLabel('Note').fill('Half a thought');
    assert.equal(failure(await agent.call('choose', { tab: 'Sizes' })), 'refused unsaved_input');
    assert.equal(await page.getByLabel('Note').inputValue(), 'Half a thought');
  });
});

suite('the tab stays', () => {
  it('where a search is made for a frame', async (t) => {
    const { agent, page, site } = await visit(t, {
      '/': html(`${searchForm('action="/search" target="hits"')}<iframe name="hits"></iframe>`),
      '/search': resultsPage,
    });
    assert.match((await agent.call('search', LAMP)).error.message, /frame/);
    assert.deepEqual([page.url(), site.lines()], [`${site.url}/`, ['GET /', 'GET /search?q=lamp']]);
  });

  it('where a result is on another site', async (t) => {
    const { agent, page, site } = await visit(
      t,
      `<main>${cards().replaceAll('href="/', 'href="https://elsewhere.test/')}</main>`,
    );
    const answer = await agent.call('open_result', { position: 1 });
    assert.deepEqual([failure(answer), page.url()], ['refused withheld', `${site.url}/`]);
    assert.match(answer.error.message, /another site.*https:\/\/elsewhere\.test\//);
  });
});

suite('what is kept from agents', () => {
  const rows = (all) => all.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}`).join('')}`).join('');

  for (const [name, body] of Object.entries({
    'a table of settings': `<table><tr><th>Name<th>Value${rows([
      ['api_key', 'zzsecret'],
      ['db_password', 'zzsecret'],
      ['url', 'postgresql://app:zzsecret@db/shop'],
      ['depth', 'deep'],
    ])}</table>`,
    'columns that are named so': `<table><tr><th>Run<th>api_key<th>Password<th>Depth${rows(NAMES.map((run) => [run, 'zzsecret', 'zzsecret', 'deep']))}</table>`,
    'cards and a list of terms': `<ul class="results">${NAMES.map((card) => `<li><h3><a href="/p">${card}</a></h3><p>deep, DB_PASSWORD=zzsecret1</p>`).join('')}</ul>
      <dl><dt>Client secret<dd>zzsecret2</dl><pre>redis://:zzsecret@cache\nsk-zzsecret0123456789abc</pre>`,
  })) {
    it(`secrets in ${name}, from every answer`, async (t) => {
      const { agent } = await visit(t, `<main><h1>Parameters</h1>${body}</main>`);
      for (const reader of ['read_results', 'read_page'])
        assert.match(JSON.stringify(await agent.call(reader, { maxChars: 12_000 })), /deep/);
      await agent.call('read_page', { whole: true, query: 'password', maxChars: 12_000 });
      await agent.call('describe_page', { section: 'links' });
      assert.doesNotMatch(agent.said.join(), /zzsecret/);
    });
  }

  it('not what a manual says about them', async (t) => {
    const { agent } = await visit(
      t,
      `<main><h1>Options</h1><table><tr><th>Option<th>Type${rows([
        ['password', 'string'],
        ['api_key', 'The key to use'],
      ])}</table>
      <p>Password: choose a long one.</p><pre>token = getToken()\nmax_tokens: 4096</pre></main>`,
    );
    assert.doesNotMatch((await agent.call('read_page')).text, /…/);
  });

  for (const [pattern, address] of [
    ['/staff/*', '/staff/pay'],
    ['/?page_id=7', '/?lang=en&page_id=7'],
  ]) {
    it(`the links and results that lead to ${pattern}`, async (t) => {
      const hit = `<li class="card"><h3><a href="${address}">zzstaff pay</a></h3><p>zzstaff salaries</p></li>`;
      const body = `<nav><a href="${address}">zzstaff</a> <a href="/?page_id=70">Shop</a></nav><main>${cards(LAMPS).replace('</ul>', `${hit}</ul>`).replace('</h3>', `$&<a href="${address}">zzstaff author</a>`)}</main>`;
      const { agent, page, site } = await visit(t, {
        '*': html(body, { settings: `data-exclude-paths="${pattern}"` }),
      });
      assert.deepEqual(titles(await agent.call('read_results')), LAMPS);
      await agent.call('read_page', { whole: true });
      assert.equal(
        (await agent.call('describe_page', { section: 'links' })).links.some(({ label }) => label === 'Shop'),
        true,
      );
      const { refused } = await agent.call('describe_page', { section: 'refused' });
      assert.deepEqual(
        refused.map(({ code, count }) => [code, count]),
        [['excluded', 3]],
      );
      assert.equal((await agent.call('navigate', { to: address })).isError, true);
      assert.doesNotMatch(agent.said.join(), /zzstaff/);
      assert.deepEqual(site.lines(), ['GET /']);
      await page.goto(site.url + address);
      await page.waitForLoadState('networkidle');
      assert.deepEqual(await agent.list(), []);
    });
  }

  it('a signed-in page whose way out is drawn only in an open menu, with signed-in off', async (t) => {
    const toolsWith = async (more) => {
      const header = `<header><button aria-haspopup="menu" aria-label="Account menu">AB</button>${more}</header>`;
      const { page } = await visit(t, `${header}${searchForm()}<wcc-capabilities signed-in="off"></wcc-capabilities>`);
      return page.evaluate(async () => (await document.querySelector('wcc-capabilities').rescan()).capabilities.length);
    };
    assert.deepEqual([await toolsWith(''), (await toolsWith('<a href="/login">Sign in</a>')) > 0], [0, true]);
  });

  it('a sort order on a page of settings', async (t) => {
    const group = `<div role="radiogroup" aria-label="Default sort order">${['Name', 'Price'].map((by) => `<label><input type="radio" name="by">${by}</label>`).join('')}</div>`;
    const { agent } = await visit(t, `<main><h1>Settings</h1>${group}</main>`);
    const { filter, choose } = await agent.tools();
    assert.deepEqual([filter, choose], [undefined, undefined]);
  });
});
