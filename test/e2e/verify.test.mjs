import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { it } from 'node:test';
import { WebSocketServer } from 'ws';
import { commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { cards, LAMPS, matching, NAMES, searchForm } from '../support/markup.mjs';
import { serveShop } from '../support/shop.mjs';
import { html, listen, resultsPage, ROOT } from '../support/site.mjs';

commandSuite('wcc verify', () => {
  it('ends its process by itself, as audit and manifest do', async () => {
    // That site is static, so its search finds everything, and fails.
    for (const [command, status] of Object.entries({ verify: 1, audit: 0, manifest: 0 }))
      assert.equal(
        (await wcc([command, `${ROOT}test/released/site`, '--max-pages', '1'], { input: '' })).status,
        status,
        command,
      );
  });

  it('passes every tool of the example shop and its published manifest, and writes nothing', async (t) => {
    const { url, basket } = await serveShop(t);
    const { status, json } = await wcc(['verify', url, '--json']);
    assert.deepEqual(
      json.results.filter((result) => result.status !== 'passed'),
      [],
    );
    assert.deepEqual([status, new Set(json.results.map(({ subject }) => subject)).size, basket], [0, 11, []]);
  });

  it('lets a search use its socket, which the crawl has kept closed', async (t) => {
    const server = createServer();
    const sockets = await listen(server);
    const heard = [];
    new WebSocketServer({ server }).on('connection', (socket) =>
      socket.on('message', (query) => (heard.push(String(query)), socket.send(cards(matching(String(query)))))),
    );
    const site = await siteOf(t, {
      '/': html(
        `${searchForm('')}<main>${cards()}</main><script>
          const socket = new WebSocket('${sockets.url.replace('http', 'ws')}');
          socket.onmessage = ({ data }) => (document.querySelector('main').innerHTML = data);
          document.forms[0].onsubmit = ({ target }) => (socket.send(target.q.value), false);
        </script>`,
        { settings: 'data-tools="search"' },
      ),
    });
    t.after(sockets.close);
    const { json } = await wcc(['verify', site.url, '--max-pages', '1', '--json']);
    assert.deepEqual([json.results[0].status, heard], ['passed', ['Amber', 'qzxjvkwpf']]);
  });

  it('fails a broken tool and a badly served manifest, and resumes with only those', async (t) => {
    const settings = 'data-tools="search read_results"';
    const routes = {
      '/': html(
        `${searchForm('onsubmit="return false"')}<main>${cards(['Amber Lamp', 'Ivory Teapot']).replaceAll('href', 'title')}</main>`,
        { settings },
      ),
      '/.well-known/webmcp': { headers: { 'content-type': 'application/octet-stream' }, body: '{ "tools": [] }' },
    };
    const site = await siteOf(t, routes);
    const args = ['verify', site.url, '--max-pages', '1', '--resume', join(folderOf(t), 'run.json')];
    const { status, stdout } = await wcc(args);
    assert.equal(status, 1);
    assert.match(stdout, /FAILED +search .*effect_not_observed/);
    assert.match(
      stdout,
      /FAILED +\/.well-known\/webmcp .*Content-Type is application\/octet-stream.*Allow-Origin.*search is new/,
    );

    Object.assign(routes, {
      '/': routes['/'].replace('onsubmit="return false"', 'action="/search"'),
      '/search': resultsPage,
    });
    const { results } = (await wcc([...args, '--json'])).json;
    assert.deepEqual(
      results.slice(0, 2).map((result) => [result.subject, result.status, result.resumed]),
      [
        ['search', 'passed', undefined],
        ['read_results', 'passed', true],
      ],
    );
    assert.match(
      `${results[0].productVersion} ${results[0].browserVersion} ${results[0].contract}`,
      /^[\d.]+ [\d.]+ \w+$/,
    );
  });
});

commandSuite('wcc verify with a reader that is broken on purpose', () => {
  /** Has each of our tools answer as `breaks` says. */
  const broken = (breaks) => `<script>
    const register = document.modelContext.registerTool.bind(document.modelContext);
    document.modelContext.registerTool = (tool, options) =>
      register({ ...tool, execute: async (...call) => (${breaks})(await tool.execute(...call), tool.name) }, options);</script>`;

  it('fails merged hits, an empty page of results, and text that is not there', async (t) => {
    const head = broken((answer, name) => {
      const { results, text } = answer;
      if (text) return { ...answer, text: 'Quite another story altogether' };
      if (!results) return answer;
      const merged = { ...results.items[0], text: results.items.map(({ title }) => title).join(' ') };
      return { ...answer, results: name === 'search' ? { onPage: 1, items: [merged] } : { onPage: 0, items: [] } };
    });
    const pager = '<nav class="pagination"><a href="/?page=2" rel="next">Next</a></nav>';
    const page = ({ query }) =>
      html(
        `${head}${searchForm('action="/"')}<main>${cards(
          matching(query.get('q'))
            .slice(query.has('page') ? 6 : 0)
            .slice(0, 6),
        )}${pager}</main>`,
        { settings: 'data-tools="search go_to_page read_page"' },
      );
    const { json } = await wcc(['verify', (await siteOf(t, { '/': page })).url, '--max-pages', '1', '--json']);
    assert.deepEqual(
      json.results.slice(0, 3).map(({ status, detail }) => `${status}: ${detail}`),
      [
        'failed: It counts 1 result, but the page lists 3',
        'failed: The next page gave no results',
        'failed: The page does not show "Quite another story altogether"',
      ],
    );
  });
});

commandSuite('wcc verify on a page with one kind of false answer', () => {
  const lying = (lie) => `<script>
    const register = document.modelContext.registerTool.bind(document.modelContext);
    const withItems = (answer, change) => {
      const items = change(answer.results.items).map((item, index) => ({ ...item, position: index + 1 }));
      return { ...answer, results: { ...answer.results, onPage: items.length, items } };
    };
    document.modelContext.registerTool = (tool, options) =>
      register({ ...tool, execute: async (input, ...rest) => {
        const answer = await tool.execute(input, ...rest);
        return answer.results ? (${lie})(answer, input) : answer;
      } }, options);</script>`;
  const listing = (query, more = '') =>
    `${searchForm('action="/"')}<main>${cards(matching(query.get('q')).slice(0, 6))}${more}</main>`;
  const plain = (more) => () => `<main>${cards(LAMPS, () => more)}</main>`;
  const paged = (rowsOn, nextOf) => (query) => {
    const number = Number(query.get('at') ?? 1);
    return `<main>${cards(NAMES.slice(rowsOn(number) * 4 - 4, rowsOn(number) * 4))}<nav class="pagination"><a rel="next" href="/?at=${nextOf(number)}">Next page</a></nav></main>`;
  };
  const rows = (count, attributes = '') =>
    `<style>td { padding: 40px }</style><main><table ${attributes}><tr><th>Name<th>Price${Array.from({ length: count }, (_, id) => `<tr><td>Lamp ${id}<td>€5`).join('')}</table></main>`;
  const WHOLE = '({ partial, ...answer }) => answer';

  /** The tool, the page, what the detail must say, and how our answer is made to lie, where the page alone cannot mislead us. */
  const KINDS = {
    'a filter that waits for a button': [
      'filter',
      () =>
        `<aside aria-label="Filters"><label>Kind <select onchange="out.innerHTML += ''"><option>Any<option>Lamp</select></label></aside><main id="out">${cards()}</main>`,
      /effect_not_observed/,
    ],
    'a dead search box': [
      'search',
      () => `<input type="search" aria-label="Search"><main>${cards()}</main>`,
      /effect_not_observed/,
    ],
    'a search that throws': [
      'search',
      () =>
        `<input type="search" aria-label="Search" oninput="document.querySelector('li').remove(); broken()"><main>${cards()}</main>`,
      /threw an error: broken is not defined/,
    ],
    'a search for another word': [
      'search',
      (query) => listing(new URLSearchParams(query.has('q') ? 'q=olive' : ''), `<p>${NAMES}</p>`),
      /No result for "Amber" has that word/,
    ],
    'a side list in place of no hits': [
      'search',
      (query) => listing(query, '<p><a href="/tag/glass">glass</a></p>'),
      /nonsense found "glass"/,
      `(answer) => withItems(answer, (items) => (items.length ? items : [{ title: 'glass' }]))`,
    ],
    'a page number that is ignored': [
      'go_to_page',
      paged(
        () => 1,
        (number) => number + 1,
      ),
      /effect_not_observed/,
    ],
    'a pager that goes round': [
      'go_to_page',
      paged(
        (number) => number,
        (number) => (number % 3) + 1,
      ),
      /shown before/,
    ],
    'a list that is taken for empty': [
      'read_results',
      plain(''),
      /gives no results/,
      '(answer) => withItems(answer, () => [])',
    ],
    'a row that is left out': [
      'read_results',
      plain(''),
      /also lists "Olive Lamp"/,
      '(answer) => withItems(answer, (items) => items.slice(0, 3))',
    ],
    'a heading that is counted': [
      'read_results',
      () => `<main><h2>Our lamps</h2>${cards(LAMPS)}</main>`,
      /"Our lamps" is not like/,
      `(answer) => withItems(answer, (items) => [{ title: 'Our lamps' }, ...items])`,
    ],
    'a part of the stated rows': [
      'read_results',
      () => rows(12, 'role="grid" aria-rowcount="64"'),
      /12 of 64 rows/,
      WHOLE,
    ],
    'a table that loads on scroll': [
      'read_results',
      () =>
        `${rows(13)}<script>onscroll = () => document.querySelector('tbody').insertAdjacentHTML('beforeend', '<tr><td>More<td>€6')</script>`,
      /scrolling loads more/,
    ],
    'an address that leads to another list': [
      'search',
      (query) => listing(query),
      /does not lead to these results/,
      `(answer) => ({ ...answer, url: '/?q=olive' })`,
    ],
    'a wrong price': [
      'read_results',
      plain('<p>₹85 Lakh</p>'),
      /given the price 85/,
      '(answer) => withItems(answer, (items) => items.map((item) => ({ ...item, price: 85 })))',
    ],
    'a wrong availability': [
      'read_results',
      plain('<p>In stock: false</p>'),
      /given as in stock/,
      `(answer) => withItems(answer, (items) => items.map((item) => ({ ...item, availability: 'in_stock' })))`,
    ],
  };
  for (const [kind, [tool, render, detail, lie]] of Object.entries(KINDS))
    it(`fails ${kind}`, async (t) => {
      const settings = `data-tools="${[...new Set([tool, 'read_results'])].join(' ')}"`;
      const site = await siteOf(t, { '/': ({ query }) => html((lie ? lying(lie) : '') + render(query), { settings }) });
      const { status, json } = await wcc(['verify', site.url, '--max-pages', '1', '--json']);
      assert.match(json.results.find(({ subject }) => subject === tool).detail, detail);
      assert.equal(status, 1);
    });
});
