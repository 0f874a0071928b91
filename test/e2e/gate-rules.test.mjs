// Each rule of the gate is needed: switched off, a request that it stops leaves, or one that it lets through is stopped.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { WebSocketServer } from 'ws';
import { LOAD_RULES, REQUEST_RULES } from '../../dist/lib/src/act/gate/rules.js';
import { bundle } from '../support/bundle.mjs';
import { cards, LAMPS } from '../support/markup.mjs';
import { answerDialogs, open, suite, watchRequests } from '../support/scene.mjs';
import { doubtfulSearch, noteForm, optIn, OUT, posting, script, scriptedSearch } from '../support/scripted.mjs';
import { html, resultsPage, serve } from '../support/site.mjs';

const withoutRule = await bundle(`
  import { start } from 'wcc-capabilities';
  import 'wcc-capabilities/element';
  import { LOAD_RULES, REQUEST_RULES } from './dist/lib/src/act/gate/rules.js';
  for (const rule of [...LOAD_RULES, ...REQUEST_RULES]) if (location.hash === '#' + rule.id) rule.decide = () => false;
  start();`);

const SHOW = `out.innerHTML = '${cards(LAMPS)}'`;
const searching = (code) => scriptedSearch(`${code}; ${SHOW}`) + OUT;
const doubting = (code) => doubtfulSearch(`${code}; ${SHOW}`) + OUT;
const other = (attributes) => `<form id="other" action="/probe" ${attributes}</form>`;
const send = (page, code) => page.evaluate(`${code}.catch(() => {})`);
const PUT = posting('/probe', '{}', 'PUT');
const CONFIRMED = ['act', { note: 'Hi' }];

/** Each page sends one request with `probe` in it. `before` and `after` are what happens around the call. */
const STOPS = {
  retry: {
    body: searching(posting('/probe/rows', '{}', 'PUT')),
    // The rules after it would stop it too, but only for ten seconds.
    after: (page) => page.waitForTimeout(10_500).then(() => send(page, posting('/probe/rows', '{}', 'PUT'))),
  },
  'graphql-mutation': { body: searching(posting('/probe', "{ query: 'mutation { a }', q }")) },
  'writing-method': { body: searching(posting('/probe', '{ q }', 'PUT')) },
  'changing-words': { body: searching(posting('/probe/delete', '{ q }')) },
  'personal-words': { body: searching(posting('/probe/account', '{ q }')) },
  analytics: { body: searching(posting('/probe/track', '{ q }')) },
  'unread-body': {
    body: searching(`const xhr = new XMLHttpRequest(); xhr.open('POST', '/probe?q=' + q); xhr.send(new Blob(['{}']))`),
  },
  'one-record': { body: searching(posting('/probe/4', '{ q }')) },
  'not-the-read': { body: searching(posting('/probe', '{ other: 1 }')) },
  unexplained: { body: doubting(posting('/probe', '{ q }')) },
  'second-submission': {
    body:
      noteForm('') +
      script(`let count = 0; note.onsubmit = (event) => { event.preventDefault(); fetch(++count > 1 ? '/probe' : '/api', { method: 'POST' }) };
        note.querySelector('button').onclick = () => note.requestSubmit()`) +
      optIn('confirm', '#note', 'act'),
    call: CONFIRMED,
  },
  download: {
    body: scriptedSearch("Object.assign(document.createElement('a'), { href: '/probe', download: 'a' }).click()"),
  },
  'uncalled-for-form': {
    body: `<div role="tablist"><button role="tab" aria-selected="true">Details</button><button role="tab" id="sizes">Sizes</button></div>${other('>')}${script('sizes.onclick = () => other.submit()')}`,
    call: ['choose', { tab: 'Sizes' }],
  },
  'posting-form': { body: scriptedSearch('other.submit()') + other('method="post">') },
  'personal-form': {
    body: scriptedSearch('other.submit()') + other('><input type="email" name="e" value="a@example.com">'),
  },
  'unsafe-address': { body: scriptedSearch("location = '/probe/logout'") },
};

const PASSES = {
  'visitors-gesture': {
    body: `${searching('')}<button id="like">Like</button>${script(`like.onclick = () => void ${PUT}`)}`,
    after: (page) => page.click('#like'),
  },
  'visitors-text': {
    body: `${searching('')}<textarea aria-label="Note"></textarea>`,
    before: (page) => page.getByLabel('Note').fill('Half a thought'),
    after: (page) => send(page, posting('/probe', "{ text: 'Half a thought' }", 'PUT')),
  },
  'no-recent-call': {
    body: searching(posting('/api/me', '{}', 'PUT')),
    after: (page) => page.waitForTimeout(10_500).then(() => page.evaluate("navigator.sendBeacon('/probe')")),
  },
  confirmed: {
    body:
      noteForm('') + script(`note.onsubmit = (event) => (event.preventDefault(), ${PUT})`) + optIn('confirm', '#note'),
    call: CONFIRMED,
  },
  routine: {
    body: searching(''),
    before: (page) =>
      send(page, `Promise.all([${posting('/api/drafts', '{}', 'PUT')}, ${posting('/api/drafts', '{}', 'PUT')}])`),
    after: (page) => send(page, posting('/api/drafts?probe', '{}', 'PUT')),
  },
  heartbeat: { body: searching(''), after: (page) => send(page, posting('/probe/heartbeat', '{}')) },
  'session-refresh': { body: doubting(posting('/auth/refresh?probe', '{}')) },
  'reads-hint': {
    body: `${doubting(posting('/probe', '{ q }'))}<wcc-capabilities><wcc-hint as="reads" request="POST /probe"></wcc-hint></wcc-capabilities>`,
  },
  'vouched-for': { body: doubting(posting('/probe', '{ q }')) + optIn('search', '#box', 'search') },
  get: { body: doubting("fetch('/probe?q=' + q)") },
  'named-read': { body: doubting(posting('/probe/search', '{ q }')) },
  'controls-own': { body: searching(posting('/probe', '{ q }')) },
  'links-own': {
    body: `<nav><a href="/lamps" id="go">Lamps</a></nav>${OUT}${script(`const socket = new WebSocket(origin.replace('http', 'ws'));
      go.onclick = (event) => { event.preventDefault(); history.pushState(null, '', go.href); socket.send(new TextEncoder().encode('probe')); ${SHOW} }`)}`,
    before: (page) => page.waitForFunction('socket.readyState === 1'),
    call: ['navigate', { to: 'Lamps' }],
    after: (page) => page.evaluate('socket.close(), new Promise((resolve) => (socket.onclose = () => resolve()))'),
  },
};

suite(
  'each rule of the gate',
  () => {
    for (const { id } of [...REQUEST_RULES, ...LOAD_RULES]) {
      const { body, before, after, call = ['search', { query: 'lamp' }] } = STOPS[id] ?? PASSES[id];
      for (const isOn of [true, false]) {
        const leaves = isOn === id in PASSES;
        it(`${isOn ? 'with' : 'without'} ${id}, the request ${leaves ? 'leaves' : 'is stopped'}`, async (t) => {
          const site = await serve({
            '/': html(body, { head: '<script type="module" src="/app.js"></script>' }),
            '/app.js': withoutRule,
            '*': (request) => resultsPage(request, { head: '' }),
          });
          t.after(site.close);
          const messages = [];
          new WebSocketServer({ server: site.server }).on('connection', (socket) =>
            socket.on('message', (data) => messages.push(String(data))),
          );
          const { agent, page } = await open(t, `${site.url}/${isOn ? '' : `#${id}`}`);
          answerDialogs(page, () => true);
          const untilReceived = watchRequests(page);
          await agent.tools();
          await before?.(page);
          await agent.call(...call);
          await after?.(page);
          await untilReceived();
          assert.equal(
            [...site.lines(), ...messages].some((line) => line.includes('probe')),
            leaves,
          );
        });
      }
    }
  },
  6,
);
