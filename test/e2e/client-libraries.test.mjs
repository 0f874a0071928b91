// The gate against the libraries that applications really send with. The server's state is the witness.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sleep, until } from '../support/browser.mjs';
import { APP } from '../support/bundle.mjs';
import { CLIENT_NAMES, rowsFor, serveClient } from '../support/clients.mjs';
import { cards, failure, NAMES, searchForm, titles } from '../support/markup.mjs';
import { open, suite, visit, watchRequests } from '../support/scene.mjs';
import { script } from '../support/scripted.mjs';
import { html } from '../support/site.mjs';

/** Writes at once and after a debounce, and tries each once more if it fails. */
const DEED = script(`window.tries = 0;
  const attempt = (left) => Promise.resolve().then(client.write).then(() => tries++, () => (tries++, left && setTimeout(attempt, 200, left - 1)));
  let debounce;
  function deed() {
    if (window.isDone) return;
    window.isDone = true;
    attempt(1);
    clearTimeout(debounce);
    debounce = setTimeout(attempt, 500, 1);
  }`);

const CONTROLS = {
  'a row': {
    markup: `<table><tr><th>Name<th>State${NAMES.map((name) => `<tr onclick="deed()"><td>${name}<td>New`).join('')}</table>`,
    call: ['open_result', { position: 2 }],
    byHand: (page) => page.getByText(NAMES[1]).click(),
  },
  'a tab': {
    markup:
      '<div role="tablist"><b role="tab" aria-selected="true">Details</b> <b role="tab" onclick="deed()">Sizes</b></div>',
    call: ['choose', { tab: 'Sizes' }],
    byHand: (page) => page.getByText('Sizes').click(),
  },
  "a menu's button": {
    markup: '<button aria-haspopup="menu" onclick="deed()">Account</button>',
    call: ['navigate', { to: 'Account' }],
    byHand: (page) => page.getByText('Account').click(),
  },
  'a toggle': {
    markup: `<label><input type="checkbox" onchange="deed()"> In stock</label>${cards()}`,
    call: ['filter', { in_stock: true }],
    byHand: (page) => page.getByLabel('In stock').click(),
  },
  'a filter': {
    markup: `<aside aria-label="Filters"><label>Kind <select onchange="deed()"><option>All<option>Lamp<option>Teapot</select></label></aside>${cards()}`,
    call: ['filter', { kind: 'Lamp' }],
    byHand: (page) => page.getByLabel('Kind').press('End'),
  },
};

async function openClient(t, name, body, more) {
  const site = await serveClient(t, name, html(APP + body), more);
  const scene = await open(t, site.url, { allowsErrors: name === 'Turbo' });
  await scene.page.evaluate('window.ready');
  return { site, ...scene };
}

suite(
  'a write by a library',
  () => {
    for (const name of CLIENT_NAMES) {
      for (const [control, { markup, call, byHand }] of Object.entries(CONTROLS)) {
        it(`${name}, from ${control}, leaves only when the visitor does it`, async (t) => {
          const { agent, page, site } = await openClient(t, name, `<main><h1>Shop</h1>${markup}</main>${DEED}`);
          const untilReceived = watchRequests(page);
          const answer = agent.send(...call);
          // The visitor's clicks on blank space free nothing.
          await until(async () => (await page.mouse.click(1200, 700), page.evaluate('tries >= 4')), 'all four tries');
          // A library may send only after the call has seen that nothing came of its action.
          assert.match(failure(await answer), /^(refused withheld|failed effect_not_observed)$/);
          await untilReceived();
          assert.deepEqual(site.changes, []);

          await page.evaluate('isDone = false');
          await byHand(page);
          await until(() => site.changes.length >= 2, "the visitor's own writes");
        });
      }
    }
  },
  6,
);

it("the visitor's own use of a stopped control gets through, also where its cause is lost on the way", async (t) => {
  // A message from a worker is a task that no wrapper can trace to the click.
  const slow =
    script(`const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(postMessage, 600, 1)'])));
    window.tries = 0;
    worker.onmessage = () => fetch('/api/items/4', { method: 'PATCH' }).catch(() => {}).then(() => tries++);
    const deed = () => worker.postMessage(1);`);
  const body = `<main>${CONTROLS['a filter'].markup}</main><button onclick="deed()">Other</button>${slow}`;
  const { agent, page, site } = await visit(t, { '/': html(body), '/api/items/4': 'ok' });
  const patches = () => site.requests.filter(({ method }) => method === 'PATCH').length;
  await agent.send('filter', { kind: 'Lamp' });
  await sleep(1000);
  const tries = await page.evaluate('tries');
  await page.getByText('Other').click();
  await until(() => page.evaluate(`tries > ${tries}`));
  assert.equal(patches(), 0);
  await CONTROLS['a filter'].byHand(page);
  await until(() => patches() === 1, "the visitor's own write");
});

const LISTING = `${searchForm('id="finder"')}<label>Note <textarea id="note"></textarea></label>
  <main><aside aria-label="Filters"><label>Kind <select id="kind"><option>All<option>Lamp<option>Teapot</select></label></aside>
  <div id="out">${cards(rowsFor({}))}</div><nav class="pagination"><button id="more">Next page</button></nav></main>
  ${script(`const asked = { q: '', kind: 'All', page: 1 };
    const post = (path, body, method = 'POST') => fetch(path, { method, body: JSON.stringify(body) });
    async function show(change) {
      Object.assign(asked, { page: 1 }, change);
      post('/api/send', { type: 'event', payload: { website: 'w', hostname: 'h', screen: '1x1', data: asked } }).catch(() => {});
      await post('/auth/refresh', {});
      const names = await client.read({ ...asked });
      out.innerHTML = '<ul class="results">' + names.map((name) => '<li><h3><a href="/p/' + name + '">' + name + '</a></h3>In stock').join('') + '</ul>';
    }
    finder.onsubmit = (event) => (event.preventDefault(), show({ q: finder.q.value }));
    kind.onchange = () => show({ kind: kind.value });
    more.onclick = () => show({ page: asked.page + 1 });
    window.saves = 0;
    window.saving = setInterval(() => post('/api/drafts/1', { version: ++saves }, 'PUT'), 150);`)}`;

suite('a read by a library', () => {
  for (const name of CLIENT_NAMES) {
    it(`${name} searches, filters and pages beside analytics, an autosave and a token refresh`, async (t) => {
      const routes = { '/api/send': 'ok', '/auth/refresh': 'ok', '/api/drafts/1': 'ok' };
      const { agent, page, site } = await openClient(t, name, LISTING, routes);
      const count = (path) => site.requests.filter((request) => request.path === path).length;
      await until(() => count('/api/drafts/1') > 1);
      assert.deepEqual(titles(await agent.call('search', { query: 'ive' })), rowsFor({ q: 'ive' }));
      assert.deepEqual(titles(await agent.call('search', { query: 'am' })), rowsFor({ q: 'am' }));
      assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp' })), rowsFor({ kind: 'Lamp' }));
      assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), rowsFor({ kind: 'Lamp', page: 2 }));
      const saves = await page.evaluate('clearInterval(saving), saves');
      await until(() => count('/api/drafts/1') === saves, `all ${saves} autosaves`);
      assert.deepEqual([count('/auth/refresh'), count('/api/send'), site.changes], [4, 0, []]);
    });
  }
});
