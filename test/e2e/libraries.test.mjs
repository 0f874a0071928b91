// Real component libraries. Each test asserts on the application's own state.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { createElement as element } from 'react';
import { renderToString } from 'react-dom/server';
import { until } from '../support/browser.mjs';
import { bundle } from '../support/bundle.mjs';
import { openApp, stateOf } from '../support/libraries.mjs';
import { cards, failure, LAMPS, matching, NAMES, searchForm, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html, resultsPage, scriptTag } from '../support/site.mjs';

suite('component libraries', () => {
  it('React with MUI: a controlled box, Select, Autocomplete and Pagination', async (t) => {
    const { agent, page } = await openApp(
      t,
      `
      import { useState } from 'react';
      import { createRoot } from 'react-dom/client';
      import Autocomplete from '@mui/material/Autocomplete';
      import MenuItem from '@mui/material/MenuItem';
      import Pagination from '@mui/material/Pagination';
      import TextField from '@mui/material/TextField';
      function App() {
        const [draft, setDraft] = useState('');
        const [state, setState] = useState({ query: '', category: '', colour: null, page: 1 });
        const set = (change) => setState({ ...state, page: 1, ...change });
        window.state = state;
        const found = find(state.query, state.category, state.colour);
        return <main>
          <form onSubmit={(event) => (event.preventDefault(), set({ query: draft }))}>
            <TextField label="Search" value={draft} onChange={(event) => setDraft(event.target.value)} />
            <button disabled={!draft}>Go</button>
          </form>
          <div>
            <TextField select label="Category" value={state.category} onChange={(event) => set({ category: event.target.value })}>
              {['Lamp', 'Teapot'].map((kind) => <MenuItem key={kind} value={kind}>{kind}</MenuItem>)}
            </TextField>
            <Autocomplete options={['Amber', 'Olive']} value={state.colour} onChange={(_, colour) => set({ colour })}
              renderInput={(props) => <TextField {...props} label="Colour" />} />
          </div>
          <ul>{found.slice(state.page * 5 - 5, state.page * 5).map((name) => <li key={name}><h3><a href={'/p/' + name}>{name}</a></h3>In stock</li>)}</ul>
          <Pagination count={Math.ceil(found.length / 5)} page={state.page} onChange={(_, page) => set({ page })} />
        </main>;
      }
      createRoot(document.getElementById('app')).render(<App />);`,
    );
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), NAMES.slice(5, 10));
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'last' })), NAMES.slice(10));
    assert.deepEqual((await agent.call('filter', { category: 'Sofa' })).error.allowed.sort(), ['Lamp', 'Teapot']);
    assert.deepEqual(titles(await agent.call('filter', { category: 'Lamp' })), LAMPS);
    assert.deepEqual(titles(await agent.call('search', { query: 'o' })), LAMPS.slice(1));
    assert.deepEqual(titles(await agent.call('filter', { colour: 'Olive' })), ['Olive Lamp']);
    assert.deepEqual(await stateOf(page), { query: 'o', category: 'Lamp', colour: 'Olive', page: 1 });
  });

  it('React hydrating the whole document a second after the script ran', async (t) => {
    const tree = (h) =>
      h(
        'html',
        null,
        h(
          'head',
          null,
          h('script', { defer: true, src: '/wcc/wcc.js' }),
          h('script', { type: 'module', src: '/app.js' }),
        ),
        h(
          'body',
          null,
          h('form', { role: 'search' }, h('input', { type: 'search', name: 'q' })),
          h('wcc-capabilities', { exclude: '.x' }),
        ),
      );
    const app = await bundle(
      `import { createElement } from 'react'; import { hydrateRoot } from 'react-dom/client';
      setTimeout(() => { hydrateRoot(document, (${tree})(createElement)); setTimeout(() => (window.state = 'hydrated'), 300) }, 1000);`,
      { define: { 'process.env.NODE_ENV': '"development"' } },
    );
    const { agent, page, logs } = await visit(t, {
      '/': `<!doctype html>${renderToString(tree(element))}`,
      '/app.js': app,
      '*': '',
    });
    await agent.tools('search');
    await until(() => stateOf(page));
    assert.deepEqual(logs, []);
  });

  it('Vue with v-model', async (t) => {
    const { agent, page } = await openApp(
      t,
      `
      import { createApp, reactive } from 'vue/dist/vue.esm-browser.prod.js';
      const state = (window.state = reactive({ query: '', kind: '', isAmber: false }));
      createApp({ setup: () => ({ state, find }), template: \`<main>
        <input v-model="state.query" placeholder="Search products">
        <div class="filters"><label>Kind <select v-model="state.kind"><option value="">All</option><option>Lamp</option></select></label>
          <label><input type="checkbox" v-model="state.isAmber"> Amber only</label></div>
        <ul><li v-for="name in find(state.query, state.kind, state.isAmber ? 'amber' : '')" :key="name"><h3><a :href="'/p/' + name">{{ name }}</a></h3></li></ul>
      </main>\` }).mount('#app');`,
    );
    assert.deepEqual(titles(await agent.call('search', { query: 'amp' })), LAMPS);
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp', amber_only: true })), ['Amber Lamp']);
    assert.deepEqual(await stateOf(page), { query: 'amp', kind: 'Lamp', isAmber: true });
  });

  it('Shoelace: input, select, checkbox and radio group', async (t) => {
    const imports = ['input', 'select', 'option', 'checkbox', 'radio', 'radio-group', 'button'].map(
      (name) => `import '@shoelace-style/shoelace/dist/components/${name}/${name}.js';`,
    );
    const { agent, page } = await openApp(
      t,
      `${imports.join('')}
      app.innerHTML = \`<form><sl-input name="q" label="Search"></sl-input><sl-button type="submit">Go</sl-button></form>
        <aside aria-label="Filters">
          <sl-select name="kind" label="Kind"><sl-option value="lamp">Lamp</sl-option><sl-option value="teapot">Teapot</sl-option></sl-select>
          <sl-checkbox name="olive">Olive only</sl-checkbox>
          <sl-radio-group name="order" label="Sort" value="up"><sl-radio value="up">A to Z</sl-radio><sl-radio value="down">Z to A</sl-radio></sl-radio-group>
        </aside><main></main>\`;
      const state = (window.state = {});
      const draw = () => {
        const found = find(state.q, state.kind, state.olive && 'olive');
        if (state.order === 'down') found.reverse();
        document.querySelector('main').innerHTML = '<ul class="results">' + found.map((name) => '<li><h3><a href="/p">' + name + '</a></h3>').join('') + '</ul>';
      };
      document.forms[0].onsubmit = (event) => (event.preventDefault(), (state.q = new FormData(event.target).get('q')), draw());
      document.querySelector('aside').addEventListener('sl-change', ({ target }) => ((state[target.name] = target.checked ?? target.value), draw()));
      draw();`,
    );
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp', sort: 'Z to A' })), LAMPS.toReversed());
    assert.deepEqual(titles(await agent.call('search', { query: 'iv' })), ['Olive Lamp', 'Ivory Lamp']);
    assert.deepEqual(titles(await agent.call('filter', { olive_only: true })), ['Olive Lamp']);
    assert.deepEqual(await stateOf(page), { kind: 'lamp', order: 'down', q: 'iv', olive: true });
  });

  const withLibrary = (path) => ({ head: `<script defer src="/vendor/${path}"></script>${scriptTag()}` });
  const HTMX = withLibrary('htmx.org/dist/htmx.js');
  const TURBO = withLibrary('@hotwired/turbo/dist/turbo.es2017-umd.js');

  it('htmx: an active search', async (t) => {
    const box =
      '<input type="search" name="q" aria-label="Search" hx-get="/rows" hx-trigger="input changed delay:300ms" hx-target="main">';
    const { agent, site } = await visit(t, {
      '/': html(`${box}<main>${cards()}</main>`, HTMX),
      '/rows': ({ query }) => cards(matching(query.get('q'))),
    });
    assert.deepEqual(titles(await agent.call('search', { query: 'lamp' })), LAMPS);
    assert.deepEqual(site.lines(), ['GET /', 'GET /rows?q=lamp']);
  });

  for (const [name, library, boost] of [
    ['Turbo', TURBO, ''],
    ['htmx', HTMX, 'hx-boost="true" hx-boost:inherited="true"'],
  ]) {
    it(`${name}: a swapped body`, async (t) => {
      const { agent, page, site } = await visit(t, {
        '/': html(`<div ${boost}>${searchForm()}</div>`, library),
        '/search': (request) => resultsPage(request, library),
      });
      await agent.tools();
      await page.evaluate(() => (window.state = 'the same document'));
      assert.deepEqual(titles(await agent.call('search', { query: 'lamp' })), LAMPS);
      await agent.tools('open_result');
      assert.deepEqual([await stateOf(page), site.lines()], ['the same document', ['GET /', 'GET /search?q=lamp']]);
    });

    it(`${name}: a POST form that a handler submits is cancelled`, async (t) => {
      const form = `<form id="other" method="post" action="/write" ${boost && 'hx-post="/write"'}></form>`;
      const { agent, site } = await visit(t, {
        '/': html(searchForm('onsubmit="other.requestSubmit(); return false"') + form, library),
      });
      assert.equal(failure(await agent.call('search', { query: 'lamp' })), 'refused withheld');
      assert.deepEqual(site.writes(), []);
    });
  }
});
