import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { basename, dirname, join, resolve, sep } from 'node:path';
import sirv from 'sirv';
import { decode } from '../dom/address.js';
import { commonest } from '../model/collections.js';
import { Failure } from './failure.js';

/** A site to open: a URL, or a folder that is served on loopback for the length of the command. */
export interface Target {
  /** As it would be given again: the URL, or the folder's absolute path. */
  name: string;
  url: URL;
  /** A folder's pages, as paths. Undefined for a URL. */
  pages?: string[];
  /** The path at which a folder is served. */
  base?: string;
  /** The address at which a folder's assets will be published, if that is another origin's. */
  cdn?: string;
  /** Taken out of the URL, so that nothing writes them. */
  credentials?: { username: string; password: string; origin: string };
  close(): void;
}

const HOST = /^(localhost|\d+(\.\d+){3}|[\w-]+(\.[\w-]+)*\.(?!html?\b)[a-z]{2,})(:\d+)?(\/|$)/i;

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

export async function listenOnLoopback(server: Server, port = 0): Promise<URL> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}

/** The path at which a folder was built to be published: the one that its pages put before its own files. */
async function baseOf(folder: string, files: string[]): Promise<string> {
  const own = new Set(files);
  const home = files.filter((file) => /(^|\/)index\.html$/.test(file)).sort((a, b) => a.length - b.length)[0];
  const text = home ? await readFile(join(folder, home), 'utf8') : '';
  const bases = [...text.matchAll(/\b(?:src|href)=["']?(\/[^/"'\s>?#][^"'\s>?#]*)/g)].flatMap(([, path = '']) => {
    const parts = path.split('/');
    const isOwn = (rest: string): boolean => rest !== '' && (own.has(rest) || own.has(`${rest}index.html`));
    const at = parts.findIndex((_, index) => index > 0 && isOwn(parts.slice(index).join('/')));
    return at < 0 ? [] : `${parts.slice(0, at).join('/')}/`;
  });
  return commonest(bases) ?? '/';
}

/** An earlier audit's report may have been written into the folder, and is no page of the site. */
function isReport(file: string): boolean {
  return (
    Boolean(statSync(file, { throwIfNoEntry: false })?.isFile()) &&
    readFileSync(file, 'latin1').slice(0, 1000).includes('<title>Agent tools audit of ')
  );
}

/** `base` is the path at which the folder will be published, where that is known. */
export async function serveFolder(
  folder: string,
  { base: given, start = '' }: { base?: string; start?: string } = {},
): Promise<Target> {
  const files = (await readdir(folder, { recursive: true })).map((file) => file.split(sep).join('/'));
  const base = given ?? (await baseOf(folder, files));
  const pages = files
    .filter((file) => /\.html?$/i.test(file) && !/(^|\/)(\.|node_modules\/|404\.)/.test(file))
    .filter((file) => file === start || !isReport(join(folder, file)))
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
    if (request.url === base.slice(0, -1)) return void response.writeHead(301, { Location: base }).end();
    if (request.url?.startsWith(base)) request.url = request.url.slice(base.length - 1);
    serve(request, response);
  });
  const url = new URL(start ? base + encodeURIComponent(start) : (pages[0] as string), await listenOnLoopback(server));
  return { name: resolve(folder, start), url, pages, base, close: () => server.close().closeAllConnections() };
}

export async function openTarget(given: string): Promise<Target> {
  const text = given.trim();
  const found = await stat(text).catch(() => undefined);
  if (found) return found.isDirectory() ? serveFolder(text) : serveFolder(dirname(text), { start: basename(text) });
  const host = text.replace(/^[^/]*@/, '');
  const address = HOST.test(host) ? `${/^(localhost|\d+\.\d)/i.test(host) ? 'http' : 'https'}://${text}` : text;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    throw new Failure(`${text.replace(/[^/]*:(?!\/\/).*@/, '')} is neither an http(s) URL nor a folder.`);
  const url = new URL(address);
  const credentials = url.username
    ? { username: decode(url.username), password: decode(url.password), origin: url.origin }
    : undefined;
  url.username = url.password = '';
  return { name: url.href, url, credentials, close: () => undefined };
}
