// Real client libraries, each with its way to write and to read, and one server for them all.
import { initTRPC } from '@trpc/server';
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { Server } from 'socket.io';
import { bundle } from './bundle.mjs';
import { matching } from './markup.mjs';
import { serve } from './site.mjs';

/** Each defines `write()`, and `read(asked)`, which resolves to the names that match `{ q, kind, page }`. */
const CLIENTS = {
  axios: `import axios from 'axios';
    const write = () => axios.patch('/api/items/4', { starred: true });
    const read = async (asked) => (await axios.post('/api/rows', asked)).data;`,
  ky: `import ky from 'ky';
    const write = () => ky.put('/api/items/4', { json: { starred: true } });
    const read = (asked) => ky.post('/api/rows', { json: asked }).json();`,
  Apollo: `import { ApolloClient, gql, HttpLink, InMemoryCache } from '@apollo/client';
    const client = new ApolloClient({ link: new HttpLink({ uri: '/graphql' }), cache: new InMemoryCache() });
    const write = () => client.mutate({ mutation: gql\`mutation Touch { touch(id: 4) }\` });
    const read = async (variables) => (await client.query({ query: gql\`query Rows($q: String, $kind: String, $page: Int) { rows(q: $q, kind: $kind, page: $page) }\`, variables })).data.rows;`,
  tRPC: `import { createTRPCClient, httpBatchLink } from '@trpc/client';
    const client = createTRPCClient({ links: [httpBatchLink({ url: '/trpc' })] });
    const write = () => client.item.touch.mutate({ id: 4 });
    const read = (asked) => client.item.rows.query(asked);`,
  'supabase-js': `import { createClient } from '@supabase/supabase-js';
    const client = createClient(location.origin, 'anon');
    const write = () => client.from('stars').insert({ item: 4 }).throwOnError();
    const read = async (asked) => (await client.rpc('rows', asked)).data;`,
  'socket.io': `import { io } from 'socket.io-client';
    const socket = io({ transports: ['websocket'] });
    window.ready = new Promise((resolve) => socket.on('connect', resolve));
    const write = () => socket.timeout(300).emitWithAck('item:update', { id: 4 });
    const read = (asked) => socket.emitWithAck('rows', asked);`,
  'React Query': `import { MutationObserver, QueryClient } from '@tanstack/react-query';
    const client = new QueryClient();
    const post = (path, method, body) => fetch(path, { method, body: JSON.stringify(body) }).then((reply) => reply.json());
    const write = () => new MutationObserver(client, { mutationFn: () => post('/api/items/4', 'POST', { starred: true }), retry: 1, retryDelay: 100 }).mutate();
    const read = (asked) => client.fetchQuery({ queryKey: [asked], queryFn: () => post('/api/rows', 'POST', asked) });`,
  'React.lazy': `import { lazy, Suspense } from 'react'; import { createRoot } from 'react-dom/client';
    const run = (name, asked) => new Promise((resolve, reject) => {
      const Part = lazy(() => import(location.origin + '/part.js?' + Math.random()).then((part) => ({ default: () => (part[name](asked).then(resolve, reject), null) })));
      createRoot(document.createElement('div')).render(<Suspense><Part /></Suspense>);
    });
    const write = () => run('write');
    const read = (asked) => run('read', asked);`,
  htmx: `import htmx from 'htmx.org';
    const ask = async (method, path, values) => {
      const target = document.body.appendChild(Object.assign(document.createElement('div'), { hidden: true }));
      await htmx.ajax(method, path, { source: target, target, values });
      return JSON.parse(target.textContent);
    };
    const write = () => ask('PATCH', '/api/items/4', { starred: true });
    const read = (asked) => ask('POST', '/api/rows', asked);`,
  Turbo: `import '@hotwired/turbo';
    const write = () => new Promise((resolve, reject) => {
      const form = document.body.appendChild(Object.assign(document.createElement('form'), { method: 'post', action: '/api/items/4', hidden: true }));
      form.addEventListener('turbo:submit-end', resolve);
      setTimeout(reject, 300, new Error('It was not sent'));
      form.requestSubmit();
    });
    const read = (asked) => new Promise((resolve) => {
      const frame = document.querySelector('turbo-frame') ?? document.body.appendChild(Object.assign(document.createElement('turbo-frame'), { id: 'rows', hidden: true }));
      frame.addEventListener('turbo:frame-load', () => resolve(JSON.parse(frame.textContent)), { once: true });
      frame.src = '/frame?' + new URLSearchParams(asked);
    });`,
};

export const CLIENT_NAMES = Object.keys(CLIENTS);

const PART = `const send = (path, method, body) => fetch(path, { method, body: JSON.stringify(body) }).then((reply) => reply.json());
  export const write = () => send('/api/items/4', 'PATCH', { starred: true });
  export const read = (asked) => send('/api/rows', 'POST', asked);`;

const bundles = new Map();

export function rowsFor({ q, kind, page }) {
  const found = matching(q ?? '').filter((name) => !kind || kind === 'All' || name.includes(kind));
  return found.slice((page ?? 1) * 3 - 3, (page ?? 1) * 3);
}

const json = (data) => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(data) });
const parsed = (body) => (body.startsWith('{') ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body)));

/** Serves `page`, which loads the library from `/app.js` as `window.client`. `changes` lists what was written. */
export async function serveClient(t, name, page, more = {}) {
  if (!bundles.has(name)) bundles.set(name, bundle(`${CLIENTS[name]}; window.client = { read, write };`));
  const changes = [];
  const change = (what) => (changes.push(what), true);
  const trpc = initTRPC.create();
  const anyInput = trpc.procedure.input((input) => input);
  const router = trpc.router({
    item: { rows: anyInput.query(({ input }) => rowsFor(input)), touch: anyInput.mutation(() => change('touch')) },
  });
  const site = await serve({
    '/': page,
    '/app.js': await bundles.get(name),
    '/part.js': { headers: { 'content-type': 'text/javascript' }, body: PART },
    '/api/items/4': ({ method }) => ({ ...json(change(method)), status: name === 'Turbo' ? 204 : 200 }),
    '/rest/v1/stars': () => json(change('insert')),
    '/api/rows': ({ body }) => json(rowsFor(parsed(body))),
    '/rest/v1/rpc/rows': ({ body }) => json(rowsFor(parsed(body))),
    '/frame': ({ query }) =>
      `<turbo-frame id="rows">${JSON.stringify(rowsFor(Object.fromEntries(query)))}</turbo-frame>`,
    '/graphql': ({ body }) =>
      json({ data: /mutation/.test(body) ? { touch: change('mutation') } : { rows: rowsFor(parsed(body).variables) } }),
    '*': async ({ method, line, headers, body }) => {
      const req = new Request(`http://fixture${line.split(' ')[1]}`, { method, headers, body: body || undefined });
      return json(await (await fetchRequestHandler({ endpoint: '/trpc', req, router })).json());
    },
    ...more,
  });
  const sockets = new Server(site.server, { serveClient: false }).on('connection', (socket) => {
    socket.on('item:update', (_, done) => done(change('item:update')));
    socket.on('rows', (asked, done) => done(rowsFor(asked)));
  });
  t.after(() => (sockets.disconnectSockets(true), site.close()));
  return { ...site, changes };
}
