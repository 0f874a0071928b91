import assert from 'node:assert/strict';
import { it } from 'node:test';
import { until } from '../support/browser.mjs';
import { card, cards, failure, LAMPS, matching, NAMES, searchForm, SIGN_IN, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const hint = (as, selector, more = '') => `<wcc-hint as="${as}" for="${selector}" ${more}></wcc-hint>`;
const host = (hints, settings = '') => `<wcc-capabilities ${settings}>${[hints].flat().join('')}</wcc-capabilities>`;
const reportOf = (page) => page.evaluate(() => document.querySelector('wcc-capabilities').rescan());
const faultsOf = async (page) => (await reportOf(page)).refused.filter(({ code }) => code === 'invalid_hint');

/** Two plain rows, beside a list that the scan takes for the results. */
const rows = (names) =>
  `<div class="x">${names.map((name) => `<div><a href="/d/${name}">${name}</a></div>`).join('')}</div><main>${cards()}</main>`;
const TWO = ['Ash', 'Birch'];

suite('hints for results', () => {
  for (const [what, hints] of Object.entries({
    'the list': hint('results', '.x'),
    'its items': hint('result', '.x > div'),
    both: [hint('results', '.x'), hint('result', 'div')],
  }))
    it(`takes ${what}`, async (t) => {
      const { agent } = await visit(t, rows(TWO) + host(hints));
      assert.deepEqual(titles(await agent.call('read_results')), TWO);
    });

  it('finds the list inside a section or a table', async (t) => {
    const table = '<table id="t"><tr><th>Name<th>Age<tr><td>Ash<td>4<tr><td>Birch<td>5</table>';
    const section = `<section id="s"><h2>Found</h2>${cards(LAMPS)}<p>Help</p></section>`;
    const hints = host([hint('results', '#t', 'paths="/"'), hint('results', '#s', 'paths="/s/*"')]);
    const body = html(`${table}${section}<a href="/s/1">Lamps</a>${hints}`);
    const { agent } = await visit(t, { '*': body });
    assert.deepEqual((await agent.call('read_results')).results.items[1].fields, { Age: '5' });
    await agent.call('navigate', { to: 'Lamps' });
    assert.deepEqual(titles(await agent.call('read_results')), LAMPS);
  });

  it('takes no other list when the hinted one is empty', async (t) => {
    const { agent } = await visit(t, rows([]) + host(hint('results', '.x')));
    assert.deepEqual(titles(await agent.call('read_results')), []);
  });

  for (const [where, here, there] of [
    ['this page', host(hint('results', '.x', 'paths="/search"')), ''],
    ['the destination', '', host(hint('results', '.x'))],
  ])
    it(`reads ahead by the hints of ${where}`, async (t) => {
      const { agent } = await visit(t, { '/': html(searchForm() + here), '/search': html(rows(TWO) + there) });
      assert.deepEqual(titles(await agent.send('search', { query: 'ash' })), TWO);
    });

  it('follows what a script draws later, and a hint that changes', async (t) => {
    const { agent, page } = await visit(t, `<main>${cards()}</main>${host(hint('results', '.x'))}`);
    await agent.tools();
    assert.equal((await faultsOf(page)).length, 1);
    await page.evaluate((markup) => document.body.insertAdjacentHTML('afterbegin', markup), rows(TWO));
    assert.deepEqual(titles(await agent.call('read_results')), TWO);
    assert.deepEqual(await faultsOf(page), []);
    await page.evaluate(() => document.querySelector('wcc-hint').setAttribute('for', '.gone'));
    await until(() =>
      page.evaluate(() => document.querySelector('wcc-capabilities').report().refused[0].code === 'invalid_hint'),
    );
  });

  it('takes the total, and the next page', async (t) => {
    const listing = ({ query }) =>
      html(`<main><b id="n">Yhteensä 1 042 kpl</b>${cards(query.has('z') ? NAMES.slice(4, 8) : NAMES.slice(0, 4))}
        <p class="go">${query.has('z') ? '' : '<a href="?z=k">Onward ho, friends</a>'}</p></main>${host([hint('total', '#n'), hint('next', '.go:has(a)')])}`);
    const { agent } = await visit(t, { '/': listing });
    const { results } = await agent.call('read_results');
    assert.deepEqual([results.total, results.hasNextPage], [1042, true]);
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), NAMES.slice(4, 8));
  });

  it('opens a result by the hinted control, and by no other', async (t) => {
    const buttons = (name) =>
      `<button onclick="fetch('/gone')">Drop</button><button class="peek" onclick="shown.textContent = 'About ${name}: brass'">…</button>`;
    const { agent, site } = await visit(
      t,
      `<main>${cards(LAMPS, buttons)}<p id="shown"></p></main>${host(hint('open', '.peek'))}`,
    );
    assert.match((await agent.call('open_result', { position: 2 })).text, /About Cobalt Lamp: brass/);
    assert.deepEqual(site.lines(), ['GET /']);
  });

  it('reads the hinted content, without what is hidden or excluded in it', async (t) => {
    const { agent } = await visit(
      t,
      `<main><h1>Welcome</h1></main><footer id="c"><p>Open daily</p><p hidden>Secret</p><p class="no">Private</p></footer>
      ${host(hint('content', '#c, .no'), 'exclude=".no"')}`,
    );
    assert.equal((await agent.call('read_page')).text, 'Open daily');
  });
});

suite('hints for fields', () => {
  const narrow = `<script>function narrow(word) { for (const card of document.querySelectorAll('.card')) card.hidden = !card.textContent.includes(word); }</script>`;
  const page = (controls, hints) => `${controls}<main>${cards()}</main>${narrow}${host(hints)}`;

  it('offers a control that nothing speaks for, under its name and description', async (t) => {
    const select = '<select id="k" onchange="narrow(this.value)"><option>Teapot<option>Lamp</select>';
    const { agent } = await visit(t, page(select, hint('field', '#k', 'name="kind" description="What it is"')));
    assert.deepEqual((await agent.tools()).filter.inputSchema.properties.kind, {
      type: 'string',
      enum: ['Teapot', 'Lamp'],
      description: 'What it is',
    });
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp' })), LAMPS);
    assert.deepEqual((await agent.call('describe_page', { section: 'refused' })).refused, []);
  });

  it('renames a filter, and makes another give way', async (t) => {
    const form = `<form class="filters"><label>Size <input name="a"></label><label>Kind <input name="b"></label><button>Filter</button></form>`;
    const listing = ({ query }) =>
      html(`${form}<main>${cards(matching(query.get('b')))}</main>${host(hint('field', '[name=b]', 'name="size"'))}`);
    const { agent, site } = await visit(t, { '/': listing });
    assert.deepEqual(Object.keys((await agent.tools()).filter.inputSchema.properties), ['size_2', 'size', 'clear']);
    assert.deepEqual(titles(await agent.call('filter', { size: 'lamp' })), LAMPS);
    assert.equal(site.lines().at(-1), 'GET /?a=&b=lamp');
  });

  it('offers chips that have no role', async (t) => {
    const chips = `<div id="c">${['Lamp', 'Teapot'].map((kind) => `<span onclick="narrow('${kind}'); this.className = 'active'">${kind}</span>`).join('')}</div>`;
    const { agent } = await visit(t, page(chips, hint('field', '#c', 'name="kind"')));
    const answer = await agent.call('filter', { kind: 'Lamp' });
    assert.deepEqual([titles(answer), answer.values], [LAMPS, { kind: 'Lamp' }]);
  });

  it('offers a group of links, without one that deletes', async (t) => {
    const links =
      '<p id="l"><a href="/k/lamp">Lamp</a> <a href="/k/teapot">Teapot</a> <a href="/k/1/delete">Delete</a></p>';
    const listing = ({ path }) =>
      html(`${links}<main>${cards(matching(path.slice(3)))}</main>${host(hint('field', '#l a', 'name="kind"'))}`);
    const { agent } = await visit(t, { '*': listing });
    assert.deepEqual((await agent.tools()).filter.inputSchema.properties.kind.enum, ['Lamp', 'Teapot']);
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp' })), LAMPS);
  });

  it('leaves a setting in a hinted wrapper, and a list that signs out, withheld', async (t) => {
    const side = `<div id="s"><select aria-label="Kind"><option>Teapot<option>Lamp</select><label><input type="checkbox"> Remember my settings</label></div>
      <select id="me" aria-label="Me"><option>Profile<option value="/session/end">Sign out</select>`;
    const { agent } = await visit(t, page(side, [hint('field', '#s'), hint('safe', '#me')]));
    assert.deepEqual(Object.keys((await agent.tools()).filter.inputSchema.properties), ['kind', 'clear']);
  });

  it('joins checkboxes under one name', async (t) => {
    const boxes = `<p id="b">${['Lamp', 'Teapot'].map((kind) => `<label><input type="checkbox" onchange="narrow('${kind}')">${kind}</label>`).join('')}</p>`;
    const { agent } = await visit(t, page(boxes, hint('field', '#b', 'name="kinds"')));
    assert.deepEqual(titles(await agent.call('filter', { kinds: ['Lamp'] })), LAMPS);
  });
});

suite('safe hints', () => {
  it('follows a link whatever its words and address suggest, and presses a button', async (t) => {
    const button = `<button id="b" onclick="fetch('/api/remove').then((r) => r.text()).then((text) => (out.textContent = text))">Remove stains</button>`;
    const hints = host([hint('safe', "a[href^='/how/']"), hint('safe', '#b')]);
    const { agent, page } = await visit(t, {
      '/': html(`<main><a href="/how/delete?id=3">Delete account</a>${button}<p id="out"></p></main>${hints}`),
      '/api/remove': 'Use cold water.',
      '/how/delete': html('<main><p>Write to us.</p></main>'),
    });
    assert.match((await agent.call('navigate', { to: 'Remove stains' })).text, /cold water/);
    assert.equal((await agent.call('navigate', { to: 'Delete account' })).text, 'Write to us.');
    assert.match(page.url(), /how.delete/);
  });

  for (const as of ['safe', 'field', 'next', 'open'])
    it(`lets no ${as} hint sign out, post, or reach a credential or an excluded part`, async (t) => {
      const { agent, site } = await visit(
        t,
        `<main><a href="/logout">Leave</a><a href="/a" data-method="post">Onward</a><a class="no" href="/b">Private</a>${SIGN_IN}
        <form method="post" action="/c"><select name="s"><option>A<option>B</select><button>Show</button></form>
        <form action="/d"><input name="cardnumber" autocomplete="cc-number"><input name="zip"><button>Go</button></form>
        <button onclick="fetch('/logout')">One</button><button onclick="fetch('/cart/add', { method: 'POST' })">Two</button>
        <ul class="results"><li><h3><a href="/logout?x=1">First</a></h3><li><h3><a href="/e" data-method="delete">Second</a></h3></ul></main>
        ${host(hint(as, 'main :is(a,input,select,button)'), 'exclude=".no"')}`,
      );
      const tools = await agent.tools();
      const calls = [
        ...['Leave', 'Onward', 'Private', 'Show', 'Sign in', 'Go', 'One', 'Two'].map((to) => ['navigate', { to }]),
        ['go_to_page', { page: 'next' }],
        ...[1, 2].map((position) => ['open_result', { position }]),
      ];
      for (const [name, input] of calls.filter(([name]) => tools[name]))
        assert.match(failure(await agent.call(name, input)), /^refused/, JSON.stringify(input));
      assert.equal(tools.filter, undefined);
      assert.deepEqual(site.lines(), ['GET /']);
    });
});

suite('faulty hints', () => {
  it('names each to the owner and never to an agent, and keeps the others', async (t) => {
    const faulty = [
      hint('next', 'a[[x'),
      hint('total', '.nothing'),
      hint('list', '.x'),
      hint('field', 'h3', 'name="a b"'),
      hint('field', '[name=user]'),
    ];
    const elsewhere = hint('content', '.other', 'paths="/other"');
    const { agent, page, logs } = await visit(
      t,
      rows(TWO) + SIGN_IN + host([...faulty, elsewhere, hint(' Results ', '.x')]),
    );
    assert.deepEqual(titles(await agent.call('read_results')), TWO);
    assert.deepEqual((await faultsOf(page)).map(({ label }) => label.replace('<wcc-hint> ', '')).sort(), [
      'field [name=user]',
      'field h3',
      'list .x',
      'next a[[x',
      'total .nothing',
    ]);
    assert.match(logs.join(), /a\[\[x is not a valid CSS selector[^]*\.nothing matches nothing/);
    await agent.call('describe_page', { section: 'refused' });
    assert.doesNotMatch(agent.said.join(), /\.nothing|a\[\[x|wcc-hint/);
  });

  it('ignores one outside the element', async (t) => {
    const { agent } = await visit(t, rows(TWO) + hint('results', '.x'));
    assert.equal(titles(await agent.call('read_results'))[0], NAMES[0]);
  });

  it('applies hints on demand', async (t) => {
    const { agent } = await visit(t, {
      '/': html(rows(TWO) + host(hint('results', '.x'))),
    });
    assert.deepEqual(titles(await agent.call('read_results')), TWO);
  });
});

suite('label, previous and submit', () => {
  const DRAW = `const NAMES = ${JSON.stringify(NAMES)}, card = ${card}, cards = ${cards}, matching = ${matching};`;

  it('turn both ways by controls that only their words tell apart', async (t) => {
    const hints = [hint('next', '#strip b', 'label="Onward"'), hint('previous', '#strip b', 'label="whence"')];
    const { agent } = await visit(
      t,
      `<main><div id="out"></div><p id="strip"><b onclick="show(--at)">Whence we came</b> <b onclick="show(++at)">Onward ho</b></p></main>${host(hints)}
      <script>${DRAW} let at = 0; const show = () => (out.innerHTML = cards(NAMES.slice(at * 4, at * 4 + 4))); show();</script>`,
    );
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), NAMES.slice(4, 8));
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'previous' })), NAMES.slice(0, 4));
  });

  it('make a search of a box that says nothing, and press what runs it', async (t) => {
    const { agent } = await visit(
      t,
      `<div><input id="box"><b id="run" onclick="out.innerHTML = cards(matching(box.value))">Hop</b></div><main id="out">${cards()}</main>
      ${host(hint('submit', '#run'))}<script>${DRAW}</script>`,
    );
    await agent.tools('search');
    assert.deepEqual(titles(await agent.call('search', { query: 'lamp' })), LAMPS);
  });

  it('vouch only for the link that has those words, and report words that match nothing', async (t) => {
    const links = '<a href="/a/delete?id=1">Delete a stump</a> <a href="/a/delete?id=2">Delete my account</a>';
    const hints = host([hint('safe', 'a', 'label="stump"'), hint('safe', 'a', 'label="root"')]);
    const { agent, page, site } = await visit(t, { '*': html(`<main><p>A guide.</p>${links}</main>${hints}`) });
    assert.equal(failure(await agent.call('navigate', { to: 'Delete my account' })), 'refused withheld');
    assert.match((await faultsOf(page))[0].message, /with the label "root" matches nothing/);
    await agent.call('navigate', { to: 'Delete a stump' });
    assert.deepEqual([...new Set(site.lines().slice(1))], ['GET /a/delete?id=1']);
  });
});
