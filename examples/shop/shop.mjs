import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { manifestMiddleware } from 'wcc-capabilities/server';
import { PRODUCTS } from './catalogue.mjs';
import * as pages from './pages.mjs';

const folder = (path) => sirv(fileURLToPath(new URL(path, import.meta.url)), { dev: true });
const productWith = (id) => PRODUCTS.find((product) => String(product.id) === id);

/** A small server-rendered shop. `basket` is shared by all visitors, and lasts as long as the server. */
export function createShop() {
  const basket = [];
  const [scripts, assets] = [folder('../../dist'), folder('public')];

  const manifest = manifestMiddleware(readFileSync(new URL('webmcp.json', import.meta.url)));

  function pageFor({ pathname, searchParams }) {
    const product = productWith(/^\/products\/(\d+)$/.exec(pathname)?.[1]);
    if (product) return pages.product(product);
    if (pathname === '/') return pages.listing(searchParams);
    if (pathname === '/basket') return pages.basket(basket, searchParams.has('added'));
    return { '/contact': pages.contact, '/account': pages.account }[pathname]?.();
  }

  async function handle(request, response) {
    const url = new URL(request.url, 'http://localhost');
    const send = (status, page) => response.writeHead(status, { 'Content-Type': 'text/html; charset=utf-8' }).end(page);
    if (request.method === 'POST') {
      const form = new URLSearchParams(await text(request));
      const product = url.pathname === '/basket' && productWith(form.get('product'));
      if (!product) return send(200, pages.notice('Thank you', 'This is only an example, so nothing was kept.'));
      basket.push({ name: product.name, quantity: Number(form.get('quantity')) });
      return response.writeHead(303, { Location: '/basket?added' }).end();
    }
    if (url.pathname.startsWith('/wcc/'))
      return scripts(Object.assign(request, { url: request.url.slice(4) }), response);
    const page = pageFor(url);
    if (page) return send(200, page);
    assets(request, response, () => send(404, pages.notice('Not found', 'There is no such page.')));
  }

  const server = createServer((request, response) => manifest(request, response, () => handle(request, response)));
  return { server, basket };
}
