import { CATEGORIES, findProducts, ORDERS } from './catalogue.mjs';

const PAGE_SIZE = 9;

const escape = (text) => String(text ?? '').replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The script tag is all that searching, filtering and paging need. */
const layout = (title, main, query = '') => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)} · Example shop</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/shop.css">
<script defer src="/wcc/wcc.js" data-manifest="/.well-known/webmcp" data-inspect></script>
<header>
  <nav aria-label="Main">
    <a href="/">Shop</a> <a href="/basket">Basket</a> <a href="/contact">Contact</a> <a href="/account">Account</a>
  </nav>
  <form role="search" action="/">
    <input type="search" name="q" aria-label="Search products" value="${escape(query)}"> <button>Search</button>
  </form>
</header>
<main><h1>${escape(title)}</h1>${main}</main>
<footer>
  <form method="post" action="/newsletter">
    <label>Newsletter <input type="email" name="email" required></label> <button>Subscribe</button>
  </form>
</footer>`;

const summary = ({ price, isInStock }) => `€${price} · ${isInStock ? 'In stock' : 'Sold out'}`;

function options(labels, chosen) {
  return labels.map((label) => `<option ${label === chosen ? 'selected' : ''}>${label}</option>`).join('');
}

function pager(query, current, count) {
  const link = (label, page) => {
    const address = `/?${new URLSearchParams({ ...Object.fromEntries(query), page })}`;
    return `<a href="${escape(address)}" ${page === current ? 'aria-current="page"' : ''}>${label}</a>`;
  };
  const numbers = Array.from({ length: count }, (_, index) => link(index + 1, index + 1));
  const links = [
    current > 1 && link('Previous', current - 1),
    ...numbers,
    current < count && link('Next', current + 1),
  ];
  return count > 1 ? `<nav aria-label="Pages">${links.filter(Boolean).join(' ')}</nav>` : '';
}

export function listing(query) {
  const found = findProducts(query);
  const page = Number(query.get('page')) || 1;
  const cards = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(
    (product) => `<li class="product ${product.colour.toLowerCase()}">
      <h2><a href="/products/${product.id}">${product.name}</a></h2><p>${summary(product)}</p></li>`,
  );
  const main = `
    <form class="filters" action="/">
      <input type="hidden" name="q" value="${escape(query.get('q'))}">
      <label>Category <select name="category"><option value="">All</option>${options(CATEGORIES, query.get('category'))}</select></label>
      <label>Max price <input type="number" name="max" min="0" max="100" value="${escape(query.get('max'))}"></label>
      <label>Sort by <select name="sort">${options(Object.keys(ORDERS), query.get('sort'))}</select></label>
      <label><input type="checkbox" name="stock" ${query.has('stock') ? 'checked' : ''}> In stock</label>
      <button>Filter</button>
    </form>
    <p>${found.length > 0 ? `${found.length} results` : 'No results found.'}</p>
    <ul class="products">${cards.join('')}</ul>
    ${pager(query, page, Math.ceil(found.length / PAGE_SIZE))}`;
  return layout('Products', main, query.get('q'));
}

export const product = ({ id, name, description, ...rest }) =>
  layout(
    name,
    `<p>${description}</p><p>${summary(rest)}</p>
    <form class="basket" method="post" action="/basket">
      <input type="hidden" name="product" value="${id}">
      <label>Quantity <input type="number" name="quantity" min="1" max="9" value="1" required></label>
      <button>Add to basket</button>
    </form>
    <wcc-capabilities>
      <wcc-tool for="form.basket" name="add_to_basket" mode="confirm" description="Add this product to the basket"></wcc-tool>
    </wcc-capabilities>`,
  );

export const basket = (lines, wasAdded) =>
  layout(
    'Basket',
    `${wasAdded ? '<p role="status">Added to your basket.</p>' : ''}
    ${lines.map(({ name, quantity }) => `<p>${quantity} × ${name}</p>`).join('') || '<p>Your basket is empty.</p>'}
    <form method="post" action="/checkout"><button>Buy now</button></form>`,
  );

export const contact = () =>
  layout(
    'Contact',
    `<form id="contact" class="stacked" method="post" action="/contact">
      <label>Subject <select name="subject">${options(['A product', 'Delivery', 'Something else'])}</select></label>
      <label>Message <textarea name="message" rows="5" required></textarea></label>
      <button>Send</button>
    </form>
    <wcc-capabilities>
      <wcc-tool for="#contact" name="draft_message" mode="prepare" description="Draft a message to the shop"></wcc-tool>
    </wcc-capabilities>`,
  );

export const account = () =>
  layout(
    'Account',
    `<form class="stacked" method="post" action="/account">
      <label>E-mail <input type="email" name="email"></label>
      <label>Password <input type="password" name="password"></label>
      <button>Sign in</button>
    </form>`,
  );

export const notice = (title, text) => layout(title, `<p role="status">${text}</p>`);
