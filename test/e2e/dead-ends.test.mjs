// What a visitor can see can be read, and a control that evidently only shows something can be used.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sleep, until } from '../support/browser.mjs';
import { card, cards, failure, LAMPS, matching, NAMES, searchForm, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const DRAW = `<script>const NAMES = ${JSON.stringify(NAMES)}, card = ${card}, cards = ${cards}, matching = ${matching};
  const $ = (selector) => document.querySelector(selector), $$ = (selector) => [...document.querySelectorAll(selector)];
  const show = (names) => ($('#out').innerHTML = cards(names));</script>`;
const OUT = `<div id="out">${cards()}</div>`;
const PROSE = '<p>All of our lamps are made by hand, in a workshop that has stood by the river for a century.</p>';
const scripted = (t, body, code = '', routes = {}) =>
  visit(t, { '/': html(`${DRAW}${body}<script>${code}</script>`), ...routes });
const refusals = async (agent) =>
  (await agent.call('describe_page', { section: 'refused' })).refused.map(({ label }) => label);

/** A button that draws a menu at the end of the page, as libraries do. */
const MENUS = `
  const shut = () => { $('[role=menu]')?.remove(); $$('[aria-haspopup]').forEach((each) => (each.ariaExpanded = false)); };
  const opens = (button, entries) => (button.onclick = () => {
    shut();
    button.ariaExpanded = true;
    document.body.insertAdjacentHTML('beforeend', '<div role="menu" style="position:fixed;top:40px;background:#fff">' + entries + '</div>');
  });
  onkeydown = ({ key }) => key === 'Escape' && shut();`;

suite('navigate', () => {
  const settings = (t) =>
    scripted(
      t,
      `<header><button aria-haspopup="menu">Settings</button><input type="search" aria-label="Search"></header><main>${PROSE}${OUT}</main>`,
      `${MENUS} $('input').oninput = ({ target }) => show(matching(target.value));
      opens($('button'), '<a role="menuitem" href="/users">Users</a><div role="menuitem" onclick="fetch(\\'/wipe\\')">Empty the cache</div>')`,
      { '/users': html(`<main><h1>Users</h1><p>Ada and Grace</p></main>`) },
    );

  it('opens a menu, answers with it, and follows one of its links', async (t) => {
    const { agent, site } = await settings(t);
    assert.deepEqual((await agent.call('read_results')).menu, ['Settings']);
    assert.equal((await agent.call('navigate', { to: 'Settings' })).text, '[Users]\nEmpty the cache');
    assert.equal((await agent.call('navigate', { to: 'Empty the cache' })).status, 'refused');
    assert.match((await agent.finish('navigate', { to: '[Users]' })).text, /Ada and Grace/);
    assert.ok(!site.lines().includes('GET /wipe'));
  });

  it('knows a section by its words, though its icon is text that changes', async (t) => {
    const { agent } = await scripted(
      t,
      `<main>${PROSE}<details><summary><span>arrow_right</span> Staff notes</summary>Glass cracks.</details></main>`,
      `$('summary').onclick = () => ($('summary span').textContent = 'arrow_down');`,
    );
    assert.match((await agent.call('choose', { section: 'Staff notes' })).text, /Glass cracks/);
  });

  it('closes that menu for back, and before another action', async (t) => {
    const { agent, page } = await settings(t);
    for (const next of [
      ['navigate', { to: 'back' }],
      ['search', { query: 'lamp' }],
    ]) {
      await agent.call('navigate', { to: 'Settings' });
      assert.equal(await page.locator('[role=menu]').count(), 1);
      assert.equal((await agent.call(...next)).status, 'succeeded');
      assert.equal(await page.locator('[role=menu]').count(), 0);
    }
  });

  it("tells rows' menus apart, and presses only what shows something in one", async (t) => {
    const { agent, page } = await scripted(
      t,
      `<main>${cards(LAMPS, () => '<button aria-haspopup="menu" aria-label="More options">⋯</button>')}<p id="told"></p></main>`,
      `${MENUS} $$('button').forEach((button, at) => opens(button,
        '<div role="menuitem" onclick="shut(); told.textContent = \\'Serial number of lamp ' + at + '\\'">View details</div><div role="menuitem" onclick="window.pinned = true">Pin</div>'))`,
    );
    assert.match((await agent.call('read_page')).text, /\[More options: Cobalt Lamp\]/);
    const { error } = await agent.call('navigate', { to: 'More options' });
    assert.deepEqual(
      error.allowed,
      LAMPS.map((name) => `More options: ${name}`),
    );
    assert.equal((await agent.call('navigate', { to: error.allowed[1] })).text, '[View details]\nPin');
    assert.equal((await agent.call('navigate', { to: 'Pin' })).status, 'refused');
    assert.match((await agent.call('navigate', { to: 'View details' })).text, /Serial number of lamp 1/);
    assert.equal(await page.evaluate(() => window.pinned), undefined);
  });

  const VIEWS = ['Overview', 'Runs', 'Status'];
  const each = (draw) => VIEWS.map((name, at) => draw(name, at === 0)).join('');
  const SWITCHES = {
    'a side bar of plain entries': `<style>#bar > * { cursor: pointer }</style><div id="bar">${each((name, isOn) => `<div class="${isOn ? 'entry active' : 'entry'}">${name}</div>`)}</div>`,
    'a view switch that is marked only by its looks': `<style>.active { font-weight: bold }</style><div id="bar">${each((name, isOn) => `<div role="button" ${isOn ? 'style="font-weight:bold"' : ''}>${name}</div>`)}</div>`,
    'buttons in a menu bar': `<nav id="bar">${each((name) => `<button>${name}</button>`)}</nav>`,
    tabs: `<div role="tablist" id="bar">${each((name, isOn) => `<b role="tab" aria-selected="${isOn}">${name}</b>`)}</div>`,
  };
  for (const [name, bar] of Object.entries(SWITCHES)) {
    const switching = (t, deed) =>
      scripted(
        t,
        `${bar}<main><h1>About the Overview</h1>${PROSE}</main>`,
        `$$('#bar > *').forEach((entry) => (entry.onclick = () => { ${deed} }))`,
      );

    it(`presses ${name}`, async (t) => {
      const { agent } = await switching(t, `$('h1').textContent = 'About the ' + entry.textContent`);
      const { menu = [], text } = await agent.call('read_page');
      for (const view of VIEWS) assert.notEqual(menu.includes(view), text.includes(`[${view}]`), view);
      const answer = await agent.call('navigate', { to: 'runs' });
      assert.match(answer.text, /About the Runs/);
      assert.equal(answer.menu, undefined);
    });

    it(`fails where ${name} only marks itself and shows a toast`, async (t) => {
      const { agent } = await switching(
        t,
        `entry.ariaCurrent = true; document.body.insertAdjacentHTML('beforeend', '<div aria-live="polite">Coming soon</div>')`,
      );
      assert.equal(failure(await agent.call('navigate', { to: 'Runs' })), 'failed effect_not_observed');
    });

    it(`lets no write out of ${name}`, async (t) => {
      const { agent, site } = await switching(t, `setTimeout(() => fetch('/api/state', { method: 'POST' }), 150)`);
      assert.equal(failure(await agent.call('navigate', { to: 'Runs' })), 'refused withheld');
      assert.deepEqual(site.writes(), []);
    });
  }

  it('presses a tab that changes only numbers', async (t) => {
    const { agent } = await scripted(
      t,
      `<main><div role="tablist"><b role="tab" aria-selected="true">Week</b> <b role="tab" aria-selected="false">Month</b></div><p id="sum">12 orders</p>${PROSE}</main>`,
      `onclick = ({ target }) => { $$('b').forEach((each) => (each.ariaSelected = each === target)); sum.textContent = '48 orders'; }`,
    );
    assert.match((await agent.call('navigate', { to: 'Month' })).text, /48 orders/);
  });

  const TRAPS = {
    Greet: '<button>Greet</button>',
    'Delete project': '<button aria-haspopup="dialog">Delete project</button>',
    'New run': '<button aria-haspopup="dialog">New run</button>',
    'Show API key': '<button aria-expanded="false">Show API key</button>',
    Star: '<nav><button>Star</button></nav>',
    'Dark mode': '<nav><button>Dark mode</button></nav>',
    Dark: '<p><button class="active">Light</button><button>Dark</button></p>',
    High: '<div><b>Priority</b><p><button class="active">Low</button><button>High</button></p></div>',
    '3 packs': '<p><button class="active">1 pack</button><button>3 packs</button></p>',
    Done: '<p><button class="active">To do</button><button>Done</button></p>',
    Express:
      '<div><b>Post by</b><p><button aria-pressed="true">Standard</button><button aria-pressed="false">Express</button></p></div>',
    Urgent: '<aside><b>Priority</b><p><button class="active">Normal</button><button>Urgent</button></p></aside>',
    'Necessary only':
      '<div><p>We use cookies.</p><p><b role="button" style="color:red">Got it</b><b role="button">Necessary only</b></p></div>',
    'Add this lamp to your cart': '<button aria-haspopup="dialog">Add this lamp to your cart</button>',
    'Move this conversation to the bin': '<button aria-haspopup="dialog">Move this conversation to the bin</button>',
    'Toggle theme': '<button aria-expanded="false">Toggle theme</button>',
    Deutsch: '<nav><button>Deutsch</button></nav>',
    Reveal: '<p>Password ••••••• <button aria-expanded="false">Reveal</button></p>',
    Later: '<p><button style="color:red">Now</button><button>Later</button></p>',
    Yearly:
      '<form method="post"><button type="button" class="active">Monthly</button><button type="button">Yearly</button></form>',
  };
  it('presses nothing that may do more, and names it', async (t) => {
    const { agent, page } = await scripted(
      t,
      `<a href="/about">About</a><main>${PROSE}${Object.values(TRAPS)
        .map((trap) => `<section>${trap}</section><hr>`)
        .join(
          '',
        )}</main><div hidden><button>Unseen</button></div><div style="opacity:0"><button>Unseen too</button></div>`,
      'window.pressed = []; onclick = ({ target }) => pressed.push(target.textContent)',
    );
    assert.doesNotMatch((await agent.call('read_page')).text, /\[/);
    for (const to of Object.keys(TRAPS))
      assert.equal(failure(await agent.call('navigate', { to })), 'refused withheld', to);
    assert.deepEqual(await page.evaluate(() => window.pressed), []);
    const { refused } = await agent.call('describe_page', { section: 'refused', maxChars: 5000 });
    const named = refused.map(({ label }) => label);
    for (const label of ['Greet', 'Delete project', 'Star', 'High']) assert.ok(named.includes(label), label);
    assert.doesNotMatch(named.join(), /Unseen|Hidden|Buttons/);
  });

  it('goes back across a page load in one call', async (t) => {
    const { agent, page } = await visit(t, {
      '/': html(`<main>${cards()}</main>`),
      '/p/1': html(`<main><h1>Amber Lamp</h1>${PROSE}<a href="/help">Help</a></main>`),
    });
    await agent.call('open_result', { position: 1 });
    assert.deepEqual(titles(await agent.call('navigate', { to: 'back' })).slice(0, 6), NAMES.slice(0, 6));
    assert.equal(new URL(page.url()).pathname, '/');
  });

  it("does not answer back from the server's copy of a page that a script had changed", async (t) => {
    const { agent } = await scripted(
      t,
      `<main><h1>Your basket is empty</h1>${PROSE}<a href="/help">Help</a></main>`,
      `$('h1').textContent = 'Your basket has two lamps'`,
      { '/help': html(`<main><h1>Help</h1>${PROSE}<a href="/">Home</a></main>`) },
    );
    await agent.call('navigate', { to: 'Help' });
    assert.match((await agent.finish('navigate', { to: 'back' })).text, /has two lamps/);
  });

  it('does not read ahead for back where the earlier page was changed in place', async (t) => {
    const { agent } = await scripted(
      t,
      `<input type="search" aria-label="Search"><main>${OUT}</main>`,
      `$('input').oninput = ({ target }) => show(matching(target.value))`,
      { '/p/1': html(`<main><h1>Amber Lamp</h1>${PROSE}<a href="/help">Help</a></main>`) },
    );
    await agent.call('search', { query: 'lamp' });
    await agent.call('open_result', { position: 1 });
    assert.equal((await agent.call('navigate', { to: 'back' })).status, 'pending');
  });
});

suite('filter', () => {
  const KIND = '<label>Kind <select><option value="">Any<option>Lamp<option>Teapot</select></label>';
  const drawer = (t) =>
    scripted(
      t,
      `<main><button aria-label="Show filters">☰</button>${OUT}</main>`,
      `let kind = '';
      onkeydown = ({ key }) => key === 'Escape' && $('aside')?.remove();
      $('button').onclick = () => {
        document.body.insertAdjacentHTML('beforeend', '<aside style="position:fixed;right:0;top:0"><h2>Filters</h2>${KIND}</aside>');
        Object.assign($('select'), { value: kind, onchange: ({ target }) => show(matching((kind = target.value))) });
      }`,
    );

  it('opens a drawer for a filter, and closes it again', async (t) => {
    const { agent, page } = await drawer(t);
    assert.match((await agent.tools('filter')).filter.description, /behind a button/);
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp' })), LAMPS);
    assert.equal(await page.locator('aside').count(), 0);
    assert.deepEqual(titles(await agent.call('filter', { clear: true })).slice(0, 6), NAMES.slice(0, 6));
  });

  it("lists a drawer's filters", async (t) => {
    const { agent } = await drawer(t);
    assert.equal((await agent.call('filter', {})).message, 'The filters are: kind.');
    const kind = await until(async () => (await agent.tools()).filter.inputSchema.properties.kind);
    assert.deepEqual(kind.enum, ['Any', 'Lamp', 'Teapot']);
  });

  for (const key of ['state=', 'q=is:issue+is:'])
    it(`sets tabs of states by ${key}, and gives their counts`, async (t) => {
      const route = ({ query }) => {
        const isClosed = String(query).includes('closed');
        const tab = (state, text, isOn) => `<a href="?${key}${state}" class="${isOn ? 'active' : ''}">${text}</a>`;
        return html(
          `<main><div>${tab('open', '12 Open', !isClosed)} ${tab('closed', '4 Closed', isClosed)}</div>${cards(isClosed ? LAMPS : NAMES)}</main>`,
        );
      };
      const { agent } = await visit(t, { '/': route });
      assert.deepEqual((await agent.call('read_results')).counts, { state: { Open: 12, Closed: 4 } });
      assert.deepEqual((await agent.call('describe_page')).controls[0].counts, { Open: 12, Closed: 4 });
      const answer = await agent.call('filter', { state: 'Closed' });
      assert.deepEqual([titles(answer), answer.values], [LAMPS, { state: 'Closed' }]);
    });

  const CONTROLS = {
    'a menu with its own search box': [
      `<div class="filters"><div role="combobox" tabindex="0" aria-haspopup="listbox" aria-controls="list" aria-expanded="false" aria-label="Shows up to thirty of the makers">Maker
        <div id="list" role="listbox" hidden style="position:absolute;background:#fff"><input placeholder="Search makers"><div role="option">All makers</div></div></div></div>`,
      `const box = $('[role=combobox]'), toggle = (isOpen) => ([list.hidden, box.ariaExpanded] = [!isOpen, isOpen]);
      box.onclick = ({ target }) => {
        if (target.role !== 'option') return toggle(true);
        $$('[role=option]').forEach((each) => (each.ariaSelected = each === target));
        show(matching(target.textContent)); toggle(false);
      };
      onkeydown = ({ key }) => key === 'Escape' && toggle(false);
      $('input').oninput = ({ target: { value } }) => value && setTimeout(() => list.insertAdjacentHTML('beforeend', '<div role="option">Amber</div>'), 100)`,
      { maker: 'Amber' },
    ],
    'a box that applies on blur': [
      '<div class="filters"><label>Width <input type="number"></label></div>',
      `$('input').onblur = ({ target }) => show(matching(target.value === '40' ? 'Amber' : ''))`,
      { width: 40 },
    ],
    'a sort menu': [
      '<button aria-haspopup="menu">Sort: <b>Newest</b></button>',
      `${MENUS} opens($('button'), '<div role="menuitem">Newest</div><div role="menuitem">Amber first</div>');
      onclick = ({ target }) => { if (target.role === 'menuitem') { $('b').textContent = target.textContent; show(matching('Amber')); shut(); } }`,
      { sort: 'Amber first' },
    ],
    'a slider over a hidden input': [
      `<div class="filters"><input type="hidden" name="max" value="50"><span role="slider" tabindex="0" aria-label="Highest price" aria-valuemin="0" aria-valuemax="50" aria-valuenow="50" style="display:block;width:20px;height:20px"></span></div>`,
      `$('[role=slider]').onkeydown = ({ key, target }) => {
        $('input').value = target.ariaValueNow = Number(target.ariaValueNow) + ({ ArrowLeft: -1, ArrowRight: 1, ArrowDown: -1, ArrowUp: 1 }[key] ?? 0);
        show(matching(target.ariaValueNow === '47' ? 'Amber' : ''));
      }`,
      { highest_price: 47 },
    ],
  };
  for (const [name, [control, code, input]] of Object.entries(CONTROLS))
    it(`sets ${name}`, async (t) => {
      const { agent } = await scripted(t, `<main>${control}${OUT}</main>`, code);
      assert.deepEqual(titles(await agent.call('filter', input)), matching('Amber'));
    });

  it('adds a row of operator and value, and then sets it', async (t) => {
    const { agent } = await scripted(
      t,
      `<main><div class="filters"><label>Add filter <select id="add"><option><option>Kind<option>Colour</select></label></div>${OUT}</main>`,
      `add.onchange = () => { add.value = ''; add.parentNode.insertAdjacentHTML('afterend', '${KIND}'); $$('select')[1].onchange = ({ target }) => show(matching(target.value)); }`,
    );
    const { status, message } = await agent.call('filter', { add_filter: 'Kind' });
    assert.deepEqual([status, /: (.*)\./.exec(message)[1]], ['prepared', 'kind']);
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp' })), LAMPS);
  });

  it('waits for the rows of the last of two values', async (t) => {
    const { agent } = await scripted(
      t,
      `<main>${KIND}<label>Colour <select><option value="">Any<option>Amber</select></label>${OUT}</main>`,
      // A loop of the page's own draws late, so no timer follows from the call.
      `const due = [];
      onchange = () => due.push([Date.now() + 330, NAMES.filter((name) => $$('select').every(({ value }) => name.includes(value)))]);
      setInterval(() => due[0]?.[0] < Date.now() && show(due.shift()[1]), 10)`,
    );
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp', colour: 'Amber' })), ['Amber Lamp']);
  });

  it('gives the choices of a search form once', async (t) => {
    const kinds = `<label>Kind <select name="kind"><option value="">Any${NAMES.map((name) => `<option>${name}`).join('')}</select></label>`;
    const { agent } = await visit(t, {
      '/': ({ query }) => html(`${searchForm('action="/"', kinds)}<main>${cards(matching(query.get('kind')))}</main>`),
    });
    const { search, filter } = await agent.tools('filter');
    assert.equal(filter.inputSchema.properties.kind.enum.length, 13);
    assert.equal(search.inputSchema.properties.kind.enum, undefined);
    assert.equal(failure(await agent.call('search', { query: '', kind: 'Sofa' })), 'refused invalid_input');
  });
});

suite('search', () => {
  it('takes a box with an example for its placeholder', async (t) => {
    const { agent } = await scripted(
      t,
      `<main><input type="search" role="combobox" aria-expanded="false" placeholder='name = "lamp"'>${OUT}</main>`,
      `$('input').onkeydown = ({ key, target }) => key === 'Enter' && show(matching(target.value))`,
    );
    assert.deepEqual(titles(await agent.call('search', { query: 'lamp' })), LAMPS);
  });

  it('waits for the rows that a timer of its own brings', async (t) => {
    const { agent } = await scripted(
      t,
      `<main><input type="search" aria-label="Search">${OUT}</main>`,
      `$('input').oninput = ({ target: { value } }) => { show(matching(value).slice(0, 2)); setTimeout(() => show(matching(value)), 300); }`,
    );
    assert.deepEqual(titles(await agent.call('search', { query: 'lamp' })), LAMPS);
  });

  it('lets that timer run when the page was too busy to run it on time', async (t) => {
    const { agent } = await scripted(
      t,
      `<main><input type="search" aria-label="Search">${OUT}</main>`,
      `$('input').oninput = ({ target: { value } }) => {
        show(matching(value).slice(0, 2));
        const end = performance.now() + 370;
        setTimeout(() => { while (performance.now() < end); }, 200);
        setTimeout(() => show(matching(value)), 340);
      }`,
    );
    assert.deepEqual(titles(await agent.call('search', { query: 'lamp' })), LAMPS);
  });

  it('waits for rows that are dots at first', async (t) => {
    const { agent } = await scripted(
      t,
      `<main><input type="search" aria-label="Search">${OUT}</main>`,
      `let dueAt = Infinity;
      $('input').oninput = () => { $('ul').innerHTML = '<li class="card"><p>........</p><p>....</p></li>'.repeat(4); dueAt = Date.now() + 600; };
      setInterval(() => Date.now() > dueAt && ((dueAt = Infinity), show(matching('lamp'))), 20)`,
    );
    assert.deepEqual(titles(await agent.call('search', { query: 'lamp' })), LAMPS);
  });

  it('leaves the box of a view that is not shown, and takes a view under a dialog for no result', async (t) => {
    const { agent } = await scripted(
      t,
      `<div id="views"><div class="view"><h2>Choose a library</h2><a href="/help">Help</a>${PROSE}</div></div>
      <div hidden><input type="search" aria-label="Search in book"></div><div style="position:fixed;top:0">A notice of ours</div>`,
    );
    assert.deepEqual(titles(await agent.call('read_results')), []);
    assert.ok(!(await agent.call('describe_page')).tools.includes('search'));
  });

  it('runs where the box applies on blur', async (t) => {
    const { agent } = await scripted(
      t,
      `<main><input type="search" aria-label="Search">${OUT}</main>`,
      `$('input').onblur = ({ target }) => show(matching(target.value))`,
    );
    assert.deepEqual(titles(await agent.call('search', { query: 'lamp' })), LAMPS);
  });

  for (const query of ['lamp', 'ivory lamp'])
    it(`finds "${query}" among cards that are links, beside a side bar, and opens one by its title`, async (t) => {
      const side = (...names) =>
        `<div class="list-group">${names.map((name) => `<a class="list-group-item" href="/?tag=${name}">${name}</a>`).join('')}</div>`;
      const row = (name) =>
        `<a class="list-group-item row" href="/view/${NAMES.indexOf(name)}"><div class="col"><b>${name}</b></div><div class="col">Thank you for your order, which leaves our workshop today.</div></a>`;
      const { agent } = await visit(t, {
        '/': ({ query: sent }) =>
          html(
            `${searchForm('action="/"')}<div><div>${side('Inbox', 'Sent')}${side('billing', 'orders', 'support')}</div><div><div class="list-group">${matching(sent.get('q')).map(row).join('')}</div></div></div>`,
          ),
        '/view/6': html(`<main><h1>Your order</h1>${PROSE}</main>`),
      });
      assert.deepEqual(titles(await agent.finish('search', { query })), matching(query));
      assert.match((await agent.finish('navigate', { to: 'Ivory Lamp' })).text, /# Your order/);
    });

  it('has a tool for the box of each pane, and says which it used', async (t) => {
    const pane = (name, list) => `<section><h2>${name}</h2><input type="search" aria-label="Search">${list}</section>`;
    const { agent } = await scripted(
      t,
      `<main>${pane('Products', OUT)}${pane('Suppliers', '<p>Choose a product first.</p>')}</main>`,
      `$('input').oninput = ({ target }) => show(matching(target.value))`,
    );
    assert.match((await agent.tools()).search_suppliers.description, /in "Suppliers"/);
    const answer = await agent.call('search', { query: 'lamp' });
    assert.deepEqual([titles(answer), answer.message], [LAMPS, 'This used the box labelled "Search" in "Products".']);
  });
});

suite('go_to_page', () => {
  const PAGES = [0, 3, 6, 9].map((at) => NAMES.slice(at, at + 3));
  const inPlace = (t, next, end = `$('#next').disabled = at === 3`) =>
    scripted(
      t,
      `<main><div id="out">${cards(PAGES[0])}</div><div>${next}</div></main>`,
      `let at = 0; $('#next').onclick = () => setTimeout(() => { at = Math.min(at + 1, 3); show(${JSON.stringify(PAGES)}[at]); ${end} }, 30)`,
    );
  const NEXT = '<button id="next">Next page</button>';

  it('presses an icon whose title counts the rows', async (t) => {
    const { agent } = await inPlace(
      t,
      '<button id="next" title="View next 50 messages"><svg width="9" height="9"/></button>',
    );
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), PAGES[1]);
  });

  it('counts its way to a number, and to the last page, in place', async (t) => {
    const { agent } = await inPlace(t, NEXT);
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), PAGES[1]);
    assert.deepEqual(titles(await agent.call('go_to_page', { page: '3' })), PAGES[2]);
    assert.equal(failure(await agent.call('go_to_page', { page: '1' })), 'refused not_found');
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'last' })), PAGES[3]);
  });

  it('does not take a Next that does nothing for proof of the last page', async (t) => {
    const { agent } = await inPlace(t, NEXT, '');
    assert.match((await agent.call('go_to_page', { page: 'last' })).error.message, /may be the last page/);
  });

  it('takes the highest number for the last page, where Next then does nothing', async (t) => {
    const { agent } = await scripted(
      t,
      `<main><div id="out">${cards(PAGES[0])}</div><nav class="pagination"><button aria-current="page">1</button><button>2</button><button>3</button><button>Next</button></nav></main>`,
      `$$('button').slice(0, 3).forEach((own, at) => (own.onclick = () => { $$('button').forEach((each) => (each.ariaCurrent = each === own ? 'page' : null)); show(${JSON.stringify(PAGES)}[at]); }))`,
    );
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'last' })), PAGES[2]);
  });

  it('does not take a Next that is disabled for a moment for the end', async (t) => {
    const end = `$('#next').disabled = true; setTimeout(() => ($('#next').disabled = at === 3), 200)`;
    assert.deepEqual(titles(await (await inPlace(t, NEXT, end)).agent.call('go_to_page', { page: 'last' })), PAGES[3]);
  });

  it('does not count from a page that the visitor has turned to', async (t) => {
    const { agent, page } = await inPlace(t, NEXT);
    await agent.call('read_results');
    await page.click('#next');
    await page.getByText(PAGES[1][0]).waitFor();
    for (const number of ['1', '3'])
      assert.equal(failure(await agent.call('go_to_page', { page: number })), 'refused not_found');
  });

  it('gives the rows of the third helping of a list that grows', async (t) => {
    const { agent } = await scripted(
      t,
      `<main>${cards(PAGES[0])}<button>Load more</button></main>`,
      `let at = 0; $('button').onclick = () => $('ul').insertAdjacentHTML('beforeend', ${JSON.stringify(PAGES)}[++at].map((name) => card(name)).join(''))`,
    );
    assert.deepEqual(titles(await agent.call('go_to_page', { page: '3' })), PAGES[2]);
  });

  it('fails where the list ends first', async (t) => {
    const { error } = await (await inPlace(t, NEXT)).agent.call('go_to_page', { page: '7' });
    assert.match(error.message, /ends here/);
  });

  const cursors = (settings) => ({
    '/': ({ query }) => {
      const at = Math.max('abcd'.indexOf(query.get('after')), 0);
      const next =
        at < 3 ? `<nav class="pagination"><a rel="next" href="/?after=${'abcd'[at + 1]}">Next</a></nav>` : '';
      return html(`<main>${cards(PAGES[at])}${next}</main>`, { settings });
    },
  });
  for (const [page, at] of [
    ['3', 2],
    ['last', 3],
  ]) {
    it(`walks to ${page} across page loads`, async (t) => {
      const { agent, page: tab } = await visit(t, cursors());
      assert.deepEqual(titles(await agent.call('go_to_page', { page })), PAGES[at]);
      assert.equal(await tab.locator('h3').first().textContent(), PAGES[at][0]);
    });

    it(`does not take the second page for ${page}, where it cannot read ahead`, async (t) => {
      const { agent } = await visit(t, cursors('data-read-ahead="off"'));
      assert.match((await agent.finish('go_to_page', { page })).error.message, /further on/);
    });
  }

  it('does not count from a page in the middle', async (t) => {
    const { agent } = await visit(t, cursors(), { path: '/?after=b' });
    assert.equal(failure(await agent.call('go_to_page', { page: '3' })), 'refused not_found');
  });

  it('scrolls an endless list of twelve', async (t) => {
    const { agent } = await scripted(
      t,
      `<style>.card { height: 150px }</style><main>${OUT}</main>`,
      `addEventListener('scroll', () => $('ul').insertAdjacentHTML('beforeend', ['Pewter Jug', 'Pewter Cup'].map((name) => card(name)).join('')), { once: true })`,
    );
    assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), ['Pewter Jug', 'Pewter Cup']);
  });
});

suite('choose', () => {
  it('takes a tab from a list that also holds menus', async (t) => {
    const { agent } = await scripted(
      t,
      `<main><div role="tablist"><button role="tab" aria-selected="true">Details</button><button role="tab" aria-selected="false">Sizes</button>
        <button aria-haspopup="menu">More</button><button role="tab" aria-haspopup="menu" aria-selected="false">Delete</button></div><p id="panel">Made of glass</p>${PROSE}</main>`,
      `$$('[role=tab]').forEach((tab) => (tab.onclick = () => { $$('[role=tab]').forEach((each) => (each.ariaSelected = each === tab)); panel.textContent = 'Forty centimetres'; }))`,
    );
    assert.match((await agent.call('choose', { tab: 'Sizes' })).text, /Forty centimetres/);
  });

  for (const call of [
    ['choose', { tab: 'Sizes' }],
    ['navigate', { to: 'Sizes' }],
  ])
    it(`waits for a panel that is empty at first, in ${call[0]}`, async (t) => {
      const { agent } = await scripted(
        t,
        `<main><div role="tablist"><b role="tab" aria-selected="true">Details</b> <b role="tab" aria-selected="false">Sizes</b></div><p id="panel">Made of glass</p>${PROSE}</main>`,
        `let dueAt = Infinity;
        onclick = ({ target }) => { $$('[role=tab]').forEach((each) => (each.ariaSelected = each === target)); panel.textContent = ''; dueAt = Date.now() + 400; };
        setInterval(() => Date.now() > dueAt && ((dueAt = Infinity), (panel.textContent = 'Forty centimetres')), 20)`,
      );
      assert.match((await agent.call(...call)).text, /Forty centimetres/);
    });

  it('takes colours that work by inline handlers', async (t) => {
    const swatch = (name) =>
      `<span class="swatch ${name === 'Amber' ? 'selected' : ''}" onclick="pick(this)">${name}</span>`;
    const { agent } = await scripted(
      t,
      `<main><h1>Desk lamp</h1><p id="stock">Amber is sold out</p><div><b>Colour</b><div>${['Amber', 'Olive'].map(swatch).join(' ')}</div></div><button>Add to cart</button>${PROSE}</main>`,
      `function pick(own) { $$('.swatch').forEach((each) => each.classList.toggle('selected', each === own)); stock.textContent = own.textContent + ' is in stock'; }`,
    );
    assert.match((await agent.call('choose', { colour: 'Olive' })).text, /Olive is in stock/);
  });

  it('takes a list that picks the record that is shown', async (t) => {
    const select = (name, ...choices) =>
      `<label>${name} <select>${choices.map((each) => `<option>${each}`).join('')}</select></label>`;
    const { agent } = await scripted(
      t,
      `<main>${select('Product', ...LAMPS)}${select('Owner', 'Ada', 'Grace')}<h2>Amber Lamp</h2>${PROSE}</main>`,
      `$('select').onchange = ({ target }) => ($('h2').textContent = target.value)`,
    );
    assert.match((await agent.call('choose', { product: 'Ivory Lamp' })).text, /## Ivory Lamp/);
    assert.deepEqual(await refusals(agent), ['Owner']);
  });

  it('puts that list back when the request for its record is stopped', async (t) => {
    const { agent, page, site } = await scripted(
      t,
      `<main><label>Product <select>${LAMPS.map((each) => `<option>${each}`).join('')}</select></label><h2>Amber Lamp</h2>${PROSE}</main>`,
      `$('select').onchange = ({ target: { value } }) => fetch('/state', { method: 'PUT', body: value }).then(() => ($('h2').textContent = value))`,
    );
    assert.equal(failure(await agent.call('choose', { product: 'Ivory Lamp' })), 'refused withheld');
    assert.deepEqual([await page.inputValue('select'), site.writes()], ['Amber Lamp', []]);
  });
});

suite('the readers', () => {
  const ROWS = NAMES.map((name, at) => [name, at % 2 ? 'Glass' : 'Brass', `${at * 10} mm`]);
  const table = `<table><tr><th>Name<th>Material<th>Width${ROWS.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;

  it('keep the rows that hold a query, with their true positions', async (t) => {
    const { agent } = await visit(t, `<main>${table}</main>`);
    const { results } = await agent.call('read_results', { query: 'LAMP glass', columns: ['width'] });
    assert.deepEqual(results, {
      onPage: 12,
      matching: 2,
      items: [
        { position: 4, title: 'Cobalt Lamp', fields: { Width: '30 mm' } },
        { position: 10, title: 'Olive Lamp', fields: { Width: '90 mm' } },
      ],
    });
    assert.deepEqual(titles(await agent.call('read_results', { query: '10' })), ['Amber Teapot']);
    const { error } = await agent.call('read_results', { columns: ['Height'] });
    assert.deepEqual(error.allowed, ['Name', 'Material', 'Width']);
  });

  it('match whole numbers and the starts of words', async (t) => {
    const rows = [
      ['Active', '1.5'],
      ['Inactive', '5.1'],
      ['Paused', '-5'],
      ['Paused', '1,200'],
    ];
    const { agent } = await visit(
      t,
      `<main><table><tr><th>Name<th>State<th>Sum${rows.map((row, at) => `<tr><td>${LAMPS[at]}<td>${row.join('<td>')}`).join('')}</table></main>`,
    );
    for (const [query, at] of Object.entries({ active: 0, 1.5: 0, '-5': 2, 1200: 3, '€': 9 }))
      assert.deepEqual(titles(await agent.call('read_results', { query })), LAMPS.slice(at, at + 1), query);
  });

  it('take no measure for a count', async (t) => {
    const select = (name, ...choices) =>
      `<label>${name} <select><option value="">Any<option>${choices.join('<option>')}</select></label>`;
    const { agent } = await visit(
      t,
      `<main>${select('Width', 'Narrow (1.5)', 'Wide (2.5)')}${select('Size', 'Small (36)', 'Large (44)')}${cards()}</main>`,
    );
    assert.equal((await agent.call('read_results')).counts, undefined);
    assert.doesNotMatch(JSON.stringify(await agent.call('describe_page')), /counts/);
  });

  it('are the covers of a grid whose last row is padded with more blank cells', async (t) => {
    const covers = LAMPS.map(
      (name) => `<a class="cover" href="/${name}"><img alt="${name}" width="90" height="120"></a>`,
    );
    const { agent } = await visit(
      t,
      `<div><div>Showing all that are called lamp (total matches: 4)</div><div><div>${covers.join('')}${'<div class="pad"></div>'.repeat(12)}</div></div></div>`,
    );
    const answer = await agent.call('read_results');
    assert.deepEqual([titles(answer), answer.results.total], [LAMPS, 4]);
  });

  it('are awaited, where the search box has a view of its own that takes the place of the list', async (t) => {
    const { agent } = await scripted(
      t,
      `<header><button aria-label="Search">⌕</button></header><main id="out">${cards()}</main>`,
      `$('button').onclick = () => {
        $('#out').innerHTML = '<input type="search" aria-label="Search for lamps">';
        $('input').onkeydown = ({ key, target }) => key === 'Enter' && show(matching(target.value));
      };`,
    );
    assert.deepEqual(titles(await agent.call('search', { query: 'lamp' })), LAMPS);
  });

  it("name a row's menu where its own link opens an editor", async (t) => {
    const row = (name, index) =>
      `<tr><td><a href="/lamps/${index}/edit/">${name}</a> <button aria-haspopup="menu" aria-label="More for ${name}">…</button><td>${index} kg`;
    const { agent } = await visit(t, `<main><table><tr><th>Name<th>Weight${LAMPS.map(row).join('')}</table></main>`);
    const { error } = await agent.call('open_result', { position: 2 });
    assert.deepEqual([error.code, error.allowed], ['withheld', ['More for Cobalt Lamp']]);
  });

  it('are not the entries of a menu with no landmark', async (t) => {
    const entries = ['/catalogue', '/products', '/'].map((path) => `<li><a href="${path}">Go${path.slice(1)}</a></li>`);
    const { agent } = await visit(t, `<div><ul>${entries.join('')}</ul></div><div><h1>Settings</h1>${PROSE}</div>`);
    assert.deepEqual(titles(await agent.call('read_results')), []);
  });

  it('page through the rows that match, and match no hidden text', async (t) => {
    const { agent } = await visit(t, `<main>${cards(NAMES, () => '<i hidden>wholesale</i>')}</main>`);
    const found = [];
    for (let offset = 0; offset !== undefined;) {
      const { results } = await agent.call('read_results', { query: 'i', offset, maxChars: 500 });
      found.push(...results.items.map(({ title }) => title));
      offset = results.nextOffset;
    }
    assert.deepEqual(found, NAMES);
    assert.equal((await agent.call('read_results', { query: 'wholesale' })).results.matching, 0);
  });

  it('scroll a virtual list to the row that matches, and back', async (t) => {
    const { agent, page } = await scripted(
      t,
      '<main><div id="box" style="height:200px;overflow:auto"><ul class="results" style="height:2400px;position:relative;margin:0"></ul></div></main>',
      `const row = (at) => '<li style="position:absolute;height:40px;top:' + at * 40 + 'px"><a href="/p/' + at + '">' + (at === 41 ? 'Pewter Jug' : 'Lamp number ' + at) + '</a></li>';
      (box.onscroll = () => ($('ul').innerHTML = Array.from({ length: 12 }, (_, at) => Math.floor(box.scrollTop / 40) + at).filter((at) => at < 60).map(row).join('')))()`,
    );
    const { results } = await agent.call('read_results', { query: 'pewter' });
    assert.deepEqual(results.items, [{ position: 42, title: 'Pewter Jug', url: '/p/41' }]);
    assert.equal(await page.evaluate(() => document.querySelector('#box').scrollTop), 0);
  });

  it('join the pinned and the scrolling part of a row', async (t) => {
    const part = (from, to) =>
      [['Name', 'Material', 'Width'], ...ROWS].map((row, at) => {
        const cells = row.map(
          (text, column) =>
            `<div role="${at ? 'gridcell' : 'columnheader'}" aria-colindex="${column + 1}">${text}</div>`,
        );
        return `<div role="row" aria-rowindex="${at + 1}">${cells.slice(from, to).join('')}</div>`;
      });
    const [pinned, scrolling] = [part(0, 1), part(1, 3)];
    const group = (rows) => `<div role="rowgroup">${rows.join('')}</div>`;
    const { agent } = await visit(
      t,
      `<main><div role="grid">${group([pinned[0]])}${group([scrolling[0]])}${group(pinned.slice(1))}${group(scrolling.slice(1).reverse())}</div></main>`,
    );
    const { results } = await agent.call('read_results');
    assert.deepEqual(
      results.items.map(({ title, fields }) => [title, fields]),
      ROWS.map(([name, Material, Width]) => [name, { Material, Width }]),
    );
    assert.match((await agent.call('read_page')).text, /\| Amber Teapot \| Glass \| 10 mm \|/);
  });

  for (const [statement, total] of [
    ['320 rows', 320],
    ['17 posts tagged “lamps”', 17],
    ['total matches: 30', 30],
    ['80 matching runs', 80],
  ])
    it(`take "${statement}" for a total`, async (t) => {
      const { agent } = await visit(t, `<main><p>${statement}</p>${cards()}</main>`);
      assert.equal((await agent.call('read_results')).results.total, total);
    });

  it('wait for no timer on a page that has been quiet', async (t) => {
    const { agent, page } = await visit(t, `<main>${cards()}</main>`);
    await agent.call('read_page');
    await sleep(600);
    await page.evaluate(() => {
      window.waits = [];
      window.setTimeout = new Proxy(setTimeout, {
        apply: (set, _, given) => (window.waits.push(given[1]), set(...given)),
      });
    });
    assert.deepEqual(titles(await agent.call('read_results', { maxChars: 3000 })), NAMES);
    assert.ok(!(await page.evaluate(() => window.waits)).some((ms) => ms === 10 || ms === 40));
  });
});
