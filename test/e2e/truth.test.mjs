// Pages on which "something changed" is not "it worked". Each answer must be true, in place and across a page load.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { WebSocketServer } from 'ws';
import { card, cards, failure, LAMPS, matching, NAMES, searchForm, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const UNMET = 'failed effect_not_observed';
const DRAW = `<script>const NAMES = ${JSON.stringify(NAMES)}, card = ${card}, cards = ${cards}, matching = ${matching};
  const $ = (selector) => document.querySelector(selector), show = (names) => ($('#out').innerHTML = cards(names));</script>`;
const OUT = `<div id="out">${cards()}</div>`;
const BOX = '<input type="search" aria-label="Search">';
const TAGS = `<div><h3>Tags</h3><ul>${['glass', 'brass', 'gifts', 'sale', 'new'].map((tag) => `<li><a href="/tag/${tag}">${tag}</a>`).join('')}</ul></div>`;
const select = (name, ...choices) =>
  `<label>${name} <select name="${name.toLowerCase()}"><option value="">Any${choices.map((each) => `<option>${each}`).join('')}</select></label>`;
const [KIND, COLOUR] = [select('Kind', 'Lamp', 'Teapot'), select('Colour', 'Amber', 'Olive')];

async function scripted(t, body, code = '', options = {}) {
  return (await visit(t, { '*': html(`${DRAW}${body}<script>${code}</script>`) }, options)).agent;
}

/** A page load is judged ahead, or on arrival where reading ahead is off. */
function acrossLoad(name, render, test, path = '/') {
  for (const [how, settings] of Object.entries({ ahead: '', 'on arrival': 'data-read-ahead="off"' }))
    it(`${name}, ${how}`, async (t) => {
      const route = (request) => {
        const { body, ...rest } = ((page) => (typeof page === 'string' ? { body: page } : page))(
          render(request.query, request),
        );
        return { ...rest, body: html(body, { settings }) };
      };
      await test((await visit(t, { '*': route }, { path })).agent);
    });
}

suite('a search', () => {
  it('fails in a dead box beside a list that turns by itself', async (t) => {
    const turn = 'let at = 0; setInterval(() => show([...NAMES, ...NAMES].slice((at = (at + 1) % 12), at + 6)), 600)';
    const agent = await scripted(t, `${BOX}<main><div id="out">${cards(NAMES.slice(0, 6))}</div></main>`, turn);
    assert.equal(failure(await agent.finish('search', { query: 'lamp' })), UNMET);
  });

  it('fails where its hits go to a hidden view', async (t) => {
    const code = `$('input').oninput = async ({ target }) => (await (await fetch('/api?q=' + target.value)).text(), show(matching(target.value)))`;
    const agent = await scripted(t, `${BOX}<div id="out" hidden></div><main>${cards()}</main>`, code);
    const { error } = await agent.finish('search', { query: 'lamp' });
    assert.match(error.message, /did not change. It shows 12 results/);
  });

  for (const button of [
    '<button>Go</button>',
    '<button class="search-icon"><svg width="9" height="9"></svg></button>',
    '<span role="button">Find</span>',
  ])
    it(`presses the ${button} of a box with no form, though typing redraws the list`, async (t) => {
      const code = `$('input').oninput = () => show(NAMES); $('input + *').onclick = () => show(matching($('input').value))`;
      const agent = await scripted(t, `<div>${BOX}${button}</div><main>${OUT}</main>`, code);
      assert.deepEqual(titles(await agent.finish('search', { query: 'lamp' })), LAMPS);
    });

  it('runs as one types, in a form whose button is hidden and disabled', async (t) => {
    const form =
      '<form action="/"><input type="search" name="q" aria-label="Search"><input type="submit" hidden disabled></form>';
    const agent = await scripted(
      t,
      `${form}<main>${OUT}</main>`,
      `$('input').oninput = ({ target }) => setTimeout(() => show(matching(target.value)), 300)`,
    );
    assert.deepEqual(titles(await agent.finish('search', { query: 'lamp' })), LAMPS);
  });

  it('fails where it opens a dialog of errors', async (t) => {
    const dialog =
      '<dialog><h2>Unhandled error</h2><ul class="results"><li><a href="/log">Show details</a></ul></dialog>';
    const agent = await scripted(
      t,
      `${BOX}<main>${OUT}</main>${dialog}`,
      `$('input').oninput = () => $('dialog').showModal()`,
    );
    assert.equal(failure(await agent.finish('search', { query: 'lamp' })), 'failed http_error');
  });

  it('finds nothing beside a list of tags, where the page does not say so', async (t) => {
    const code = `$('input').oninput = ({ target }) => ($('#out').innerHTML = matching(target.value).length ? cards(matching(target.value)) : '')`;
    const agent = await scripted(t, `${BOX}<div>${OUT}${TAGS}</div>`, code);
    assert.deepEqual(titles(await agent.finish('search', { query: 'zebra' })), []);
    assert.deepEqual(titles(await agent.finish('read_results')), []);
  });

  it('gives no address that does not lead to its hits', async (t) => {
    const agent = await scripted(
      t,
      `${BOX}<main>${OUT}</main>`,
      `$('input').oninput = ({ target }) => show(matching(target.value))`,
    );
    assert.equal((await agent.finish('read_results')).url, '/');
    assert.equal((await agent.finish('search', { query: 'lamp' })).url, undefined);
  });

  const listing = (query, more = '') =>
    `${searchForm('action="/"')}<main>${more}${cards(matching(query.get('q')))}</main>`;
  acrossLoad(
    'fails where the site calls the query too short',
    (query) =>
      `${searchForm('action="/"')}<main>${query.has('q') ? `<p>Enter at least 3 characters.</p>${cards(NAMES.slice(4))}` : cards()}</main>`,
    async (agent) => assert.equal(failure(await agent.finish('search', { query: 'zz' })), 'failed invalid_input'),
  );
  acrossLoad(
    'fails where the server ignores the query',
    () => listing(new URLSearchParams()),
    async (agent) => assert.equal(failure(await agent.finish('search', { query: 'lamp' })), UNMET),
  );
  acrossLoad(
    'says that the site searched for another word',
    (query) =>
      query.has('q')
        ? listing(new URLSearchParams('q=lamp'), '<p>Showing results for <b>lamp</b></p>')
        : listing(query),
    async (agent) => {
      const answer = await agent.finish('search', { query: 'lmap' });
      assert.deepEqual([titles(answer), answer.notice], [LAMPS, 'Showing results for lamp']);
    },
  );
  acrossLoad(
    'says that it has stayed on a later page',
    () => `${searchForm('action="/"', '<input type="hidden" name="page" value="3">')}<main>${cards([])}</main>`,
    async (agent) => assert.equal((await agent.finish('search', { query: 'lamp' })).results.page, 3),
    '/?page=3',
  );
  for (const [name, order] of Object.entries({ before: (list) => TAGS + list, after: (list) => list + TAGS }))
    acrossLoad(
      `finds nothing, with a list of tags ${name} the notice`,
      (query) => `${searchForm('action="/s"')}<div>${query.has('q') ? order(`<div>${cards([])}</div>`) : ''}</div>`,
      async (agent) => assert.deepEqual(titles(await agent.finish('search', { query: 'zebra' })), []),
    );
  acrossLoad(
    'finds nothing, with the status 404',
    (query) =>
      query.has('q') ? { status: 404, body: `${searchForm()}<main><p>0 results</p></main>` } : listing(query),
    async (agent) =>
      assert.deepEqual((await agent.finish('search', { query: 'zebra' })).results, { total: 0, onPage: 0, items: [] }),
  );
});

suite('a filter', () => {
  it('is not failed for what an earlier call, whose outcome was never read, has asked', async (t) => {
    const body = `<main><form>${KIND}<button>Apply</button></form>${cards()}</main>`;
    const { agent } = await visit(t, { '*': html(body, { settings: 'data-read-ahead="off"' }) });
    assert.equal((await agent.call('filter', { kind: 'Lamp' })).status, 'pending');
    assert.deepEqual(titles(await agent.call('filter', { clear: true })), NAMES.slice(0, 10));
  });

  const panel = (controls) => `<aside aria-label="Filters">${controls}</aside><main>${OUT}</main>`;
  const APPLY = `show(NAMES.filter((name) => [...document.querySelectorAll('select')].every(({ value }) => name.includes(value))))`;

  it('is applied or fails, in a panel that waits for its button and meanwhile redraws the list', async (t) => {
    const code = `$('select').onchange = () => show(NAMES); $('button').onclick = () => ${APPLY}`;
    const answer = await (
      await scripted(t, panel(`${KIND}<button>Done</button>`), code)
    ).finish('filter', { kind: 'Lamp' });
    assert.deepEqual(answer.error ? failure(answer) : titles(answer), answer.error ? UNMET : LAMPS);
  });

  it('fails where one value resets the other, and says which stayed', async (t) => {
    const code = `$('aside').onchange = ({ target }) => { if (target.name === 'colour') $('[name=kind]').value = ''; ${APPLY} }`;
    const agent = await scripted(t, panel(KIND + COLOUR), code);
    const { error, values } = await agent.finish('filter', { kind: 'Lamp', colour: 'Amber' });
    assert.deepEqual([error.field, values], ['kind', { colour: 'Amber' }]);
    await agent.finish('filter', { kind: 'Lamp' });
    const answer = await agent.finish('filter', { colour: 'Olive' });
    assert.deepEqual([answer.values, answer.notice], [{ colour: 'Olive' }, 'The page dropped kind.']);
  });

  it('does not give a value that a control still shows, and that the address has lost', async (t) => {
    const code = `$('aside').onchange = ({ target }) => (history.pushState(null, '', '?' + target.name + '=' + target.value), show(matching(target.value)))`;
    const agent = await scripted(t, panel(KIND + COLOUR), code);
    await agent.finish('filter', { kind: 'Lamp' });
    assert.deepEqual((await agent.finish('filter', { colour: 'Olive' })).values, { colour: 'Olive' });
  });

  it('takes no brand for the choice that lifts it, and no mark that every tag has', async (t) => {
    const brands = '<label>Brand <select><option>All Saints<option selected>Acme<option>All brands</select></label>';
    const tags = `<h3>Tags</h3><ul>${['glass', 'brass'].map((tag) => `<li><a aria-current="page" href="?tag=${tag}">${tag}</a>`).join('')}</ul>`;
    const agent = await scripted(
      t,
      panel(brands + tags),
      `$('select').onchange = ({ target }) => show(NAMES.slice(target.selectedIndex))`,
    );
    const answer = await agent.finish('filter', { clear: true });
    assert.deepEqual([answer.values, answer.results.onPage], [{}, 10]);
  });

  it('succeeds where a control shows its value late', async (t) => {
    const boxes = ['Lamp', 'Teapot']
      .map((kind) => `<div role="checkbox" tabindex="0" aria-checked="false">${kind}</div>`)
      .join('');
    const code = `$('aside').onclick = ({ target }) => setTimeout(() => ((target.ariaChecked = true), show(matching(target.textContent))), 700)`;
    const agent = await scripted(t, panel(`<fieldset><legend>Kind</legend>${boxes}</fieldset>`), code);
    const [name] = Object.keys((await agent.tools('filter')).filter.inputSchema.properties);
    assert.deepEqual(titles(await agent.finish('filter', { [name]: name === 'kind' ? ['Lamp'] : true })), LAMPS);
  });

  it('gives the rows for both of two values that go over a slow socket', async (t) => {
    const code = `const socket = new WebSocket(location.origin.replace('http', 'ws'));
      socket.onmessage = ({ data }) => show(JSON.parse(data));
      $('aside').onchange = () => socket.send(JSON.stringify({ type: 'filter', kind: $('[name=kind]').value, colour: $('[name=colour]').value }))`;
    const { site, page, agent } = await visit(t, {
      '/list': html(`${DRAW}${panel(KIND + COLOUR)}<script>${code}</script>`),
    });
    const sockets = new WebSocketServer({ server: site.server }).on('connection', (socket) => {
      let turn = Promise.resolve();
      socket.on('message', (message) => {
        const { kind, colour } = JSON.parse(message);
        turn = turn.then(() => new Promise((resolve) => setTimeout(resolve, 1500)));
        turn.then(() => socket.send(JSON.stringify(matching(kind).filter((name) => name.includes(colour)))));
      });
    });
    await page.goto(`${site.url}/list`);
    await page.waitForFunction('socket.readyState === 1');
    const answer = await agent.finish('filter', { kind: 'Lamp', colour: 'Olive' });
    for (const socket of sockets.clients) socket.terminate();
    assert.deepEqual(titles(answer), ['Olive Lamp']);
  });

  it('says that a column which is marked as sorted is not in order', async (t) => {
    const rows = (prices) => prices.map((price, id) => `<tr><td>${NAMES[id]}<td>${price}`).join('');
    const table = `<main><table><thead><tr><th><button>Name</button><th><button id="by">Weight</button></thead><tbody>${rows([9, 100, 25, 3])}</table></main>`;
    const code = `by.onclick = () => ((by.parentElement.ariaSort = 'ascending'), ($('tbody').innerHTML = '${rows([100, 25, 3, 9])}'))`;
    assert.match((await (await scripted(t, table, code)).finish('filter', { sort: 'Weight' })).notice, /not in order/);
  });

  acrossLoad(
    'gives the value of a link that the page does not mark',
    (query) =>
      `<aside aria-label="Filters"><h3>Kind</h3><ul>${['Lamp', 'Teapot'].map((kind, id) => `<li><a href="/?k=${id + 1}&from=${query.size}">${kind}</a>`).join('')}</ul></aside>
      <main>${cards(query.has('k') ? LAMPS : NAMES)}</main>`,
    async (agent) => assert.deepEqual((await agent.finish('filter', { kind: 'Lamp' })).values, { kind: 'Lamp' }),
  );

  const form = (controls) => `<form class="filters">${controls}<button>Filter</button></form>`;
  acrossLoad(
    'succeeds where the server draws its controls under new names',
    (query) =>
      query.has('kind')
        ? { status: 302, headers: { location: `/?f1=${query.get('kind')}&f2=${query.get('colour')}` }, body: '' }
        : `${form(query.has('f1') ? select('F1', 'Lamp') : KIND + COLOUR)}<main>${cards(query.has('f1') ? ['Olive Lamp'] : NAMES)}</main>`,
    async (agent) =>
      assert.deepEqual(titles(await agent.finish('filter', { kind: 'Lamp', colour: 'Olive' })), ['Olive Lamp']),
  );
  acrossLoad(
    'says that sorting has dropped the search',
    (query) =>
      `${searchForm('action="/"')}${form(select('Sort', 'Newest first', 'Price: low to high'))}<main>${cards(matching(query.get('q')))}</main>`,
    async (agent) =>
      assert.equal(
        (await agent.finish('filter', { sort: 'Newest first' })).notice,
        'The page dropped the search for "lamp".',
      ),
    '/?q=lamp',
  );

  for (const [how, write] of Object.entries({
    pushes: 'history.pushState(null, "", "?os=win")',
    loads: 'location.search = "os=win"',
  }))
    it(`and a tab that ${how} its choice as an address succeeds`, async (t) => {
      const tabs = `<main><h1>Install</h1><div role="tablist" aria-label="Platform"><button role="tab" aria-selected="true" aria-controls="panel">macOS</button>
        <button role="tab" aria-selected="false" aria-controls="panel">Windows</button></div><div role="tabpanel" id="panel">Use brew to install it.</div></main>`;
      const code = `const [mac, win] = $('[role=tablist]').children;
        const draw = () => { if (location.search) [mac.ariaSelected, win.ariaSelected, $('#panel').textContent] = [false, true, 'Use winget to install it.'] };
        win.onclick = () => (${write}, draw()); draw()`;
      const agent = await scripted(t, tabs, code);
      const answer = await agent.finish('choose', { platform: 'Windows' });
      assert.match(answer.text ?? answer.error.message, /winget/);
    });
});

suite('a pager', () => {
  const pageOf = (query) => Number(query.get('page') ?? 1);
  const rows = (number) => cards(NAMES.slice(number * 4 - 4, number * 4));
  const numbers = [1, 2, 3].map((number) => `<a href="/?page=${number}">${number}</a>`).join(' ');
  acrossLoad(
    'fails where the server ignores the page',
    () => `<main>${rows(1)}<nav class="pagination">${numbers}</nav></main>`,
    async (agent) => assert.equal(failure(await agent.finish('go_to_page', { page: 3 })), UNMET),
  );

  for (const [name, [pager, hint = '']] of Object.entries({
    'leads to the first': ['<a rel="prev" href="/?page=2">Previous</a> <a rel="next" href="/">Next</a>'],
    'is hidden': [
      '<link rel="next" href="/?page=4"><a href="/?page=2">Previous</a> <a hidden rel="next" href="/?page=4">Next</a>',
    ],
    'is hinted, and matches "Previous"': [
      '<a href="/?page=2">Previous</a>',
      '<wcc-capabilities><wcc-hint for=".pagination a" as="next"></wcc-hint></wcc-capabilities>',
    ],
  }))
    it(`has no next page where the last "Next" ${name}`, async (t) => {
      const route = ({ query }) =>
        html(`${hint}<main>${rows(pageOf(query))}<nav class="pagination">${pager}</nav></main>`);
      const { agent } = await visit(t, { '/': route }, { path: '/?page=3' });
      assert.equal((await agent.finish('read_results')).results.hasNextPage, false);
    });
});

suite('a list', () => {
  const read = async (t, body, path) =>
    (await scripted(t, `<main>${body}</main>`, '', { path })).finish('read_results', { maxChars: 5000 });
  const hit = (name) => `<h3><a href="/p/${name}">${name}</a></h3><p>Made of glass, by hand.</p>`;
  const table = (attributes, names = NAMES, row = '') =>
    `<table ${attributes}><tr><th>Name<th>Price${names.map((name) => `<tr ${row}><td>${name}<td>€5`).join('')}</table>`;

  for (const [name, [body, expected]] of Object.entries({
    'under word of an empty comparison': [`<p>You have no items to compare.</p>${cards()}`, NAMES],
    'under word that the selected filters match nothing': [`<p>No results for the selected filters</p>${cards()}`, []],
    'of cards that all lead to one form': [
      `<div>${LAMPS.map((each) => `<div class="card"><h3>${each}</h3><a href="/apply">Apply</a></div>`).join('')}</div>`,
      LAMPS,
    ],
    'of menus, above word that nothing matches': [
      `<div class="results">${['Other searches', 'Page types'].map((name) => `<nav class="part"><h3>${name}</h3><a href="/${name}">Pages</a> to look in</nav>`).join('')}<h2>Sorry, no pages match</h2></div>`,
      [],
    ],
    'that is one block of menus and word that nothing matches': [
      `<div id="listing-results"><div class="padding"><nav><h3>Other searches</h3><a href="/images">Images</a></nav><nav><a href="/all">All types</a></nav><h2 role="alert">Sorry, no pages match <em>lamp</em></h2></div></div>`,
      [],
    ],
    'under a header of the same class': [
      `<div><header class="entry"><h2>Results for lamp</h2></header>${LAMPS.map((each) => `<article class="entry">${hit(each)}</article>`).join('')}</div>`,
      LAMPS,
    ],
    'of one hit, whose columns look alike': [
      `<div class="results"><div class="hit"><div class="cell"><a href="/p/1">Amber Lamp</a></div><div class="cell"><a href="/p/1">€12</a></div><div class="cell"><a href="/p/1">Glass</a></div></div></div>`,
      ['Amber Lamp'],
    ],
    'with the names of groups': [
      `<ul role="listbox" class="results"><li role="presentation">Products</li>${LAMPS.map((each) => `<li role="option"><a href="/p/${each}">${each}</a></li>`).join('')}</ul>`,
      LAMPS,
    ],
    'that is only a sentence with a link': [
      '<div class="results"><p>Have a look at <a href="/help">our search tips</a>.</p></div>',
      [],
    ],
  }))
    it(`${name} has its true rows`, async (t) => assert.deepEqual(titles(await read(t, body, '/?q=lamp')), expected));

  for (const [name, body] of Object.entries({
    'leads to all results': `<div>${cards(NAMES.slice(0, 8))}<a href="/search">See all results</a></div>`,
    'states more rows': table('role="grid" aria-rowcount="64"'),
    'has one batch of rows': table(
      '',
      Array.from({ length: 50 }, (_, id) => `Lamp ${id}`),
    ),
    'has folded rows': table('role="treegrid"', NAMES, 'aria-expanded="false"'),
  }))
    it(`is partial where it ${name}`, async (t) => assert.equal((await read(t, body)).partial, true));

  it('is not the one view that an application shows', async (t) => {
    const view = (name, state) =>
      `<div ${state}><h2>${name}</h2><a href="/${name}">Open</a> the part of the library that you want to browse</div>`;
    const agent = await scripted(
      t,
      `<div>${view('Home', '')}${view('Books', 'hidden')}${view('Authors', 'hidden')}</div>`,
    );
    assert.deepEqual(titles(await agent.finish('read_results')), []);
  });

  it('is whole where it states the rows that it has', async (t) =>
    assert.equal((await read(t, table('role="grid" aria-rowcount="13"'))).partial, undefined));

  it('is read in an application that is served with 404', async (t) => {
    const { agent } = await visit(t, {
      '*': { status: 404, body: html(`${DRAW}<main id="out"></main><script>show(NAMES)</script>`) },
    });
    assert.equal((await agent.finish('read_results')).results.onPage, 12);
  });

  const HASH = '9fceb02d0ae598e95dc970b74767f19372d61af8';
  for (const [path, shown = path] of [
    ['/issues?state=closed'],
    [`/shop/commit/${HASH}`],
    [`/#/experiments/1/runs/${HASH.slice(8)}`],
    [`/share/${HASH}`, '/share/…'],
    [`/7/orders/${HASH.slice(8)}`, '/7/orders/…'],
    [`/list?zenid=${HASH.slice(8)}`, '/list?zenid=…'],
    [`/reset/MQ/${HASH}`, '/reset/MQ/…'],
  ])
    it(`at ${path} has the address ${shown}`, async (t) => {
      const form = searchForm('', '<input type="hidden" name="state" value="closed">');
      assert.equal((await read(t, form + cards(), path)).url, shown);
    });
});

suite('a link', () => {
  const router = (draw) => `$('a').onclick = () => (history.pushState(null, '', '/runs'), ${draw}, false)`;
  const HOME = '<nav><a href="/runs">Runs</a></nav><main><h1>Home</h1></main>';

  it('is answered once its page has more than a heading', async (t) => {
    const draw = `($('main').innerHTML = '<h1>Runs of the experiment on prices</h1>'), setTimeout(() => $('main').append('The best run is amber.'), 450)`;
    assert.match((await (await scripted(t, HOME, router(draw))).finish('navigate', { to: 'Runs' })).text, /amber/);
  });

  it('succeeds where one part of its page has failed', async (t) => {
    const draw = `($('main').innerHTML = '<h1>Runs</h1><p>Failed to load chart data</p>' + NAMES.map((name) => '<p>' + name).join(''))`;
    assert.equal(
      (await (await scripted(t, HOME, router(draw))).finish('navigate', { to: 'Runs' })).status,
      'succeeded',
    );
  });
});
