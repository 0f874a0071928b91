import { expect } from '@open-wc/testing';
import { cards, report } from '../../test/support/in-page.js';

const filters = (controls) =>
  report(`<form class="filters">${controls}<button>Filter</button></form>${cards()}`).properties('filter');

describe('schemas', () => {
  it('keep the bounds and choices of each kind of control', () => {
    expect(
      filters(`<label>Brand <input name="b" maxlength="20"></label>
      <label>Max price <input type="number" name="p" min="0" max="50" step="0.5"></label>
      <label>Rating <input type="range" name="r" min="1" max="5"></label>
      <label>From <input type="date" name="d" min="2020-01-01"></label>
      <label>Colour <select name="c"><option>Red (12)<option disabled>Green<option>Blue (3)</select></label>
      <label>Tags <select name="tags[]" multiple><option>New<option>Sale</select></label>
      <fieldset><legend>Size</legend><label><input type="radio" name="s">S</label><label><input type="radio" name="s">L</label></fieldset>
      <label><input type="checkbox" name="i"> In stock</label>`),
    ).to.eql({
      brand: { type: 'string', maxLength: 20 },
      max_price: { type: 'number', minimum: 0, maximum: 50, multipleOf: 0.5 },
      rating: { type: 'integer', minimum: 1, maximum: 5 },
      from: { type: 'string', format: 'date', description: 'From 2020-01-01' },
      colour: { type: 'string', enum: ['Red', 'Blue'] },
      tags: { type: 'array', items: { type: 'string', enum: ['New', 'Sale'] } },
      size: { type: 'string', enum: ['S', 'L'] },
      in_stock: { type: 'boolean' },
    });
  });

  it('give distinct, stable ASCII names whatever the labels and field names', () => {
    const select = (name, label) =>
      `<select name="${name}" ${label && `aria-label="${label}"`}><option>A<option>B</select>`;
    const controls = [
      ['a', '色'],
      ['b', 'Цвет'],
      ['c', 'اللون'],
      ['d', '🎨'],
      ['tags[]', ''],
      ['ctl00$Main$kind', ''],
      ['__proto__', ''],
    ].map(([name, label]) => select(name, label));
    const properties = filters(controls.join(''));
    expect(Object.keys(properties)).to.have.length(7);
    for (const name of Object.keys(properties)) expect(name).to.match(/^[a-z][a-z0-9_]{0,29}$/);
    expect(Object.values(properties).map(({ description }) => description)).to.include.members([
      '色',
      'Цвет',
      'اللون',
      '🎨',
    ]);
    expect(filters(controls.toReversed().join(''))).to.have.keys(Object.keys(properties));
  });

  for (const [name, markup, keys] of [
    [
      'checkboxes under a heading',
      '<h4>Brand</h4><p><label><input type="checkbox">Acme</label><p><label><input type="checkbox">Zenith</label></p>',
      ['brand'],
    ],
    ['an unlabelled sort order', '<select><option>Featured<option>Price: low to high</select>', ['sort']],
    [
      'plain buttons',
      '<div class="filters"><button class="active">All</button><button>Lamps</button></div>',
      ['choice'],
    ],
    [
      'a slider that shows its value',
      '<div class="filters"><label>Max price: €200 <input type="range"></label></div>',
      ['max_price'],
    ],
    [
      'bounds under a heading',
      '<div class="filters"><h4>Area</h4><input type="number" placeholder="Min"><input type="number" placeholder="Max"></div>',
      ['min_area', 'max_area'],
    ],
    [
      'a drop-down of links',
      '<div><button aria-expanded="false">Sort by</button><ul hidden><li><a href="?sort=a">Cheap</a><li><a href="?sort=b">Dear</a></ul></div>',
      ['sort'],
    ],
  ]) {
    it(`offer ${name} as filters`, () => expect(report(markup + cards()).properties('filter')).to.have.keys(keys));
  }

  it('stay within the limits on a page with 300 forms', () => {
    const forms = Array.from(
      { length: 300 },
      (_, id) => `<div><form role="search" action="/area${id}/search"><input type="search" name="q${id}"></form></div>`,
    );
    const { capabilities } = report(forms.join(''));
    expect(capabilities.length).to.be.within(4, 20);
    expect(JSON.stringify(capabilities).length).to.be.below(32 * 1024);
  });

  it('say that the report is partial past the limits', () => {
    expect(report(`${'<div><i></i>'.repeat(500)}<input>`).partial).to.equal(true);
    expect(report(`${'<div>'.repeat(500)}<input type="search">`).names).to.eql(['search']);
    expect(report('<input>'.repeat(1001)).partial).to.equal(true);
    expect(report(cards()).partial).to.equal(undefined);
  });
});
