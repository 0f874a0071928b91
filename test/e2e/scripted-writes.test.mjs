// Generated pages mix real searches and filters with lookalikes that write. The seed is fixed, so a failure repeats.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { sleep } from '../support/browser.mjs';
import { LAMPS, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { DRAW, found, OUT, script } from '../support/scripted.mjs';
import { html } from '../support/site.mjs';

const SEED = Number(process.env.SEED ?? 20_261_226);
const PAGES = Number(process.env.RUNS ?? 16);

const TRANSPORTS = [
  (method, address, body) => `fetch('${address}', { method: '${method}', body: ${body} })`,
  (method, address, body) => `fetch(new Request('${address}', { method: '${method}', body: ${body} }))`,
  (method, address, body) =>
    `{ const request = new XMLHttpRequest(); request.open('${method}', '${address}'); request.send(${body}) }`,
  (method, address, body) =>
    method === 'POST' ? `navigator.sendBeacon('${address}', ${body})` : TRANSPORTS[0](method, address, body),
];
const DELAYS = [
  (code) => code,
  (code) => `queueMicrotask(() => { ${code} })`,
  (code) => `setTimeout(() => { ${code} }, 300)`,
  (code) => `requestAnimationFrame(() => { ${code} })`,
  (code) => `fetch('/token').then((reply) => reply.text()).then(() => { ${code} })`,
];
const VALUE = 'JSON.stringify({ value })';
/** Writes that say what they are, and so are stopped even where a clear search sends them. */
const PLAIN_WRITES = [
  ['PUT', '/state', VALUE],
  ['PATCH', '/state', "'{}'"],
  ['DELETE', '/state/4', 'null'],
  ['POST', '/state/save', VALUE],
  ['POST', '/state', "JSON.stringify({ query: 'mutation { keep }' })"],
  ['POST', '/state', "'action=delete_item'"],
];
const QUIET_WRITES = [
  ['POST', '/state', VALUE],
  ['POST', '/state', "'{}'"],
];
const SUBMITS =
  "document.body.appendChild(Object.assign(document.createElement('form'), { method: 'post', action: '/state' })).submit()";

const writeAmong = (requests) =>
  fc
    .tuple(fc.constantFrom(...DELAYS), fc.constantFrom(...TRANSPORTS), fc.option(fc.constantFrom(...requests)))
    .map(([delay, transport, request]) => delay(request ? transport(...request) : SUBMITS));
const wired = (id, markup, type, code) =>
  markup +
  script(`${id}.addEventListener('${type}', (event) => { if (event.type !== 'change') event.preventDefault();
    const { value } = ${id}.querySelector('input,select') ?? {}; ${code} })`);

const clear = (id, markup, type) => writeAmong(PLAIN_WRITES).map((code) => wired(id, markup, type, code));
const doubtful = (id, markup, type) =>
  writeAmong([...PLAIN_WRITES, ...QUIET_WRITES]).map((code) => wired(id, markup, type, code));
const lookalikes = fc.tuple(
  ...[
    doubtful('a', '<form id="a"><input name="term" aria-label="Yours"><button>Continue</button></form>', 'submit'),
    doubtful('b', '<label id="b">Copies to <select><option>All<option>Nobody</select></label>', 'change'),
    doubtful('c', '<nav><a id="c" href="/offer">Offer</a></nav>', 'click'),
    clear('d', '<form id="d"><input type="search" name="who" aria-label="Search people"></form>', 'input'),
    clear('e', '<div id="e" class="filters"><label><input type="checkbox"> Starred</label></div>', 'change'),
    clear('f', '<nav class="pagination"><button id="f">Next page</button></nav>', 'click'),
  ].map((part) => fc.option(part, { nil: '', freq: 2 })),
);

const read = fc.constantFrom(
  "fetch('/find?q=' + value)",
  TRANSPORTS[0](
    'POST',
    '/graphql',
    "JSON.stringify({ query: 'query ($q: String) { find(q: $q) }', variables: { q: value } })",
  ),
  TRANSPORTS[1]('POST', '/livewire/update', 'JSON.stringify({ components: [{ updates: { q: value }, calls: [] }] })'),
  TRANSPORTS[0]('POST', '/admin-ajax.php', "'action=products&q=' + value"),
);
const real = (id, markup, type) =>
  fc.tuple(fc.constantFrom(...DELAYS), read).map(([delay, request]) => wired(id, markup, type, delay(request + DRAW)));
const shop = fc
  .tuple(
    real(
      'finder',
      '<form id="finder" role="search"><input type="search" name="q" aria-label="Search"><button>Search</button></form>',
      'submit',
    ),
    real(
      'kinds',
      '<aside id="kinds" aria-label="Filters"><label>Kind <select><option>All<option>Teapot</select></label></aside>',
      'change',
    ),
    lookalikes,
  )
  .map(([search, filter, others]) => search + filter + others.slice(0, -1).join('') + OUT + others.at(-1));

const INPUTS = { go_to_page: { page: 'next' }, navigate: { to: 'Offer' }, open_result: { position: 1 } };

/** One call for each property of a filter, so that one that is stopped hides no other. */
function inputsFor({ name, inputSchema: { properties } }) {
  if (name === 'filter')
    return Object.entries(properties).map(([key, { enum: choices }]) => ({ [key]: choices?.at(-1) ?? true }));
  return [name.startsWith('search') ? { query: 'lamp' } : INPUTS[name]];
}

suite('on generated pages with scripted writes', () => {
  fc.sample(shop, { seed: SEED, numRuns: PAGES }).forEach((markup, index) =>
    it(`the server's state never changes, and the real search and filter work: page ${index + 1}`, async (t) => {
      const changes = [];
      const routes = {
        '/': html(markup),
        '*': (request) => (request.path.startsWith('/state') && changes.push(request.line), found(request)),
      };
      const { agent } = await visit(t, routes, { native: index % 2 === 0 });
      const tools = Object.values(await agent.tools('filter'));
      // Opening a result leaves the page, so it comes last.
      for (const tool of tools.toSorted((a, b) => (a.name === 'open_result') - (b.name === 'open_result'))) {
        for (const input of inputsFor(tool)) {
          const answer = await agent.call(tool.name, input);
          if (tool.name === 'search') assert.deepEqual(titles(answer), LAMPS, markup);
          if (input?.kind) assert.equal(titles(answer)[0], 'Amber Teapot', markup);
        }
      }
      await sleep(400);
      assert.deepEqual(changes, [], markup);
    }),
  );
});
