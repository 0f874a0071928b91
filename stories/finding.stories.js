import { CATEGORIES, findProducts, PRODUCTS } from '../examples/shop/catalogue.mjs';
import { cards, livePage, OUTPUT } from './pages.js';

export default { title: 'Finding' };

const found = (page) => cards(findProducts(new URLSearchParams(new FormData(page.querySelector('form')))));

export const Search = () =>
  livePage(
    `<form role="search"><input type="search" name="q" aria-label="Search products"><button>Search</button></form>${OUTPUT}`,
    ['submit'],
    found,
  );

export const Facets = () =>
  livePage(
    `<form class="filters">
      <label>Category <select name="category"><option value="">All</option>${CATEGORIES.map((name) => `<option>${name}</option>`).join('')}</select></label>
      <label>Max price <input type="range" name="max" min="10" max="100" value="100"></label>
      <label><input type="checkbox" name="stock"> In stock</label>
    </form>${OUTPUT}`,
    ['change'],
    found,
  );

export const Table = () => {
  const page = livePage(
    '<table><thead><tr><th>Name</th><th aria-sort="ascending"><button>Price</button></th></tr></thead><tbody data-output></tbody></table>',
    ['click'],
    (root) => {
      const direction = root.querySelector('[aria-sort]').ariaSort === 'ascending' ? 1 : -1;
      const sorted = PRODUCTS.toSorted((a, b) => (a.price - b.price) * direction).slice(0, 10);
      return sorted.map(({ name, price }) => `<tr><td>${name}</td><td>€${price}</td></tr>`).join('');
    },
  );
  const heading = page.querySelector('[aria-sort]');
  heading.onclick = () => (heading.ariaSort = heading.ariaSort === 'ascending' ? 'descending' : 'ascending');
  return page;
};

export const AriaWidgets = () => {
  const radios = CATEGORIES.map((name, index) => `<button role="radio" aria-checked="${index === 0}">${name}</button>`);
  const page = livePage(
    `<aside aria-label="Filters"><span role="radiogroup" aria-label="Category">${radios.join(' ')}</span>
      <button aria-pressed="false">In stock</button></aside>${OUTPUT}`,
    ['click'],
    (root) => {
      const stock = root.querySelector('[aria-pressed=true]') ? { stock: 'on' } : {};
      return cards(
        findProducts(
          new URLSearchParams({ category: root.querySelector('[aria-checked=true]').textContent, ...stock }),
        ),
      );
    },
  );
  page.querySelector('[role=radiogroup]').onclick = ({ target, currentTarget }) => {
    if (target.role === 'radio') for (const radio of currentTarget.children) radio.ariaChecked = radio === target;
  };
  page.querySelector('[aria-pressed]').onclick = ({ target }) => (target.ariaPressed = target.ariaPressed !== 'true');
  return page;
};
AriaWidgets.storyName = 'ARIA widgets';
