import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { it } from 'node:test';
import { WebSocketServer } from 'ws';
import { commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { cards, matching, searchForm } from '../support/markup.mjs';
import { serveShop } from '../support/shop.mjs';
import { html, listen, resultsPage, ROOT } from '../support/site.mjs';

commandSuite('wcc verify', () => {
  it('ends its process by itself, as audit and manifest do', async () => {
    for (const command of ['verify', 'audit', 'manifest'])
      assert.equal((await wcc([command, `${ROOT}test/released/site`], { input: '' })).status, 0, command);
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
    assert.deepEqual([json.results[0].status, heard], ['passed', ['Amber']]);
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
    const pager =
      '<nav class="pagination"><b>1</b> <a href="/?page=2">2</a> <a href="/?page=2" rel="next">Next</a></nav>';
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
