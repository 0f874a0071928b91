import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { cards, matching, searchForm } from './markup.mjs';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

const FOLDERS = {
  wcc: sirv(`${ROOT}dist`, {
    dev: true,
    setHeaders: (response) => response.setHeader('Access-Control-Allow-Origin', '*'),
  }),
  vendor: sirv(`${ROOT}node_modules`, { dev: true }),
};

export const scriptTag = (attributes = '') => `<script defer src="/wcc/wcc.js" ${attributes}></script>`;

/** The ways to put the script on a page. */
export const TAGS = {
  'the default tag': scriptTag(),
  'the eager tag': scriptTag('data-load="eager"'),
  'the standalone file': '<script defer src="/wcc/wcc.standalone.js"></script>',
};

export function html(body, { settings = '', head = scriptTag(settings), title = 'Shop' } = {}) {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title>
    <link rel="icon" href="data:,">${head}</head><body>${body}</body></html>`;
}

export const resultsPage = ({ query }, options) =>
  html(`${searchForm()}<main><h1>Results for ${query.get('q')}</h1>${cards(matching(query.get('q')))}</main>`, options);

/** The routes of a searchable site. */
export function smallShop(settings = '', body = '') {
  return {
    '/': html(`${searchForm()}<main>${cards()}</main>${body}`, { settings }),
    '/search': (request) => resultsPage(request, { settings }).replace('</body>', `${body}$&`),
  };
}

export const redirect = (location, status = 302) => ({ status, headers: { location } });

/** A key and a certificate that nobody trusts. */
export function certificateIn(folder) {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=localhost'];
  execFileSync('openssl', [...request, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}

export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/**
 * Serves fixtures on loopback, and logs the requests for them. A route is a page, a `{ status, headers, body }`, or a
 * function of the request that gives one of those. `*` takes the other paths. Each request waits `latency` milliseconds.
 */
export async function serve(routes, commonHeaders = {}, latency = 0, certificate) {
  const requests = [];
  const server = (certificate ? createSecureServer : createServer)(certificate ?? {}, async (incoming, response) => {
    if (latency) await sleep(latency);
    const { pathname: path, searchParams: query, search } = new URL(incoming.url, 'http://fixture');
    const folder = path.split('/')[1];
    if (Object.hasOwn(FOLDERS, folder) && !routes[path]) {
      return FOLDERS[folder](Object.assign(incoming, { url: path.slice(folder.length + 1) }), response);
    }
    const { method, headers } = incoming;
    const sent = String(await buffer(incoming).catch(() => ''));
    const request = { method, path, query, headers, body: sent, line: `${method} ${path}${search}` };
    if (path !== '/favicon.ico') requests.push(request);
    const route = routes[path] ?? routes['*'] ?? { status: 404, body: html('<h1>Not found</h1>') };
    const reply = typeof route === 'function' ? await route(request, response) : route;
    if (reply === undefined) return;
    const { status = 200, headers: own, body = '' } = typeof reply === 'string' ? { body: reply } : reply;
    response.writeHead(status, { 'content-type': 'text/html', ...commonHeaders, ...own }).end(body);
  });
  return {
    ...(await listen(server)),
    server,
    requests,
    lines: () => requests.map(({ line }) => line),
    writes: () => requests.filter(({ method }) => method !== 'GET').map(({ line, body }) => `${line} ${body}`.trim()),
  };
}
