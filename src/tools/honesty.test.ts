import { expect } from '@open-wc/testing';
import {
  afterTest,
  call,
  cards,
  failure,
  LAMPS,
  NAMES,
  report,
  run,
  searchForm,
  stopClock,
  titles,
} from '../../test/support/in-page.js';

const read = async (markup, address?) => {
  await run(markup);
  if (address) history.replaceState(null, '', address);
  return call('read_results');
};
const tile = (name) =>
  `<div class="product"><h3><a href="/p/${name.length}-${name[0]}">${name}</a></h3><p>€12</p></div>`;
const PROSE =
  '<p>The lamp was first made in a small workshop, and its shape has hardly changed in all the years since then.</p>'.repeat(
    6,
  );

describe('what counts as results', () => {
  const [hits, others] = [LAMPS.slice(0, 2), ['Amber Teapot', 'Ivory Basket', 'Olive Teapot']];
  for (const [name, markup] of Object.entries({
    'in one container': `<div>${hits.map(tile).join('')}<h2>From our range</h2>${others.map(tile).join('')}</div>`,
    'in two lists': `${cards(hits)}<h2>From our range</h2>${cards(others)}`,
    'in two sections': `<section>${cards(hits)}</section><section><h2>Customers also viewed</h2>${cards(others)}</section>`,
  })) {
    it(`two hits, and not the products under the next heading, ${name}`, async () =>
      expect(titles(await read(`<main><h1>Results for lamp</h1>${markup}</main>`, '/search?q=lamp'))).to.eql(hits));
  }

  it('every group of a list whose groups all have a heading', async () => {
    const groups = `<h2>Amber</h2>${cards(NAMES.slice(0, 3))}<h2>Cobalt</h2>${cards(NAMES.slice(3, 6))}`;
    expect(titles(await read(`<main><h1>Index</h1>${groups}</main>`))).to.eql(NAMES.slice(0, 6));
  });

  const thumbnail = (id) =>
    `<li><a href="/image/${id}.jpg" title="Product 16"><img alt="Product 16" width="40" height="40"></a></li>`;
  const links = ['Brass', 'Glass shades', 'Wiring a lamp'].map((name) => `<a href="/wiki/${name.length}">${name}</a>`);
  for (const [name, markup] of Object.entries({
    "a product's thumbnails and code": `<h1>Desk lamp</h1><ul class="thumbnails">${[1, 2, 3, 4].map(thumbnail).join('')}</ul>
      <ul class="list-unstyled"><li>Brand: <a href="/brand">Lumo</a><li>Product Code: Product 16<li>Availability: In stock</ul>${PROSE}`,
    "an article's list of links": `<article><h1>On lamps</h1>${PROSE}<ul><li>${links.join('<li>')}</ul>${PROSE}</article>`,
    'a sentence with three links': `<h1>On lamps</h1><p>Read about ${links.join(', and then about ')} before you begin.</p>`,
  })) {
    it(`not ${name}`, async () =>
      expect((await read(`<main>${markup}</main>`)).results).to.eql({ onPage: 0, items: [] }));
  }

  for (const attributes of ['hidden', 'data-wcc="results ignore"']) {
    it(`the real list, beside a marked one with ${attributes}`, async () =>
      expect(
        titles(await read(`<div ${attributes} data-wcc="results">${cards()}</div><main>${cards(LAMPS)}</main>`)),
      ).to.eql(LAMPS));
  }
});

describe('an answer agrees with itself', () => {
  it('does not give a total with no items', async () =>
    expect(failure(await read('<main><p>16 results found</p><canvas></canvas></main>'))).to.equal(
      'failed effect_not_observed',
    ));

  it('says that a list with no way on is only a part', async () => {
    const pager = '<nav class="pagination"><b>1</b> <button disabled>Next page</button></nav>';
    const { partial, results } = await read(`<main><p>60 results</p>${cards()}${pager}</main>`);
    expect([partial, results.total, results.hasNextPage]).to.eql([true, 60, undefined]);
  });

  it('keeps a path that begins with two slashes on this site', async () => {
    const { url } = (await read(`<main>${cards(LAMPS).replace('/p/1', '/.//other.example/f')}</main>`)).results
      .items[0];
    expect(new URL(url, location.href).href).to.equal(`${location.origin}//other.example/f`);
  });
});

describe('what the scan offers and withholds', () => {
  for (const [link, isWithheld] of [
    ['<a href="/item/delete/id/5.html">Delete Amber Lamp</a>', true],
    ['<a href="/item/5/remove.html">Amber Lamp</a>', true],
    ['<a href="/f/7">Delete report.pdf</a>', true],
    ['<a href="/guide/delete.html">Delete a branch</a>', false],
    ['<a href="/api/os">os.remove</a>', false],
  ]) {
    it(`${isWithheld ? 'withholds' : 'follows'} ${link}`, () =>
      expect(report(link).codes).to.eql(isWithheld ? ['changes_state'] : []));
  }

  it('puts no hidden word in a name', () => {
    const filters =
      '<aside class="filters"><h4>Area <span hidden>secret</span></h4><input type="number" placeholder="Min"></aside>';
    expect(report(filters + cards()).properties('filter')).to.have.all.keys('area_min');
  });

  it('still reports other controls beside a <wcc-tool> for many forms', () => {
    const extra = () =>
      '<form class="buy" method="post" action="/basket"><button>Add to basket</button></form><input type="checkbox">';
    const tool = '<wcc-capabilities><wcc-tool for=".buy" name="buy" mode="confirm"></wcc-tool></wcc-capabilities>';
    const { refused } = report(`${cards(NAMES, extra)}<button>Chat</button>${tool}`);
    expect(refused.map(({ code, count }) => [code, count])).to.have.deep.members([
      ['scripted', 1],
      ['row_control', 12],
    ]);
  });
});

describe('a scan', () => {
  const times = (count, render) => Array.from({ length: count }, (_, id) => render(id)).join('');

  it('does no more work for each folded control on a larger page', () => {
    const consent = `<div hidden id="consent">${times(1000, (id) => `<div id="v${id}"><label><input type="checkbox" id="c${id}">Vendor ${id}</label></div>`)}</div>`;
    stopClock();
    let searches = 0;
    const { querySelector } = Document.prototype;
    Document.prototype.querySelector = function (selector) {
      searches++;
      return querySelector.call(this, selector);
    };
    afterTest(() => (Document.prototype.querySelector = querySelector));
    expect(report(searchForm() + consent + times(4600, (id) => `<p><b>${id}</b><i></i></p>`)).names).to.eql(['search']);
    expect(searches).to.be.below(20);
  });

  it('does not list all the fields of a form for each of them', () => {
    stopClock();
    let listed = 0;
    const { querySelectorAll } = Element.prototype;
    Element.prototype.querySelectorAll = function (selector) {
      const found = querySelectorAll.call(this, selector);
      listed += found.length;
      return found;
    };
    afterTest(() => (Element.prototype.querySelectorAll = querySelectorAll));
    report(`<form>${times(400, (id) => `<input name="f${id}" aria-label="Field ${id}">`)}</form>`);
    expect(listed).to.be.below(400 * 20);
  });

  it('stops at its time limit, keeps the forms that it has finished, and says that it is partial', () => {
    const { getComputedStyle } = window;
    window.getComputedStyle = (element) => {
      for (const end = performance.now() + (element.localName === 'label' ? 40 : 0); performance.now() < end;);
      return getComputedStyle(element);
    };
    afterTest(() => (window.getComputedStyle = getComputedStyle));
    const began = performance.now();
    const { partial, names } = report(
      `${searchForm()}<form>${times(900, (id) => `<label>Field ${id}<input></label>`)}</form>`,
    );
    expect([partial, names]).to.eql([true, ['search']]);
    expect(performance.now() - began).to.be.below(15_000);
  });
});
