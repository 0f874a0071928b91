import assert from 'node:assert/strict';
import { it } from 'node:test';
import { cards, failure, titles } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const LAST = 9;
const link = (number, label = number) => `<a href="/?page=${number}">${label}</a>`;

/** Nine pages, with the pager that `controls` makes for each. */
const paged = (controls) => ({
  '/': ({ query }) => {
    const page = Number(query.get('page') ?? 1);
    const names = ['Amber', 'Cobalt', 'Ivory'].map((colour) => `${colour} Lamp ${page}`);
    return html(`<main>${cards(names)}<nav class="pagination">${controls(page)}</nav></main>`);
  },
});

const numbersNear = (page) =>
  [page - 2, page - 1, page, page + 1, page + 2]
    .filter((number) => number >= 1 && number <= LAST)
    .map((number) => (number === page ? `<b>${number}</b>` : link(number)))
    .join(' ');

suite('pagers that load a page', () => {
  it('reaches the last page, although no link leads straight there', async (t) => {
    const { agent, page } = await visit(t, paged(numbersNear));
    const answer = await agent.call('go_to_page', { page: 'last' });
    assert.equal(titles(answer)[0], 'Amber Lamp 9');
    assert.equal(new URL(page.url()).search, '?page=9');
  });

  for (const [name, controls] of Object.entries({
    'to the same page': (page) => numbersNear(page) + link(Math.min(page + 1, LAST), 'Next'),
    'to the same page, with no numbers': (page) => link(page - 1, 'Previous') + link(Math.min(page + 1, LAST), 'Next'),
    'round to the first': (page) => `${link(1)} … ${numbersNear(page)} ${link((page % LAST) + 1, 'Next')}`,
  })) {
    it(`ends where Next leads ${name}`, async (t) => {
      const { agent, site } = await visit(t, paged(controls), { path: '/?page=8' });
      assert.equal((await agent.call('read_results')).results.hasNextPage, true);
      assert.equal((await agent.call('go_to_page', { page: 'next' })).results.hasNextPage, false);
      const requests = site.lines().length;
      assert.equal(failure(await agent.call('go_to_page', { page: 'next' })), 'refused not_found');
      assert.equal(site.lines().length, requests);
    });
  }
});
