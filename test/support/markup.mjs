// Small pieces of markup that fixtures are built from. This file also runs in the browser.
export const NAMES = ['Amber', 'Cobalt', 'Ivory', 'Olive'].flatMap((colour) =>
  ['Lamp', 'Teapot', 'Basket'].map((kind) => `${colour} ${kind}`),
);
export const LAMPS = ['Amber Lamp', 'Cobalt Lamp', 'Ivory Lamp', 'Olive Lamp'];

export const matching = (query) => NAMES.filter((name) => name.toLowerCase().includes((query ?? '').toLowerCase()));

export const card = (name, extra = '') =>
  `<li class="card"><h3><a href="/p/${NAMES.indexOf(name) + 1}">${name}</a></h3><p>€${name.length} · In stock</p>${extra}</li>`;

export const cards = (names = NAMES, extra = () => '') =>
  names.length > 0
    ? `<ul class="cards">${names.map((name) => card(name, extra(name))).join('')}</ul>`
    : '<p>No results found</p>';

export const searchForm = (attributes = 'action="/search"', inside = '') =>
  `<form role="search" ${attributes}><input type="search" name="q" aria-label="Search">${inside}<button>Search</button></form>`;

export const SIGN_IN = `<form method="post" action="/session"><label>User <input name="user"></label>
  <label>Password <input type="password" name="password"></label><button>Sign in</button></form>`;

export const titles = (answer) => answer.results?.items.map((item) => item.title) ?? answer;

/** The status and error code, or the whole answer if it has no error, so that a failed assertion shows it. */
export const failure = (answer) => (answer.error ? `${answer.status} ${answer.error.code}` : answer);
