// Applications that are built from real libraries, and keep their state in `window.state`.
import { APP, bundle } from './bundle.mjs';
import { NAMES } from './markup.mjs';
import { visit } from './scene.mjs';
import { html } from './site.mjs';

const DATA = `const NAMES = ${JSON.stringify(NAMES)};
  const find = (...words) => NAMES.filter((name) => words.every((word) => name.toLowerCase().includes((word ?? '').toLowerCase())));`;

export const openApp = async (t, source, markup = '') =>
  visit(t, { '*': html(APP + markup), '/app.js': await bundle(DATA + source) });

const PRODUCTS = NAMES.map((name, id) => ({
  id,
  name,
  brand: ['Acme', 'Borealis', 'Dunmore'][id % 3],
  colour: name.split(' ')[0],
  price: id * 25,
  added: `2026-${String(id + 1).padStart(2, '0')}-15`,
}));

/** The products that a listing shows in a state. It runs in the page and in the test. */
function select(products, { brands = [], colours = [], price, added }) {
  const isAmong = (value, chosen) => chosen.length === 0 || chosen.includes(value);
  const isWithin = (value, range) => !range || (value >= range[0] && value <= range[1]);
  return products.filter(
    (it) =>
      isAmong(it.brand, brands) &&
      isAmong(it.colour, colours) &&
      isWithin(it.price, price) &&
      isWithin(it.added, added),
  );
}

export const namesFor = (state) => select(PRODUCTS, state).map(({ name }) => name);

/** A React listing with `controls` above it. They see `state` and `set`, and the list is filtered by that state. */
export const openListing = (t, imports, initial, controls) =>
  openApp(
    t,
    `${imports}
    import { useState } from 'react';
    import { createRoot } from 'react-dom/client';
    function App() {
      const [state, update] = useState(${JSON.stringify(initial)});
      const set = (change) => update((old) => ({ ...old, ...change }));
      window.state = state;
      const found = (${select})(${JSON.stringify(PRODUCTS)}, state);
      return <main>${controls}<p>{found.length} results</p>
        <ul>{found.map(({ id, name }) => <li key={id}><h3><a href={'/p/' + id}>{name}</a></h3>In stock</li>)}</ul></main>;
    }
    createRoot(document.getElementById('app')).render(<App />);`,
  ).then((scene) => ({ ...scene, isListing: true }));

export const stateOf = (page) => page.evaluate(() => JSON.parse(JSON.stringify(window.state)));
