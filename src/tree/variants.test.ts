// Changes that should not matter give the same tools and the same answers. The seeds are fixed, so a failure repeats.
import { expect } from '@open-wc/testing';
import { call, cards, mount, NAMES, run, searchForm } from '../../test/support/in-page.js';
import { addWhiteSpace, addWrappers, moveIntoShadow, scrambleNames } from '../../test/support/variants.mjs';

const each = (items, draw) => items.map(draw).join('');
const PAGER = `<nav class="pagination" aria-label="Pagination"><ul><li><span aria-current="page">1</span>
  ${each([2, 3], (page) => `<li><a href="?page=${page}">${page}</a>`)}<li><a href="?page=2" rel="next">Next</a></ul></nav>`;

const PAGES = {
  'a shop': `<header>${searchForm()}<nav><a href="/about">About</a> <a href="/logout">Sign out</a></nav></header>
    <aside class="side"><h2>Filters</h2>
      <div class="facet"><label for="kind">Kind</label><select id="kind"><option>All<option>Lamp</select></div>
      <div class="facet"><h4>Brand</h4>${each(['Acme (3)', 'Borealis (12)'], (brand) => `<label><input type="checkbox"> ${brand}</label>`)}</div>
      <div class="facet"><h4>Price</h4><input type="number" placeholder="Min"><input type="number" placeholder="Max"></div>
      <div class="facet"><h4>Colour</h4><ul>${each(['Red', 'Blue'], (colour) => `<li><a href="?colour=${colour}">${colour} <span>4</span></a>`)}</ul></div>
      <fieldset><legend>State</legend>${each(['Any', 'New'], (state) => `<label><input type="radio" name="state"> ${state}</label>`)}</fieldset>
    </aside><main><h1>Shop</h1><p>36 results</p>${cards()}${PAGER}</main>`,
  'a grid of cards, with ARIA controls': `<main><h1>Catalogue</h1><div class="bar">
      <div><span>Sort by</span><button role="combobox" aria-expanded="false">Newest</button></div>
      <button aria-haspopup="menu">Brand</button>
      <div><p>Price</p><div>${each([0, 90], (value) => `<b role="slider" tabindex="0" aria-valuenow="${value}">o</b>`)}</div></div></div>
    <div class="grid">${each(NAMES, (name, id) => `<div class="tile"><h3><a href="/p/${id}">${name}</a></h3><div>€${id + 5}</div></div>`)}</div>
    <div class="foot"><button disabled>Previous</button><button>Next</button></div></main>`,
  'a table': `<main><h1>Orders</h1><div><input type="search" placeholder="Search orders"></div>
    <table><thead><tr>${each(['Name', 'Price'], (name) => `<th><a href="?sort=${name}">${name}</a>`)}<th></thead>
    <tbody>${each(NAMES, (name, id) => `<tr><td><a href="/o/${id}">${name}</a><td>€${id + 5}<td><a href="/o/${id}/delete">Delete</a>`)}</table>${PAGER}</main>`,
};

async function toolsAndAnswers(markup, change?) {
  const wcc = await run('');
  mount(markup);
  change?.();
  const { capabilities } = await wcc.rescan();
  const { results } = await call('read_results', { maxChars: 12_000 });
  const { controls } = await call('describe_page', { maxChars: 12_000 });
  wcc.stop();
  sessionStorage.clear();
  return { tools: capabilities.map(({ name, inputSchema }) => ({ name, inputSchema })), results, controls };
}

for (const [name, markup] of Object.entries(PAGES)) {
  describe(name, () => {
    let plain;
    it('has a search or a filter, a pager and its results', async () => {
      plain = await toolsAndAnswers(markup);
      expect(plain.tools.map((tool) => tool.name)).to.include.members(['filter', 'go_to_page']);
      expect(plain.results.items.map(({ title }) => title)).to.eql(NAMES);
    });

    for (const change of [addWrappers, scrambleNames, moveIntoShadow, addWhiteSpace]) {
      it(`is the same after ${change.name}`, async () => {
        for (let seed = 1; seed <= (change.length > 0 ? 4 : 1); seed++)
          expect(await toolsAndAnswers(markup, () => change(seed)), `seed ${seed}`).to.eql(plain);
      });
    }
  });
}
