// Small live pages for the stories. Each is plain DOM, as a site's own script would write it.
import { PRODUCTS } from '../examples/shop/catalogue.mjs';

export const cards = (products) =>
  products.length === 0
    ? '<p>No results found.</p>'
    : `<p>${products.length} results</p><ul class="products">${products
        .slice(0, 9)
        .map(
          ({ id, name, colour, price }) =>
            `<li class="product ${colour.toLowerCase()}"><h2><a href="#/products/${id}" target="_self">${name}</a></h2><p>€${price}</p></li>`,
        )
        .join('')}</ul>`;

/** What a link of the story leads to. */
function viewAt(route) {
  const product = PRODUCTS.find(({ id }) => route === `/products/${id}`);
  const text = product
    ? `${product.description} It costs €${product.price}.`
    : 'This page stands for one of your site.';
  return `<h1>${product?.name ?? 'Another page'}</h1><p>${text}</p><a href="#/" target="_self">Back to the story</a>`;
}

let showRoute;
addEventListener('hashchange', () => showRoute?.());

/** A page whose `[data-output]` is drawn by `draw(page)`, again after each of the given events. Its links are `#/` routes. */
export function livePage(markup, events = [], draw = () => cards(PRODUCTS)) {
  const [main, page, other] = ['main', 'div', 'article'].map((tag) => document.createElement(tag));
  page.innerHTML = markup;
  const redraw = () => page.querySelector('[data-output]')?.setHTMLUnsafe(draw(page));
  page.addEventListener('submit', (event) => event.preventDefault());
  for (const type of events) page.addEventListener(type, redraw);
  redraw();

  history.replaceState(history.state, '', location.pathname + location.search);
  showRoute = () => {
    const route = location.hash.slice(1);
    other.setHTMLUnsafe(viewAt(route));
    main.replaceChildren(route.length > 1 ? other : page);
  };
  showRoute();
  return main;
}

export const OUTPUT = '<div data-output></div>';
