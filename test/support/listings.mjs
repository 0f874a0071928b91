// Makes a listing from a seed: its markup, side lists, notices, delays and redraws vary, and some are broken on purpose.
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { html } from './site.mjs';

export const PAGE_SIZE = 5;
export const QUERIES = ['lamp', 'amber', 'olive teapot', 'zebra'];

const PRODUCTS = ['Amber', 'Cobalt', 'Ivory', 'Olive', 'Hazel', 'Solar', 'Velvet', 'Misty']
  .flatMap((colour) => ['Lamp', 'Teapot', 'Basket'].map((thing) => `${colour} ${thing}`))
  .map((name, id) => ({
    id,
    name,
    brand: ['Acme', 'Borealis'][id % 2],
    kind: ['Garden', 'Office'][(id >> 1) % 2],
    price: 11 + id,
  }));

/** The functions from here to `draw` also run in the page. */
export const selected = ({ q, brand, kind }) =>
  PRODUCTS.filter(
    (product) =>
      q.split(' ').every((word) => product.name.toLowerCase().includes(word)) &&
      [product.brand, ''].includes(brand) &&
      [product.kind, ''].includes(kind),
  );

function rowsOf(products, { markup }) {
  const link = ({ id, name }) => `<a href="/p/${id}">${name}</a>`;
  const each = (render) => products.map(render).join('');
  if (markup === 'table')
    return `<table><thead><tr><th>Name<th>Brand<th>Kind<th>Price</thead><tbody>${each((it) => `<tr><td>${link(it)}<td>${it.brand}<td>${it.kind}<td>€${it.price}`)}</table>`;
  const inside = (it) => `<h3>${link(it)}</h3><p>${it.brand} · ${it.kind}</p><p>€${it.price}</p>`;
  if (markup === 'list') return `<ul>${each((it) => `<li>${inside(it)}`)}</ul>`;
  const tag = markup === 'articles' ? 'article' : 'div';
  return `<div class="x7">${each((it) => `<${tag} class="k2">${inside(it)}</${tag}>`)}</div>`;
}

function draw(state, look) {
  const applied = { ...state, ...(look.ignores && { [look.ignores]: look.ignores === 'page' ? 1 : '' }) };
  const all = selected(applied);
  const last = Math.ceil(all.length / PAGE_SIZE);
  const to = (page, label) => `<a href="?${new URLSearchParams({ ...state, page })}">${label}</a>`;
  const numbers = Array.from({ length: last }, (_, at) =>
    at + 1 === applied.page ? `<b>${at + 1}</b>` : to(at + 1, at + 1),
  );
  const pager = `<nav class="pagination">${numbers.join(' ')} ${applied.page < last ? to(applied.page + 1, 'Next') : ''}</nav>`;
  const rows = all.slice((applied.page - 1) * PAGE_SIZE, applied.page * PAGE_SIZE);
  if (all.length === 0) return look.saysNone ? '<p>Nothing matches your search.</p>' : '';
  return `${look.statesTotal ? `<p>${all.length} results</p>` : ''}${rowsOf(rows, look)}${last > 1 ? pager : ''}`;
}

/** Takes over the form and the pager. */
function runInPlace(look, state) {
  const [form, out] = [document.querySelector('form'), document.querySelector('#out')];
  let latest = 0;
  async function update(change) {
    if (Object.hasOwn(change, look.dead)) return;
    if (look.resets && change.kind) change.brand = form.brand.value = '';
    Object.assign(state, { page: 1 }, change);
    const [turn, query] = [++latest, new URLSearchParams(state)];
    if (look.redraws) out.innerHTML += '';
    if (look.pushes) history.pushState(null, '', `?${query}`);
    const drawn = look.mode === 'fetch' ? await (await fetch(`/rows?${query}`)).text() : draw(state, look);
    setTimeout(() => turn === latest && (out.innerHTML = drawn), look.mode === 'fetch' ? 0 : look.delay);
  }
  form.onsubmit = () => false;
  form.oninput = ({ target }) => update({ [target.name]: target.value });
  out.onclick = (event) => {
    if (!event.target.closest('nav a')) return;
    event.preventDefault();
    update({ page: Number(new URL(event.target.href).searchParams.get('page')) });
  };
}

const linksTo = (path, labels) =>
  `<ul>${labels.map((label) => `<li><a href="/${path}/${label}">${label}</a>`).join('')}</ul>`;
const SIDES = [
  '',
  `<div><h3>Tags</h3>${linksTo('tag', ['glass', 'brass', 'gifts', 'sale', 'new'])}</div>`,
  linksTo('help', ['Returns', 'Shipping', 'Contact', 'Jobs']),
];
const NOTICES = ['', '<p>You have no items to compare.</p>', '<p role="status">Free delivery on orders over €50</p>'];
const FAULTS = [
  { dead: 'q' },
  { dead: 'kind' },
  { dead: 'page' },
  { ignores: 'q' },
  { ignores: 'kind' },
  { ignores: 'page' },
  { resets: true },
];

export function listingFor(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(839)), { seed, numRuns: 30 });
  const pick = (choices) => choices[numbers.pop() % choices.length];
  const fault = seed % 2 === 0 ? FAULTS[(seed / 2) % FAULTS.length] : undefined;
  const look = {
    mode: fault?.dead ? pick(['client', 'fetch']) : pick(['client', 'fetch', 'load', 'load, not ahead']),
    markup: pick(['table', 'list', 'articles', 'divs']),
    delay: pick([0, 0, 150, 600]),
    ...Object.fromEntries(['saysNone', 'statesTotal', 'redraws', 'pushes'].map((name) => [name, pick([true, false])])),
    ...fault,
  };
  const [side, notice, isSideFirst] = [pick(SIDES), pick(NOTICES), pick([true, false])];
  const isLoaded = look.mode.startsWith('load');
  const stateOf = (query) => ({
    ...Object.fromEntries(['q', 'brand', 'kind'].map((name) => [name, query.get(name) ?? ''])),
    ...(look.resets && isLoaded && query.get('kind') && { brand: '' }),
    page: Number(query.get('page') ?? 1),
  });
  const select = (label, name, choices, state) =>
    `<label>${label} <select name="${name}"><option value="">Any${choices.map((each) => `<option ${each === state[name] ? 'selected' : ''}>${each}`).join('')}</select></label>`;
  const script = (
    state,
  ) => `<script>const PRODUCTS = ${JSON.stringify(PRODUCTS)}, PAGE_SIZE = ${PAGE_SIZE}, selected = ${selected};
    ${rowsOf} ${draw} (${runInPlace})(${JSON.stringify(look)}, ${JSON.stringify(state)})</script>`;
  const page = ({ query }) => {
    const state = stateOf(query);
    const form = `<form class="filters"><input type="search" name="q" aria-label="Search" value="${state.q}">
      ${select('Brand', 'brand', ['Acme', 'Borealis'], state)}${select('Kind', 'kind', ['Garden', 'Office'], state)}${isLoaded ? '<button>Search</button>' : ''}</form>`;
    const parts = [side, `<div><h1>Products</h1>${form}${notice}<div id="out">${draw(state, look)}</div></div>`];
    const settings = look.mode === 'load' ? '' : 'data-read-ahead="off"';
    return html(`<div>${(isSideFirst ? parts : parts.reverse()).join('')}</div>${isLoaded ? '' : script(state)}`, {
      settings,
    });
  };
  const routes = { '/': page, '/rows': ({ query }) => sleep(look.delay, draw(stateOf(query), look)) };
  return {
    routes,
    fault,
    pick,
    description: `${look.mode}, ${look.markup}, ${fault ? JSON.stringify(fault) : 'working'}`,
  };
}
