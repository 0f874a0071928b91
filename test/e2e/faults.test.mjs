// Each kind of action, against each way in which a server can let it down.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sleep, until } from '../support/browser.mjs';
import { cards, LAMPS, NAMES, searchForm, SIGN_IN, titles } from '../support/markup.mjs';
import { answerDialogs, suite, visit } from '../support/scene.mjs';
import { noteForm, optIn, OUT, script, scriptedSearch } from '../support/scripted.mjs';
import { html, redirect, resultsPage } from '../support/site.mjs';

/** Each takes the route that works. `slow` is past the time that reading ahead waits. */
const FAULTS = {
  slow: (works) => async (request) => (await sleep(3500), works(request)),
  cut: () => (_, response) => void response.destroy(),
  hanging: () => () => undefined,
  429: () => () => ({ status: 429, body: html('<h1>Slow down</h1>') }),
  500: () => () => ({ status: 500, body: html('<h1>Oops</h1>') }),
  'sign-in': () => () => redirect('/login', 303),
};

/** It reports every event, and by a timer, to an address that answers and to one that does not. */
const ANALYTICS = script(`
  const report = (event) => {
    const body = JSON.stringify({ type: event?.type, value: event?.target.value });
    navigator.sendBeacon('/b', '{}');
    for (const address of ['/collect', '/analytics/gone']) fetch(address, { method: 'POST', body }).catch(() => {});
  };
  for (const type of ['input', 'submit']) addEventListener(type, report, true);
  setInterval(() => fetch('/tick').then((reply) => reply.text(), () => {}), 700);`);

/** These pages are careless: they show whatever comes, or nothing, and thank the visitor whatever happened. */
const ACTIONS = {
  'page load': { body: searchForm('action="/api"') + OUT, works: resultsPage },
  'script request': {
    body:
      scriptedSearch(
        `fetch('/api?q=' + q).then((reply) => reply.json()).catch(() => '<p>No results</p>').then((found) => (out.innerHTML = found))`,
      ) + OUT,
    works: () => JSON.stringify(cards(LAMPS)),
  },
  'write by a page load': {
    body: noteForm('method="post" action="/api"') + optIn('confirm'),
    works: () => redirect('/done', 303),
  },
  'write by a script': {
    body: `${noteForm('')}<p id="out" role="status"></p>${optIn('confirm')}${script(`note.onsubmit = (event) => {
      event.preventDefault();
      out.textContent = 'Thank you';
      fetch('/api', { method: 'POST', body: new FormData(note) }).catch(() => {}) }`)}`,
    works: () => 'ok',
  },
};

/** What is pressed or scrolled asks the server for the lamps, and shows them or nothing. */
const LOAD =
  script(`const load = (show) => fetch('/api').then((reply) => reply.json()).catch(() => '<p>No results</p>').then(show);
  const draw = (found) => (out.innerHTML = found)`);
const GESTURES = {
  'a tab': {
    call: ['choose', { tab: 'Lamps' }],
    body: `<main><div role="tablist"><b role="tab" id="first" aria-selected="true">Details</b>
      <b role="tab" onclick="first.ariaSelected = false; this.ariaSelected = true; load(draw)">Lamps</b></div><div id="out">Made of glass</div></main>`,
  },
  'a row': {
    call: ['open_result', { position: 1 }],
    body: `<main id="out"><table><tr><th>Name<th>State${NAMES.map((name) => `<tr onclick="history.pushState(null, '', '/p/1'); load(draw)"><td>${name}<td>New`).join('')}</table></main>`,
  },
  'a choice in a menu': {
    call: ['filter', { category: ['Lamp'] }],
    body: `<button aria-haspopup="menu" onclick="menu.hidden = !menu.hidden" onkeydown="menu.hidden = true">Category</button>
      <div id="menu" role="menu" hidden><p role="menuitemcheckbox" aria-checked="false" onclick="this.ariaChecked = true; load(draw)">Lamp</div>${OUT}`,
  },
  'an endless list': {
    call: ['go_to_page', { page: 'next' }],
    body: `<main>${cards()}<div class="sentinel" style="height:2000px"></div></main>${script(`addEventListener('scroll', () =>
      load((found) => document.querySelector('ul').insertAdjacentHTML('beforeend', found.replace(/<.?ul.*?>/g, ''))), { once: true })`)}`,
  },
  'going back': {
    call: ['navigate', { to: 'back' }],
    body: `<a href="/a">About</a><main id="out">Made of glass</main>${script("history.pushState(null, '', '/second'); onpopstate = () => load(draw)")}`,
  },
};

const CODES = { cut: 'http_error', 429: 'http_error', 500: 'http_error', 'sign-in': 'auth_required' };
const WRITE_CODES = { ...CODES, cut: 'outcome_unknown', 500: 'outcome_unknown' };

/** The call's answer, or after `pending` the next read's. A tab that waits for a page may not answer at all. */
async function outcomeOf({ agent, page, site }, isWrite, fault) {
  const first = await agent.send(...(isWrite ? ['act', { note: 'Hello' }] : ['search', { query: 'lamp' }]));
  if (first.status !== 'pending') return first;
  const isLoad = /new page|being submitted/.test(first.message);
  if (isLoad && fault === 'hanging') return first;
  if (isLoad) await until(() => page.url() !== `${site.url}/`, 'the next page');
  // The browser's error page has no tools, so the agent goes back to the site.
  if (page.url().startsWith('chrome-error:')) await until(() => page.goto(site.url));
  const next = await agent.send(isWrite ? 'read_page' : 'read_results');
  return next.submission ?? next;
}

for (const native of [true, false]) {
  suite(
    `when the server fails (${native ? 'native' : 'polyfill'})`,
    () => {
      for (const [action, { body, works }] of Object.entries(ACTIONS)) {
        for (const [fault, spoil] of Object.entries(FAULTS)) {
          for (const analytics of ['', ANALYTICS]) {
            it(`${action}, ${fault}${analytics && ', beside analytics'}`, async (t) => {
              const routes = {
                '/': html(body + analytics),
                '/api': spoil(works),
                '/done': html('<h1>Your notes</h1>'),
                '/login': html(`<h1>Sign in</h1>${SIGN_IN}`),
                '/collect': 'ok',
                '/tick': 'ok',
              };
              const scene = await visit(t, routes, { native });
              answerDialogs(scene.page, () => true);
              const isWrite = action.startsWith('write');
              const outcome = await outcomeOf(scene, isWrite, fault);
              const expected = { slow: 'succeeded', hanging: 'pending', ...(isWrite ? WRITE_CODES : CODES) }[fault];
              assert.equal(outcome.error?.code ?? outcome.status, expected, JSON.stringify(outcome));
              if (!isWrite && fault === 'slow') assert.deepEqual(titles(outcome), LAMPS);
              if (!isWrite && fault === 'cut') assert.equal(scene.page.url(), `${scene.site.url}/`);
              if (isWrite && fault !== 'hanging') {
                const [run] = await scene.page.evaluate(() => document[Symbol.for('wcc-capabilities.runtime')].runs);
                assert.equal(run.errorCode ?? run.status, expected);
              }
            });
          }
        }
      }
    },
    6,
  );
}

suite(
  'when the server fails a gesture',
  () => {
    for (const [gesture, { call, body }] of Object.entries(GESTURES)) {
      for (const [fault, spoil] of Object.entries(FAULTS)) {
        it(`${gesture}, ${fault}`, async (t) => {
          const { agent } = await visit(t, {
            '/': html(LOAD + body),
            '/api': spoil(() => JSON.stringify(cards(LAMPS))),
            '/login': html(`<h1>Sign in</h1>${SIGN_IN}`),
          });
          const first = await agent.send(...call);
          const outcome =
            first.status === 'pending' ? await agent.send(/read_(page|results)/.exec(first.message)[0]) : first;
          const expected = { slow: 'succeeded', hanging: 'pending', ...CODES }[fault];
          assert.equal(outcome.error?.code ?? outcome.status, expected, JSON.stringify(outcome));
          if (fault === 'slow') assert.match(JSON.stringify(outcome), /Olive Lamp/);
        });
      }
    }
  },
  6,
);
