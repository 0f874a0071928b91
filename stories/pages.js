// Small live pages for the stories. Each is plain DOM, as a site's own script would write it.
import { PRODUCTS } from '../examples/shop/catalogue.mjs';

export const cards = (products) =>
  products.length === 0
    ? '<p>No results found.</p>'
    : `<p>${products.length} results</p><ul class="products">${products
        .slice(0, 9)
        .map(
          ({ id, name, colour, price }) =>
            `<li class="product ${colour.toLowerCase()}"><h2><a href="#/products/${id}">${name}</a></h2><p>€${price}</p></li>`,
        )
        .join('')}</ul>`;

/** A page whose `[data-output]` is drawn by `draw(page)`, again after each of the given events. */
export function livePage(markup, events = [], draw = () => cards(PRODUCTS)) {
  const page = document.createElement('main');
  page.innerHTML = markup;
  const redraw = () => page.querySelector('[data-output]')?.setHTMLUnsafe(draw(page));
  // A story must not leave its frame.
  page.addEventListener('submit', (event) => event.preventDefault());
  page.addEventListener('click', (event) => event.target.closest('a') && event.preventDefault());
  for (const type of events) page.addEventListener(type, redraw);
  redraw();
  return page;
}

export const OUTPUT = '<div data-output></div>';
