// Real MCP clients, on pages that load at once and on demand.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { findBrowser } from '../../dist/lib/src/cli/find-browser.js';
import { until, WEBMCP_FLAG } from '../support/browser.mjs';
import { commandSuite, connect, siteOf } from '../support/cli.mjs';
import { LAMPS, titles } from '../support/markup.mjs';
import { serveShop } from '../support/shop.mjs';
import { onDemandShop, ROOT } from '../support/site.mjs';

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
    const { url } = await siteOf(t, onDemandShop());
    const call = await devTools(t);
    await call('navigate_page', { url });
    await until(async () => (await call('list_webmcp_tools')).includes('go_to_page'));
    const answer = await call('execute_webmcp_tool', { toolName: 'search', input: '{"query":"lamp"}' });
    assert.match(answer, new RegExp(`succeeded[^]*${LAMPS[0]}`));
    await until(async () => /^(?![^]*go_to_page)[^]*open_result/.test(await call('list_webmcp_tools')));
  });
});

commandSuite('wcc mcp', () => {
  it("uses a site's own script that loads on demand, with its settings", async (t) => {
    const { url } = await siteOf(t, onDemandShop('data-prefix="shop"'));
    const { call, run } = await connect(t, [url]);
    await call('open_page', { url });
    assert.deepEqual(titles(await run('shop_search', { query: 'lamp' })), LAMPS);
    assert.deepEqual(titles(await run('shop_read_results')), LAMPS);
  });
});
