import { expect } from '@open-wc/testing';
import {
  $,
  call,
  cards,
  failure,
  LAMPS,
  matching,
  NAMES,
  OUT,
  report,
  run,
  show,
  titles,
  tools,
  until,
} from '../../test/support/in-page.js';

const panel = (controls) => run(`<aside aria-label="Filters">${controls}</aside>${OUT}`);
const namesIn = (controls) =>
  Object.keys(report(`<aside aria-label="Filters">${controls}</aside>${cards()}`).properties('filter'));

describe('a slider', () => {
  it('that states its place in percent is set by its value', async () => {
    await panel(
      '<b role="slider" tabindex="0" aria-label="Price" aria-valuemax="300" aria-valuenow="0" style="left: 0%">o</b>',
    );
    let value = 0;
    $('b').onkeydown = ({ key, target }) => {
      value += { ArrowRight: 30, ArrowLeft: -30 }[key] ?? 0;
      target.style.left = `${(target.ariaValueNow = value / 3)}%`;
      show('lamp');
    };
    expect([(await call('filter', { price: 60 })).values, value]).to.eql([{ price: 60 }, 60]);
  });

  it('that tells its page of each step late ends on the true value', async () => {
    await panel('<b role="slider" tabindex="0" aria-label="Price" aria-valuenow="0">o</b>');
    let told;
    const tell = () => ((told = Number($('b').ariaValueNow)), show(NAMES.slice(told)));
    $('b').onkeydown = ({ target }) => (tell(), setTimeout(() => (target.ariaValueNow = told + 1)));
    $('b').onpointerup = tell;
    expect([titles(await call('filter', { price: 3 }))[0], told]).to.eql([NAMES[3], 3]);
  });
});

describe('a list that shows only when open that it takes several values', () => {
  it('is left holding just the one that was given, and is an array from then on', async () => {
    await panel('<button aria-haspopup="listbox" aria-label="Kind">Teapot</button><div id="popup"></div>');
    const held = new Set(['Teapot']);
    const draw = () =>
      ($('#popup').innerHTML = `<ul role="listbox" aria-multiselectable="true">
      ${['Lamp', 'Teapot'].map((kind) => `<li role="option" aria-selected="${held.has(kind)}">${kind}</li>`).join('')}</ul>`);
    $('button').onclick = draw;
    $('aside').onkeydown = () => $('#popup').replaceChildren();
    $('#popup').onclick = ({ target: { textContent: kind } }) => {
      if (!held.delete(kind)) held.add(kind);
      show(($('button').textContent = [...held].join(', ')));
      draw();
    };
    expect([titles(await call('filter', { kind: 'Lamp' })), [...held]]).to.eql([LAMPS, ['Lamp']]);
    await until(async () => JSON.stringify((await tools()).filter?.inputSchema)?.includes('array'));
  });
});

describe('spin boxes', () => {
  it('are a range of numbers', async () => {
    await panel(
      ['Min', 'Max'].map((end) => `<input role="spinbutton" aria-label="${end} price" aria-valuemax="300">`).join(''),
    );
    $('input').onchange = () => show('lamp');
    expect(failure(await call('filter', { max_price: 400 }))).to.equal('refused invalid_input');
    expect([titles(await call('filter', { min_price: 20 })), $('input').value]).to.eql([LAMPS, '20']);
  });
});

describe('names', () => {
  const shadowed = (label) =>
    `<div><template shadowrootmode="open"><label for="box">${label}</label><input id="box" type="number"></template></div>`;
  for (const [name, controls, names] of [
    ['keep to their own shadow root', shadowed('Weight') + shadowed('Height'), ['weight', 'height']],
    [
      'come once for a combobox and the select that mirrors it',
      `<select aria-hidden="true" aria-labelledby="kind"><option>A<option>B</select>
      <label id="kind">Kind</label><button role="combobox" aria-labelledby="kind">A</button>`,
      ['kind'],
    ],
    [
      'come from the title, not from placeholders',
      '<h4>Price</h4><input type="number" placeholder="5"><input type="number" placeholder="250">',
      ['min_price', 'max_price'],
    ],
    [
      'are given to a combobox that turns off autofill',
      '<input role="combobox" aria-label="Brand" autocomplete="new-password">',
      ['brand'],
    ],
    [
      'are given to links for a rating',
      '<h4>Rating</h4><ul class="rating"><li><a href="?stars=4">4 & up</a><li><a href="?stars=3">3 & up</a></ul>',
      ['rating'],
    ],
  ])
    it(name, () => expect(namesIn(controls)).to.eql(names));
});

describe('rows', () => {
  for (const [name, markup] of Object.entries({
    'in a wrapper that also holds their count': `<dialog open><div class="results-area scoped"><p class="scoped">4 results</p>
      ${cards(LAMPS).replace('"cards"', '"results scoped"')}</div></dialog>`,
    'with a checkbox each, under headings in a table of their own': `<div><table><tr><th><th>Name<th>State</table>
      <table>${LAMPS.map((lamp) => `<tr><td><input type="checkbox"><td>${lamp}<td>New`).join('')}</table></div>`,
  }))
    it(`are read ${name}`, async () => {
      await run(markup);
      expect(titles(await call('read_results'))).to.eql(LAMPS);
    });
});

describe('a set', () => {
  const KINDS = ['Lamp', 'Teapot'];
  const boxes = KINDS.map((kind) => `<label><input type="checkbox" value="${kind}">${kind}</label>`).join('');

  it('in a dialog is confirmed with its OK', async () => {
    await panel(`<button aria-haspopup="dialog">Kind</button><dialog>${boxes}<button id="ok">OK</button></dialog>`);
    $('button').onclick = () => $('dialog').showModal();
    $('#ok').onclick = () => (show($(':checked').value), $('dialog').close());
    expect([titles(await call('filter', { kind: ['Lamp'] })), $('dialog').open]).to.eql([LAMPS, false]);
  });

  it('of ARIA checkboxes beside their hidden twins is one array', async () => {
    const entry = (kind) =>
      `<div><button role="checkbox" aria-checked="false" id="${kind}"></button><input type="checkbox" aria-hidden="true" tabindex="-1" style="position:absolute;opacity:0"><label for="${kind}">${kind}</label></div>`;
    await panel(`<h4>Kind</h4>${KINDS.map(entry).join('')}`);
    $('#Lamp').onclick = ({ target }) => ((target.ariaChecked = true), show('lamp'));
    const answer = await call('filter', { kind: ['Lamp'] });
    expect([titles(answer), answer.values]).to.eql([LAMPS, { kind: ['Lamp'] }]);
  });

  it('is among the values of a search, until clear lifts it', async () => {
    await panel(`<input type="search" aria-label="Search"><h4>Kind</h4>${boxes}`);
    $('aside').oninput = () =>
      show(matching($(':checked')?.value).filter((name) => matching($('input').value).includes(name)));
    await call('filter', { kind: ['Lamp'] });
    const answer = await call('search', { query: 'olive' });
    expect([titles(answer), answer.values]).to.eql([['Olive Lamp'], { kind: ['Lamp'] }]);
    expect(titles(await call('filter', { clear: true }))).to.eql(matching('olive'));
  });
});

describe('a range', () => {
  it('runs from right to left, and is applied when the key is let go', async () => {
    const handle = (value) => `<b role="slider" tabindex="0" aria-valuenow="${value}" style="padding: 8px"></b>`;
    await panel(`<h4>Price</h4><div dir="rtl">${handle(0)}${handle(100)}</div>`);
    let applied;
    $('[dir]').onkeydown = ({ key, target }) => (target.ariaValueNow -= { ArrowRight: 10, ArrowLeft: -10 }[key] ?? 0);
    $('[dir]').onkeyup = () => (
      (applied = [...$('[dir]').children].map((each) => each.ariaValueNow)),
      show(NAMES.slice(applied[1] / 10))
    );
    expect(failure(await call('filter', { min_price: 25 }))).to.equal('refused invalid_input');
    expect($('b').ariaValueNow).to.equal('0');
    expect([(await call('filter', { min_price: 20, max_price: 70 })).status, applied]).to.eql([
      'succeeded',
      ['20', '70'],
    ]);
  });
});

describe('a popup', () => {
  it('that is a grid gives a combobox its choices', async () => {
    await panel(
      '<input role="combobox" aria-label="Kind" aria-haspopup="grid" aria-controls="grid"><div role="grid" id="grid" hidden></div>',
    );
    $('#grid').innerHTML = ['Lamp', 'Teapot']
      .map((kind) => `<div role="row"><div role="gridcell">${kind}</div><div role="gridcell">For the home</div></div>`)
      .join('');
    $('input').onclick = () => ($('#grid').hidden = false);
    $('#grid').onclick = ({ target }) => (show(($('input').value = target.textContent)), ($('#grid').hidden = true));
    expect(titles(await call('filter', { kind: 'Lamp' }))).to.eql(LAMPS);
  });

  it("of buttons is a search's results, above a list with a total of its own", async () => {
    await run(`<header><input type="search" aria-label="Search"><div id="hits" style="position:absolute"></div></header>
      <main><p>120 results</p>${cards()}</main>`);
    $('input').oninput = ({ target }) =>
      ($('#hits').innerHTML = matching(target.value)
        .map((name) => `<div role="button">${name}</div>`)
        .join(''));
    $('#hits').onclick = ({ target }) => {
      history.pushState(null, '', '/p/1');
      $('main').innerHTML = `<h1>${target.textContent}</h1><p>Made of glass</p>`;
      $('#hits').replaceChildren();
    };
    const answer = await call('search', { query: 'lamp' });
    expect([titles(answer), answer.results.total]).to.eql([LAMPS, undefined]);
    expect((await call('open_result', { position: 2 })).text).to.match(/^# Cobalt Lamp\s+Made of glass/);
  });
});

describe('a list whose listeners are on its innermost parts', () => {
  /** A combobox around `inner`, whose options are drawn by `option`. Returns the choices that the page holds. */
  async function listWith(inner, option = (kind) => `<span>${kind}</span>`, attributes = 'aria-label="Kind"') {
    await panel(
      `<div role="combobox" aria-haspopup="listbox" tabindex="0" ${attributes}><div id="face">${inner}</div></div><div id="popup"></div>`,
    );
    const held = new Set();
    const draw = () =>
      ($('#popup').innerHTML =
        `<ul role="listbox">${['Lamp', 'Teapot'].map((kind) => `<li role="option" data-kind="${kind}" aria-selected="${held.has(kind)}">${option(kind, held.has(kind))}</li>`).join('')}</ul>`);
    $('#face').onclick = draw;
    $('aside').onkeydown = ({ key }) => key === 'Escape' && $('#popup').replaceChildren();
    $('#popup').onclick = ({ target }) => {
      const { kind } = target.closest('li').dataset;
      if (!target.matches('span')) return;
      if (!held.delete(kind)) held.add(kind);
      show(kind);
      draw();
    };
    return held;
  }

  const CLIPPED = 'style="position: absolute; clip: rect(0, 0, 0, 0)"';
  for (const [name, ...parts] of [
    ['a prompt', 'Please select'],
    ['an input that takes no focus', '<input tabindex="-1"><i>Please select</i>'],
    ['an input with no role', '<input>'],
    ['its own label', '<b id="own">Kind</b> <i>Select</i>', undefined, 'aria-labelledby="own"'],
    [
      'choices that repeat themselves for screen readers',
      'Select',
      (kind, isHeld) => `<span>${kind}</span>${isHeld ? `<i ${CLIPPED}>${kind}</i>` : ''}`,
    ],
  ])
    it(`is set where it has ${name}`, async () => {
      const held = await listWith(...parts);
      expect([titles(await call('filter', { kind: 'Lamp' })), [...held]]).to.eql([LAMPS, ['Lamp']]);
    });
});

it('moves a handle whose input only tells its value', async () => {
  await panel(
    `<b tabindex="0">o<input type="range" readonly tabindex="-1" aria-label="Price" aria-valuemax="300" aria-valuenow="0"></b>`,
  );
  $('b').onkeydown = ({ key, target }) => {
    if (target !== $('b')) return;
    $('input').ariaValueNow = Number($('input').ariaValueNow) + ({ ArrowRight: 50, ArrowLeft: -50 }[key] ?? 0);
    show('lamp');
  };
  expect([(await call('filter', { price: 150 })).values, $('input').ariaValueNow]).to.eql([{ price: 150 }, '150']);
});

it('takes a heading with a pointer cursor for one that sorts, unless its whole row has that', () => {
  const table = (row, cell) =>
    report(
      `<table><tr style="${row}"><th style="${cell}">Name<th>Price${NAMES.map((name) => `<tr><td>${name}<td>€5`).join('')}</table>`,
    );
  expect(table('', 'cursor: pointer').properties('filter').sort.enum).to.eql(['Name']);
  expect(table('cursor: pointer', '').names).not.to.include('filter');
});

it('reads a result that opens in a layer with no role', async () => {
  await run(
    `<main><h1>Shop</h1><table><tr><th>Name<th>Price${NAMES.map((name) => `<tr style="cursor: pointer"><td>${name}<td>€5`).join('')}</table></main>`,
  );
  $('table').onclick = ({ target }) => {
    document.body.insertAdjacentHTML(
      'beforeend',
      `<div style="position: fixed; inset: 0"><p id="detail" tabindex="-1">${target.textContent} is made of glass.</p></div>`,
    );
    $('#detail').focus();
  };
  expect((await call('open_result', { position: 2 })).text).to.contain(`${NAMES[1]} is made of glass.`);
});

it("finds a calendar's unnamed arrows by pressing them, and leaves the box's Clear button alone", async () => {
  await panel(
    '<p><input readonly aria-label="Date added"><button id="clear" aria-label="Clear">×</button><button id="open">▦</button></p><div id="popup" style="position: absolute"></div>',
  );
  const month = new Date(2026, 5, 1);
  const draw = () => {
    const length = new Date(month.getFullYear(), month.getMonth() + 1, 0).getDate();
    $('#popup').innerHTML =
      `<div>${[12, 1, -1].map((by) => `<i data-by="${by}" style="cursor: pointer">◆</i>`).join('')}
      <p>${month.toLocaleDateString('en', { month: 'long', year: 'numeric' })}</p>${Array.from({ length }, (_, day) => `<b>${day + 1}</b>`).join(' ')}</div>`;
  };
  let cleared = false;
  $('#clear').onclick = () => (cleared = true);
  $('#open').onclick = draw;
  $('#popup').onclick = ({ target }) => {
    if (target.dataset.by) return draw(month.setMonth(month.getMonth() + Number(target.dataset.by)));
    $('input').value = `${month.getFullYear()}-0${month.getMonth() + 1}-${target.textContent}`;
    $('#popup').replaceChildren();
    show('lamp');
  };
  expect((await call('filter', { date_added: '2026-03-14' })).error?.message).to.equal(undefined);
  expect([$('input').value, cleared]).to.eql(['2026-03-14', false]);
});

describe('a list that does not say how many choices it takes', () => {
  async function listOf(takesSeveral, control = '<button role="combobox">Kind: Any</button>') {
    await panel(`${control}<div id="popup"></div>`);
    const held = new Set();
    const draw = () =>
      ($('#popup').innerHTML =
        `<ul role="listbox">${['Lamp', 'Teapot'].map((kind) => `<li role="option" aria-selected="${held.has(kind)}">${kind}</li>`).join('')}</ul>`);
    $('button,input').onclick = draw;
    $('aside').onkeydown = ({ key }) => key === 'Escape' && $('#popup').replaceChildren();
    $('#popup').onclick = ({ target: { textContent: kind } }) => {
      if (!takesSeveral) held.clear();
      if (!held.delete(kind)) held.add(kind);
      $('button,input').value = $('button,input').textContent = `${$('button') ? 'Kind: ' : ''}${[...held].join(', ')}`;
      show(NAMES.filter((name) => [...held].some((each) => name.includes(each))));
      draw();
    };
    return held;
  }

  it('takes an array, and is left holding exactly that', async () => {
    const held = await listOf(true);
    expect((await call('filter', { kind: ['Lamp', 'Teapot'] })).values).to.eql({ kind: ['Lamp', 'Teapot'] });
    expect([...held]).to.eql(['Lamp', 'Teapot']);
  });

  it('lets go of the earlier choice when it is given another', async () => {
    const held = await listOf(true);
    for (const kind of ['Lamp', 'Teapot']) expect((await call('filter', { kind })).status).to.equal('succeeded');
    expect([...held]).to.eql(['Teapot']);
  });

  it('says so if it holds only one', async () => {
    await listOf(false);
    expect((await call('filter', { kind: ['Lamp', 'Teapot'] })).error.message).to.equal(
      'kind holds one choice at a time, and now holds Teapot.',
    );
  });

  it('may be a read-only box with no role', async () => {
    const held = await listOf(false, '<p><b>Kind</b><input readonly placeholder="Please select"></p>');
    expect([titles(await call('filter', { kind: ['Lamp'] })), [...held]]).to.eql([LAMPS, ['Lamp']]);
  });
});

it('opens a row whose only sign is a click handler', async () => {
  const wcc = await run(
    `<main><h1>Shop</h1><table><tr><th>Name<th>Price${NAMES.map((name) => `<tr><td>${name}<td>€5`).join('')}</table></main>`,
  );
  for (const row of document.querySelectorAll('tr:has(td)'))
    row.onclick = () =>
      ($('main').innerHTML =
        `<h1>${row.cells[0].textContent}</h1><p>${row.cells[0].textContent} is made of glass.</p>`);
  await wcc.rescan();
  expect((await call('open_result', { position: 2 })).text).to.contain(`${NAMES[1]} is made of glass.`);
});

it('names a control by its title where its own label is missing or an instruction, and skips a hidden twin', () => {
  const handles = [0, 90].map((value) => `<b role="slider" tabindex="0" aria-valuenow="${value}"></b>`).join('');
  const date = '<input placeholder="yyyy-mm-dd" aria-label="Press the down key to open a calendar and pick">';
  const deep = (markup) => `<div><i></i>`.repeat(4) + markup + '</div>'.repeat(4);
  expect(
    namesIn(`<div><p>Kind</p>${deep('<input role="combobox" aria-haspopup="listbox">')}</div>
      <div><p>Price</p><div><input type="range" aria-hidden="true" tabindex="-1">${handles}</div></div>
      <div><p>Added</p><div>${date}${date}</div></div>`),
  ).to.eql(['kind', 'min_price', 'max_price', 'min_added', 'max_added']);
});

it('takes a name from the page, and not from an instruction, a count of choices or an icon', () => {
  const icon = '<i class="material-icons" role="button">swap_vert</i>';
  const { properties } = report(`<main>
    <div role="combobox" aria-haspopup="listbox" aria-label="Select an option"><input readonly aria-label="Category"></div>
    <div><label>Brand</label><div aria-haspopup="true"><button>Selected (0)</button></div></div>
    <table><tr><th aria-sort="none"><span>Name</span>${icon}<th aria-sort="none"><span>Price</span>${icon}
    ${NAMES.map((name) => `<tr><td>${name}<td>€5`).join('')}</table></main>`);
  expect(properties('filter')).to.have.all.keys('category', 'brand', 'sort', 'order');
  expect(properties('filter').sort.enum).to.eql(['Name', 'Price']);
});

it('takes no clipped checkbox that is drawn again for the list that is opening', async () => {
  const clipped = '<span style="position: absolute; clip: rect(0, 0, 0, 0)"><input type="checkbox"></span>';
  await panel(
    `<label>${clipped}On sale</label><button aria-haspopup="listbox" aria-label="Kind">Any</button><div id="popup"></div>`,
  );
  $('button').onclick = () => {
    $('span').title = 'Drawn again';
    setTimeout(
      () => ($('#popup').innerHTML = '<ul role="listbox"><li role="option">Lamp<li role="option">Teapot</ul>'),
      150,
    );
  };
  $('#popup').onclick = ({ target }) => (
    ($('button').textContent = target.textContent),
    $('#popup').replaceChildren(),
    show('lamp')
  );
  expect(titles(await call('filter', { kind: 'Lamp' }))).to.eql(LAMPS);
});
