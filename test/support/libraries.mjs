// Applications that are built from real libraries, and keep their state in `window.state`.
import { APP, bundle } from './bundle.mjs';
import { NAMES } from './markup.mjs';
import { visit } from './scene.mjs';
import { html } from './site.mjs';

const DATA = `const NAMES = ${JSON.stringify(NAMES)};
  const find = (...words) => NAMES.filter((name) => words.every((word) => name.toLowerCase().includes((word ?? '').toLowerCase())));`;

export const openApp = async (t, source, markup = '') =>
  visit(t, { '*': html(APP + markup), '/app.js': await bundle(DATA + source) });

/** A React listing with `controls` above it. They see `state` and `set`. Each change of the state turns the list by one. */
export const openListing = (t, imports, initial, controls) =>
  openApp(
    t,
    `${imports}
    import { useState } from 'react';
    import { createRoot } from 'react-dom/client';
    function App() {
      const [[state, turns], update] = useState([${JSON.stringify(initial)}, 0]);
      const set = (change) => update(([old, count]) => [{ ...old, ...change }, count + 1]);
      window.state = state;
      return <main>${controls}<p>{12 + turns} results</p>
        <ul>{NAMES.map((_, id) => <li key={id}><h3><a href={'/p/' + id}>{NAMES[(id + turns) % 12]}</a></h3>In stock</li>)}</ul></main>;
    }
    createRoot(document.getElementById('app')).render(<App />);`,
  );

export const stateOf = (page) => page.evaluate(() => JSON.parse(JSON.stringify(window.state)));
