// A site for `wcc learn`: a listing that keeps its state in its address, and controls that give no sign of what they do.
import { WebSocketServer } from 'ws';
import { siteOf } from './cli.mjs';
import { cards, NAMES } from './markup.mjs';
import { html } from './site.mjs';

export const KINDS = { 1: 'Lamp', 2: 'Teapot', 3: 'Basket' };
const PER_PAGE = 5;

/** `kinds` are the facet's choices by their ids. `start` is what a bare address means. */
export function wares({ query }, { kinds = KINDS, settings, before = '', ignores = '', start = {} } = {}) {
  const [words, kind, order, page] = ['q', 'kind', 'order', 'page'].map(
    (key) => (key !== ignores && query.get(key)) || start[key] || '',
  );
  const found = NAMES.filter(
    (name) => name.toLowerCase().includes(words.toLowerCase()) && name.includes(kinds[kind] ?? ''),
  );
  if (order === 'za') found.reverse();
  const [number, last] = [Number(page || 1), Math.ceil(found.length / PER_PAGE)];
  const to = (change) => `/wares?${new URLSearchParams({ ...Object.fromEntries(query), ...change })}`;
  const facet = Object.entries(kinds).map(
    ([id, label]) =>
      `<li><a href="${to({ kind: id === kind ? 'all' : id, page: 1 })}" ${id === kind ? 'aria-current="true"' : ''}>${label}</a>`,
  );
  const numbers = Array.from(
    { length: last },
    (_, index) =>
      `<a href="${to({ page: index + 1 })}" ${index + 1 === number ? 'aria-current="page"' : ''}>${index + 1}</a>`,
  );
  return html(
    `${before}<form role="search" action="/wares"><input type="search" name="q" aria-label="Search" value="${words}"><button>Search</button></form>
    <main><h1>Wares</h1><div class="filters"><h2>Kind</h2><ul>${facet.join('')}</ul>
    <form action="/wares"><label>Sort by <select name="order"><option value="az">Name, A to Z<option value="za" ${order === 'za' ? 'selected' : ''}>Name, Z to A</select></label><button>Apply</button></form></div>
    <p>${found.length} results</p>${cards(found.slice((number - 1) * PER_PAGE, number * PER_PAGE))}
    <nav class="pagination">${numbers.join(' ')} ${number < last ? `<a rel="next" href="${to({ page: number + 1 })}">Next</a>` : ''}</nav></main>`,
    { settings },
  );
}

/** What each button does, besides showing a line of its own. */
export const DEEDS = {
  Hours: '',
  Weather: `fetch('/api/weather')`,
  Tides: `await fetch('/api/rpc', { method: 'POST', body: 'tides' })`,
  Details: `await fetch('/api/thing', { method: 'POST', body: 'details' })`,
  Overview: `socket.send('overview')`,
  Summary: `localStorage.kept = 'summary'`,
  History: `setTimeout(() => localStorage.setItem('kept', 'history'), 300)`,
  Facts: `document.cookie = 'kept=facts'`,
  Records: `const store = db.transaction('kept', 'readwrite').objectStore('kept'); store.put(1, 'a'); store.put(2, 'b'); store.transaction.commit()`,
  Archives: `indexedDB.deleteDatabase('site')`,
  Rewards: `await fetch('/api/rewards/5/dismiss', { method: 'POST', body: 'rewards' })`,
  Notes: `worker.postMessage('notes')`,
  Trivia: `navigator.sendBeacon('/api/thing', 'trivia')`,
};

/** Sends what it is told, by a socket and a request of its own. It also does both as it starts, if its address says so. */
const WORKER = `const socket = new WebSocket(location.origin.replace('http', 'ws') + '/stream');
  const send = (text) => (fetch('/api/thing', { method: 'POST', body: text }), socket.readyState === 1 && socket.send(text));
  onmessage = ({ data }) => send(data);
  if (location.search) socket.onopen = socket.onerror = () => send('started');`;

export function buttons(deeds, { settings, isEager = false, after = '' } = {}) {
  const code = Object.entries(deeds).map(
    ([label, deed]) =>
      `async ${label}() { ${deed}; out.textContent = 'All about the ${label.toLowerCase()} of our harbour'; }`,
  );
  return html(
    `<main><h1>Harbour</h1><p>Boats come and go. <a href="/log">The log</a></p>${Object.keys(deeds)
      .map((label) => `<section><button class="tile">${label}</button></section>`)
      .join('<hr>')}<p id="out"></p></main>${after}
    <script>const socket = new WebSocket(location.origin.replace('http', 'ws') + '/stream'), worker = new Worker('/worker.js${isEager ? '?eager' : ''}');
    let db; Object.assign(indexedDB.open('site'), { onupgradeneeded: ({ target }) => target.result.createObjectStore('kept'), onsuccess: ({ target }) => ((db = target.result).onversionchange = () => db.close()) });
    const deeds = { ${code.join()} };
    for (const button of document.querySelectorAll('.tile')) button.onclick = () => deeds[button.textContent]().catch(() => {});</script>`,
    { settings },
  );
}

/** `stored` is what the server has been made to keep, and `/log` shows it. */
export async function harbour(t, routes) {
  const stored = [];
  const text = (body) => ({ headers: { 'content-type': 'text/javascript' }, body });
  const site = await siteOf(t, {
    '/worker.js': text(WORKER),
    '/api/weather': text('{}'),
    '/api/rpc': text('{}'),
    '/api/thing': ({ body }) => (stored.push(body), text('{}')),
    '/log': () => html(`<main><h1>Log</h1><p>Kept so far: ${stored.join(', ')}</p></main>`),
    ...routes,
  });
  const sockets = new WebSocketServer({ server: site.server }).on('connection', (socket) =>
    socket.on('message', (data) => stored.push(String(data))),
  );
  // The server waits for its sockets before it closes.
  site.server.close = new Proxy(site.server.close, {
    apply: (close, server, given) => (
      sockets.clients.forEach((client) => client.terminate()),
      close.apply(server, given)
    ),
  });
  return Object.assign(site, { stored });
}

export const json = (data) => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(data) });
