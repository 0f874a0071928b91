import { searchForm } from '../test/support/markup.mjs';

const times = (count, render) => Array.from({ length: count }, (_, index) => render(index)).join('');

export const listing = (count) => `
  <header><nav>${times(12, (id) => `<a href="/section/${id}">Section ${id}</a> `)}</nav>${searchForm()}</header>
  <aside><form class="filters"><label>Category <select name="c">${times(20, (id) => `<option>Kind ${id}`)}</select></label>
    <label><input type="checkbox" name="s"> In stock</label><button>Filter</button></form></aside>
  <main><h1>Products</h1><ul class="products">${times(
    count,
    (id) => `<li class="card"><a href="/p/${id}"><img alt="Photo of product ${id}" width="40" height="40"></a>
      <h3><a href="/p/${id}">Product ${id}</a></h3><p>A short description of product ${id}.</p>
      <span class="price">€${id}.99</span><button type="button">Add to basket</button></li>`,
  )}</ul><nav class="pagination"><b>1</b> <a href="?page=2">2</a> <a href="?page=2" rel="next">Next</a></nav></main>`;

/** The page's own script is inline, so that a profile tells it from ours. */
export const busyTable = (
  rows,
) => `${searchForm()}<main><table><thead><tr><th>Name<th>Price<tbody></tbody></table></main>
  <script>
    const draw = () => (document.querySelector('tbody').innerHTML =
      Array.from({ length: ${rows} }, (_, id) => '<tr><td><a href="/r/' + id + '">Row ' + id + '</a><td>' + Date.now()).join(''));
    draw();
    setInterval(draw, 100);
  </script>`;

export const HOSTILE = {
  '50,000 controls': `<form>${times(50_000, (id) => `<input name="f${id}" aria-label="Field ${id}">`)}</form>`,
  '50,000 controls with no form': times(50_000, (id) => `<label>Field ${id} <input></label>`),
  '500 shadow roots': times(
    500,
    (id) =>
      `<div><template shadowrootmode="open"><a href="/p/${id}">Item ${id}</a><button>Open</button></template></div>`,
  ),
  '500 levels of nesting': `${'<div><a href="/a">Deep</a>'.repeat(500)}${searchForm()}`,
  '300 cards with a form each': `<ul>${times(300, (id) => `<li><h3><a href="/p/${id}">Item ${id}</a></h3><form method="post"><input name="n"><button>Add</button></form>`)}</ul>`,
};
