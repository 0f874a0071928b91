// MCP-B's relay needs a newer Node than this project does, so it is installed here and is no dependency.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { it } from 'node:test';
import { execFileSync } from 'node:child_process';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { until } from '../support/browser.mjs';
import { folderOf, siteOf } from '../support/cli.mjs';
import { connect } from '../support/mcp.mjs';
import { LAMPS, titles } from '../support/markup.mjs';
import { open } from '../support/scene.mjs';
import { listen, smallShop, ROOT } from '../support/site.mjs';

const [BRIDGE] = /<script>\n {2}const bridge[^]*?embed\.js"><\/script>/.exec(
  readFileSync(`${ROOT}docs-site/mcp.md`, 'utf8'),
);

const CONNECTING_MS = 60_000;

it("MCP-B's relay, with the manual's bridge, searches a page that loads on demand", async (t) => {
  const folder = folderOf(t, { 'package.json': '{}' });
  execFileSync(
    'npm',
    ['install', '--ignore-scripts', '--no-audit', '--engine-strict=false', '@mcp-b/webmcp-local-relay@2.2.0'],
    { cwd: folder, stdio: 'pipe' },
  );
  const dist = join(folder, 'node_modules/@mcp-b/webmcp-local-relay/dist');
  const read = (file) => readFileSync(join(dist, 'browser', file), 'utf8');
  const served = (body, type) => ({ headers: { 'content-type': type }, body });
  // After a handshake of over 1.2 s the widget tries 32 other ports, and Chromium then slows all of its sockets past that limit.
  const widget = read('widget.html').replace('},1200)', '},15000)');
  assert.notEqual(widget, read('widget.html'));

  for (const native of [true, false]) {
    const free = await listen(createServer());
    await free.close();
    const { port } = new URL(free.url);
    const site = await siteOf(t, {
      ...smallShop('', BRIDGE.replace('embed.js"', `$& data-relay-port="${port}"`)),
      '/relay/embed.js': served(read('embed.js'), 'text/javascript'),
      '/relay/widget.html': served(widget, 'text/html'),
    });
    const args = [join(dist, 'cli.js'), '--port', port, '--widget-origin', site.url];
    const transport = new StdioClientTransport({
      command: process.execPath,
      args,
      env: { HOME: folder },
      stderr: 'ignore',
    });
    const { client, call } = await connect(t, [], { transport, isOlder: true });
    const { page } = await open(t, site.url, { native });
    await until(
      async () => (await client.listTools()).tools.some(({ name }) => name === 'search'),
      'the tools',
      CONNECTING_MS,
    );
    assert.deepEqual(titles(await call('search', { query: 'lamp' })), LAMPS);
    await page.waitForURL(/q=lamp/);
    assert.deepEqual(titles(await until(() => call('read_results'), 'the next page', CONNECTING_MS)), LAMPS);
    await client.close();
  }
});
