// Real MCP clients.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { findBrowser } from '../../dist/lib/src/cli/find-browser.js';
import { until, WEBMCP_FLAG } from '../support/browser.mjs';
import { commandSuite, folderOf, siteOf } from '../support/cli.mjs';
import { connect } from '../support/mcp.mjs';
import { cards, LAMPS, searchForm, titles } from '../support/markup.mjs';
import { serveShop } from '../support/shop.mjs';
import { html, ROOT, smallShop, TAGS } from '../support/site.mjs';

async function devTools(t) {
  const client = new Client({ name: 'test', version: '1' });
  const flags = [
    '--categoryExperimentalWebmcp',
    `--chromeArg=${WEBMCP_FLAG}`,
    `--executablePath=${findBrowser()}`,
    '--headless',
    '--isolated',
    '--no-usage-statistics',
    '--no-performance-crux',
  ];
  if (process.getuid?.() === 0) flags.push('--chromeArg=--no-sandbox');
  const env = { ...process.env, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' };
  await client.connect(
    new StdioClientTransport({
      command: `${ROOT}node_modules/.bin/chrome-devtools-mcp`,
      args: flags,
      env,
      stderr: 'ignore',
    }),
  );
  t.after(() => client.close());
  return async (name, input) => (await client.callTool({ name, arguments: { pageId: 1, ...input } })).content[0].text;
}

commandSuite('chrome-devtools-mcp', () => {
  it('searches the example shop in one call', async (t) => {
    const { url } = await serveShop(t);
    const call = await devTools(t);
    await call('navigate_page', { url });
    await until(async () => (await call('list_webmcp_tools')).includes('go_to_page'));
    const answer = await call('execute_webmcp_tool', {
      toolName: 'search',
      input: JSON.stringify({ query: 'olive lantern' }),
    });
    assert.match(answer, /succeeded[^]*Olive Lantern/);
  });

  it('searches a page that loads on demand, and gets typed tools on the next', async (t) => {
    const { url } = await siteOf(t, smallShop());
    const call = await devTools(t);
    await call('navigate_page', { url });
    await until(async () => (await call('list_webmcp_tools')).includes('go_to_page'));
    const answer = await call('execute_webmcp_tool', { toolName: 'search', input: '{"query":"lamp"}' });
    assert.match(answer, new RegExp(`succeeded[^]*${LAMPS[0]}`));
    await until(async () => /^(?![^]*differ by page)[^]*open_result/.test(await call('list_webmcp_tools')));
  });
});

it('Playwright MCP lists the tools at its first look, on a slow network', async (t) => {
  const folder = folderOf(t, {
    'config.json': JSON.stringify({
      browser: { launchOptions: { executablePath: findBrowser(), args: [WEBMCP_FLAG], chromiumSandbox: false } },
    }),
  });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [`${ROOT}node_modules/@playwright/mcp/cli.js`, '--headless', '--isolated', '--config', 'config.json'],
    cwd: folder,
    env: process.env,
  });
  const { client } = await connect(t, [], { transport, isOlder: true });
  for (const [name, head] of Object.entries(TAGS)) {
    for (let look = 1; look <= 5; look++) {
      // A new origin has nothing cached, and a prefix tells its tools from the last one's.
      const prefix = `${name.split(' ')[1]}${look}`;
      const page = html(`${searchForm()}<main>${cards()}</main>`, {
        head: head.replace('>', ` data-prefix="${prefix}">`),
      });
      const { url } = await siteOf(t, { '/': page }, {}, 100);
      await client.callTool({ name: 'browser_navigate', arguments: { url } });
      const names = (await client.listTools()).tools.map((tool) => tool.name);
      for (const tool of ['search', 'read_page'])
        assert.ok(names.includes(`webmcp_${prefix}_${tool}`), `${name}: ${names}`);
    }
  }
});

commandSuite('wcc mcp', () => {
  it("uses a site's own script that loads on demand, with its settings", async (t) => {
    const { url } = await siteOf(t, smallShop('data-prefix="shop"'));
    const { call, run } = await connect(t, [url]);
    await call('open_page', { url });
    assert.deepEqual(titles(await run('shop_search', { query: 'lamp' })), LAMPS);
    assert.deepEqual(titles(await run('shop_read_results')), LAMPS);
  });
});
