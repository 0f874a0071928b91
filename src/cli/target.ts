import { once } from 'node:events';
import { readdir, stat } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, resolve, sep } from 'node:path';
import sirv from 'sirv';
import { Failure } from './failure.js';

/** A site to open: a URL, or a folder that is served on loopback for the length of the command. */
export interface Target {
  /** As it would be given again: the URL, or the folder's absolute path. */
  name: string;
  url: URL;
  /** A folder's pages, as paths. Undefined for a URL. */
  pages?: string[];
  close(): void;
}

const HOST = /^(localhost|\d+(\.\d+){3}|[\w-]+(\.[\w-]+)*\.(?!html?\b)[a-z]{2,})(:\d+)?(\/|$)/i;

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

export async function listenOnLoopback(server: Server, port = 0): Promise<URL> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}

/** `base` is the path at which the folder will be published. */
export async function serveFolder(folder: string, { base = '/', start = '' } = {}): Promise<Target> {
  const files = await readdir(folder, { recursive: true });
  const pages = files
    .map((file) => file.split(sep).join('/'))
    .filter((file) => /\.html?$/i.test(file) && !/(^|\/)(\.|node_modules\/|404\.)/.test(file))
    .map(
      (file) =>
        base +
        file
          .replace(/(^|\/)index\.html$/, '$1')
          .split('/')
          .map(encodeURIComponent)
          .join('/'),
    )
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  if (pages.length === 0) throw new Failure(`${folder} holds no HTML page. Give the folder that the build writes.`);
  const serve = sirv(folder, {
    dev: true,
    // One page is a single-page application, which answers for every route.
    single: pages.length === 1,
    // As on a plain static host, each page declares its own encoding.
    setHeaders: (response, path) => /(\/[^.]*|\.html?)$/i.test(path) && response.setHeader('Content-Type', 'text/html'),
  });
  const server = createServer((request, response) => {
    if (request.url?.startsWith(base)) request.url = request.url.slice(base.length - 1);
    serve(request, response);
  });
  const url = new URL(start ? base + encodeURIComponent(start) : (pages[0] as string), await listenOnLoopback(server));
  return { name: resolve(folder, start), url, pages, close: () => server.close().closeAllConnections() };
}

export async function openTarget(given: string): Promise<Target> {
  const text = given.trim();
  const found = await stat(text).catch(() => undefined);
  if (found) return found.isDirectory() ? serveFolder(text) : serveFolder(dirname(text), { start: basename(text) });
  const address = HOST.test(text) ? `${/^(localhost|\d+\.\d)/i.test(text) ? 'http' : 'https'}://${text}` : text;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    throw new Failure(`${given} is neither an http(s) URL nor a folder.`);
  return { name: new URL(address).href, url: new URL(address), close: () => undefined };
}
