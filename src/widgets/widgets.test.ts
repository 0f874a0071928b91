import { expect } from '@open-wc/testing';
import {
  $,
  call,
  cards,
  failure,
  LAMPS,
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
  it('are a range of numbers, which still takes the text that it used to', async () => {
    await panel(
      ['Min', 'Max'].map((end) => `<input role="spinbutton" aria-label="${end} price" aria-valuemax="300">`).join(''),
    );
    $('input').onchange = () => show('lamp');
    expect(failure(await call('filter', { max_price: 400 }))).to.equal('refused invalid_input');
    expect([titles(await call('filter', { min_price: '20' })), $('input').value]).to.eql([LAMPS, '20']);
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
