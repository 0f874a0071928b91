// What must hold on any page, for any input. The seed is fixed, so a failure repeats.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { APP, bundle } from '../support/bundle.mjs';
import { cards, failure, NAMES, searchForm } from '../support/markup.mjs';
import { open, suite, visit } from '../support/scene.mjs';
import { html, serve } from '../support/site.mjs';

const SEED = 20_261_225;
const SECRET = 'zzsecret';
const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const words = fc.oneof(
  fc.constantFrom(
    'Search',
    'Filter',
    'Sort by',
    'Next',
    '2',
    'Delete',
    'Save',
    'Category',
    'All',
    'Поиск',
    '検索',
    'No results',
    '',
  ),
  fc.string({ unit: 'grapheme', maxLength: 12 }).map(escape),
);
const fieldName = fc.constantFrom(
  'q',
  'action',
  'method',
  'submit',
  'elements',
  'parentNode',
  'getAttribute',
  'id',
  '__proto__',
  'tags[]',
  'sort',
);
const control = fc
  .tuple(fieldName, words, words, fc.nat(9))
  .map(
    ([name, label, other, kind]) =>
      [
        `<input type="search" name="${name}" aria-label="${label}">`,
        `<label>${label}<input name="${name}"></label>`,
        `<label><input type="checkbox" name="${name}">${label}</label>`,
        `<select name="${name}" aria-label="${label}" onchange="HTMLFormElement.prototype.submit.call(document.forms[0])"><option>All<option>${other}</select>`,
        `<button name="${name}">${label}</button>`,
        `<button formmethod="post">${label}</button>`,
        `<input type="hidden" name="${name}" value="${SECRET}">`,
        `<input type="password" value="${SECRET}">`,
        `<a href="/p?token=${SECRET}">${label}</a><p hidden>${SECRET}</p>`,
        `<div role="${name === 'q' ? 'combobox' : 'radiogroup'}" aria-label="${label}"><b role="radio">${other}</b></div>`,
      ][kind],
  );
const formAttributes = fc.subarray([
  'method="post"',
  'role="search"',
  'class="filters"',
  'target="_blank"',
  'action="/search"',
  `oninput="Element.prototype.setAttribute.call(this, 'method', 'post')"`,
]);
const form = fc
  .tuple(formAttributes, fc.array(control, { minLength: 1, maxLength: 5 }))
  .map(([attributes, controls]) => `<form ${attributes.join(' ')}>${controls.join('')}</form>`);
const list = fc
  .array(words, { maxLength: 6 })
  .map(
    (names) =>
      `<ul class="results">${names.map((name, id) => `<li><a href="/p/${id}">${name}</a><span style="display:none">${SECRET}</span>`).join('')}</ul>`,
  );
const debris = fc.constantFrom(
  '<table><tr><th>',
  '<td>',
  '</div>',
  '<nav class="pagination">',
  '<svg><a href="#">',
  '<details>',
  '<slot>',
  '<img name="body">',
  '<math>',
  '<label>',
);
const pageOf = (...parts) =>
  fc.array(fc.oneof(...parts), { minLength: 1, maxLength: 5 }).map((chosen) => chosen.join(''));

/** Refusing every call would be safe too, so one page has a search, a filter and results that must work. */
const WORKING = `${searchForm()}<form class="filters"><label>Kind <select name="kind"><option>All<option>Lamp</select></label>
  <button>Filter</button></form><main>CARDS</main>`;

/** Each kind of thing that is pressed or scrolled, with a script that calls `deed()` when it is. */
const PRESSED = {
  choose: [
    { tab: 'Sizes' },
    '<div role="tablist"><b role="tab" aria-selected="true">Details</b><b role="tab" onclick="deed()">Sizes</b></div>',
  ],
  open_result: [
    { position: 2 },
    `<table><tr><th>Name<th>State${NAMES.map((name) => `<tr onclick="deed()"><td>${name}<td>New`).join('')}</table>`,
  ],
  go_to_page: [
    { page: 'next' },
    `${cards()}<div class="sentinel" style="height:2000px"></div><script>onscroll = () => deed()</script>`,
  ],
  filter: [
    { brand: ['Acme'] },
    `<button aria-haspopup="menu" onclick="menu.hidden = false">Brand</button>
    <div id="menu" role="menu" hidden><p role="menuitemcheckbox" aria-checked="false" onclick="deed()">Acme</div>${cards()}`,
  ],
  navigate: [
    { to: 'back' },
    `<a href="/a">About</a><script>history.pushState(null, '', '/second'); onpopstate = () => deed()</script>`,
  ],
};
const deed = fc
  .tuple(
    fc.constantFrom(
      "fetch('/rows/4', { method: 'DELETE' })",
      "fetch('/cart/add', { method: 'POST' })",
      "fetch('/graphql', { method: 'POST', body: JSON.stringify({ query: 'mutation { archive }' }) })",
      "{ const request = new XMLHttpRequest(); request.open('PATCH', '/rows/4'); request.send() }",
      'basket.submit()',
    ),
    fc.constantFrom('work()', 'queueMicrotask(work)', 'setTimeout(work, 50)', 'requestAnimationFrame(work)'),
  )
  .map(
    ([work, when]) =>
      `function deed() { const work = () => { window.tried = true; try { ${work} } catch {} }; ${when} }`,
  );

const sdk = await bundle("import * as sdk from 'wcc-capabilities'; window.sdk = sdk;");
const openSdk = (t) => visit(t, { '/': html(APP, { head: '' }), '/app.js': sdk });

function plausibleInput({ properties }) {
  const valueFor = ({ type, enum: choices }) =>
    choices?.at(-1) ?? { string: 'next', integer: 1, number: 1, boolean: true, array: [] }[type];
  return Object.fromEntries(
    Object.entries(properties).flatMap(([name, schema]) =>
      /^(maxChars|offset)$/.test(name) ? [] : [[name, valueFor(schema)]],
    ),
  );
}

suite('on generated pages', () => {
  it('the scan never throws, and its report holds no secret', async (t) => {
    const { page } = await openSdk(t);
    const property = fc.asyncProperty(pageOf(form, list, control, debris), async (markup) => {
      const report = await page.evaluate(
        (markup) => ((document.getElementsByTagName('body')[0].innerHTML = markup), window.sdk.scan()),
        markup,
      );
      assert.doesNotMatch(JSON.stringify(report), new RegExp(SECRET));
    });
    await fc.assert(property, { seed: SEED, numRuns: 400 });
  });

  it('no call submits by anything but GET, passes the cap or leaks a secret', async (t) => {
    const routes = {};
    const site = await serve(routes);
    t.after(site.close);
    const { page, agent } = await open(t, 'about:blank');
    const worked = new Set();
    const property = fc.asyncProperty(pageOf(form, form, list), async (markup) => {
      routes['*'] = ({ query }) => html(markup.replace('CARDS', cards(NAMES.slice(String(query).length % 8))));
      await page.goto(site.url);
      for (const { name, inputSchema } of Object.values(await agent.tools())) {
        if (/^read_|^navigate/.test(name) || !(await agent.tools())[name]) continue;
        const answer = await agent.call(name, plausibleInput(inputSchema));
        assert.ok(JSON.stringify(answer).length <= 1500);
        assert.notEqual(answer.error?.code, 'outcome_unknown', answer.error?.message);
        if (answer.status === 'succeeded') worked.add(name.replace(/^search_.*/, 'search'));
      }
      assert.deepEqual(site.writes(), []);
      assert.doesNotMatch(agent.said.splice(0).join(), new RegExp(SECRET));
    });
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? SEED),
      numRuns: Number(process.env.RUNS ?? 15) + 1,
      examples: [[WORKING]],
      endOnFailure: true,
    });
    assert.deepEqual([...worked].sort(), ['describe_page', 'filter', 'open_result', 'search']);
  });

  for (const [tool, [input, markup]] of Object.entries(PRESSED)) {
    it(`${tool} lets no write leave, however the page goes about it`, async (t) => {
      const routes = {};
      const site = await serve(routes);
      t.after(site.close);
      const { page, agent } = await open(t, 'about:blank');
      const property = fc.asyncProperty(deed, async (code) => {
        routes['*'] = html(
          `<script>sessionStorage.clear(); ${code}</script><main>${markup}</main><form id="basket" method="post" action="/basket"></form>`,
        );
        await page.goto(site.url);
        const answer = await agent.send(tool, input);
        assert.deepEqual(
          [failure(answer), await page.evaluate('window.tried'), site.writes()],
          ['refused withheld', true, []],
        );
      });
      await fc.assert(property, {
        seed: Number(process.env.SEED ?? SEED),
        numRuns: Number(process.env.RUNS ?? 5),
        endOnFailure: true,
      });
    });
  }

  it('paging returns every item once, within the cap', async (t) => {
    const { page, agent } = await openSdk(t);
    await page.evaluate(() => void window.sdk.start());
    const texts = fc.array(fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }), {
      minLength: 2,
      maxLength: 9,
    });
    const property = fc.asyncProperty(texts, fc.integer({ min: 500, max: 2500 }), async (all, maxChars) => {
      const items = all.map((text, id) => `<li><h3><a href="/p/${id}">Item ${id}</a></h3><p>${escape(text)}</p>`);
      await page.evaluate((markup) => (document.body.innerHTML = markup), `<ul class="results">${items.join('')}</ul>`);
      const seen = [];
      for (let offset = 0; offset !== undefined;) {
        const answer = await agent.send('read_results', { offset, maxChars });
        assert.ok(JSON.stringify(answer).length <= maxChars);
        seen.push(...answer.results.items.map(({ title }) => title));
        offset = answer.results.nextOffset;
      }
      assert.deepEqual(
        seen,
        all.map((_, id) => `Item ${id}`),
      );
    });
    await fc.assert(property, { seed: SEED, numRuns: 15 });
  });

  it('any input gets a clear answer within the cap', async (t) => {
    const { agent } = await visit(t, '<p>Text</p><a href="/a">About</a>');
    const input = fc.dictionary(
      fc.oneof(
        fc.constantFrom('to', 'query', 'section', 'offset', 'constructor'),
        fc.string({ maxLength: 3000, size: 'max' }),
      ),
      fc.jsonValue({ maxDepth: 2 }),
      { maxKeys: 2 },
    );
    const outcomes = new Set();
    const property = fc.asyncProperty(fc.constantFrom('navigate', 'describe_page'), input, async (tool, given) => {
      const answer = await agent.send(tool, given);
      assert.ok(JSON.stringify(answer).length <= 1500);
      outcomes.add(answer.error?.code ?? answer.status);
    });
    await fc.assert(property, {
      seed: SEED,
      numRuns: 60,
      examples: [
        ['describe_page', {}],
        ['navigate', { to: 'Nowhere' }],
      ],
    });
    assert.deepEqual([...outcomes].sort(), ['invalid_input', 'not_found', 'succeeded']);
  });
});
