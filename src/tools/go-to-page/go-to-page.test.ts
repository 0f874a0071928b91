import { expect } from '@open-wc/testing';
import { $, call, card, cards, failure, NAMES, report, run, show, titles } from '../../../test/support/in-page.js';

const [FIRST, SECOND] = [NAMES.slice(0, 6), NAMES.slice(6)];

describe('go_to_page, in place', () => {
  for (const [name, pager] of Object.entries({
    'icons alone':
      '<div class="pagination"><button disabled><svg></svg></button><button id="hit"><svg></svg></button></div>',
    'numbers alone': '<div><b>1</b> <a href="#" id="hit">2</a> <a href="#">3</a></div>',
    'right-to-left arrows': '<div dir="rtl" class="pager"><button disabled>›</button><button id="hit">‹</button></div>',
    'a submit button': '<form onsubmit="return false"><button name="page" value="2" id="hit">Next page</button></form>',
    'page sizes beside it':
      '<div>Show <a href="#">10</a> <a href="#">20</a> <a href="#">50</a></div><div><button id="hit">Next</button></div>',
    'a jump of five pages':
      '<div class="pagination"><b>1</b><a id="hit">2</a><a class="jump-next">•••</a><a title="Next 5 pages"></a><a>9</a></div>',
    'bare list items': '<ul class="pager"><li tabindex="0" aria-current="true">1<li tabindex="0" id="hit">2</ul>',
    'a style for when it is disabled': '<div><button id="hit" class="disabled:opacity-50">Next page</button></div>',
    'Japanese words': '<div><button id="hit">次のページ</button></div>',
  })) {
    it(`pages with ${name}`, async () => {
      await run(`<main><div id="out">${cards(FIRST)}</div>${pager}</main>`);
      $('#hit').onclick = (event) => {
        event.preventDefault();
        show(SECOND);
        const current = $('b, [aria-current]');
        if (current) current.parentElement.innerHTML = '<a href="#">1</a> <b>2</b> <a href="#">3</a>';
      };
      expect(titles(await call('go_to_page', { page: 'next' }))).to.eql(SECOND);
    });
  }

  it('answers "load more" with the new items', async () => {
    await run(`<main>${cards(FIRST)}<button>Load more</button></main>`);
    $('button').onclick = () => $('ul').insertAdjacentHTML('beforeend', SECOND.map((name) => card(name)).join(''));
    const { items } = (await call('go_to_page', { page: 'next' })).results;
    expect(items[0]).to.include({ position: 7, title: SECOND[0] });
  });

  it('knows the last page by a class on the wrapper of Next', async () => {
    const pages = '<li><a href="?p=1">1</a><li><a href="?p=2" aria-current="page">2</a>';
    await run(
      `<main>${cards()}<ul class="pagination">${pages}<li class="item item--disabled item--nextPage"><a class="link" role="button" aria-label="Next Page">›</a></ul></main>`,
    );
    expect((await call('read_results')).results).to.include({ page: 2, hasNextPage: false });
  });

  it('says where the pager leads when a page is not there', async () => {
    await run(
      `<main>${cards()}<nav class="pagination"><span aria-current="page">1</span><button>2</button></nav></main>`,
    );
    expect((await call('go_to_page', { page: 9 })).error).to.deep.include({
      code: 'not_found',
      allowed: ['next', 'last', '2'],
    });
    expect(failure(await call('go_to_page', { page: 'onward' }))).to.equal('refused invalid_input');
  });

  for (const [name, markup] of Object.entries({
    "a carousel's arrows":
      '<div class="carousel"><button aria-label="Previous">‹</button><button aria-label="Next">›</button></div>',
    "a calendar's next month": '<div><a href="?month=5">Next month</a></div>',
    "a manual's next chapter":
      '<nav aria-label="Page navigation"><a rel="next" class="next" href="usage.html" aria-label="Next chapter"></a></nav>',
    'page sizes':
      '<div>Per page: <a href="?per_page=10">10</a> <a href="?per_page=20">20</a> <a href="?per_page=50">50</a></div>',
  })) {
    it(`does not take ${name} for a pager`, () => expect(report(cards() + markup).names).not.to.include('go_to_page'));
  }
});
