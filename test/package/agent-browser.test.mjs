// agent-browser is large, and its package asks for a newer Node than this project does, so it is installed here.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { it } from 'node:test';
import { promisify } from 'node:util';
import { findBrowser } from '../../dist/lib/src/cli/find-browser.js';
import { until } from '../support/browser.mjs';
import { folderOf, siteOf } from '../support/cli.mjs';
import { cards, searchForm } from '../support/markup.mjs';
import { html, TAGS } from '../support/site.mjs';

const run = promisify(execFile);

it('agent-browser lists the tools at its first look, on a slow network', async (t) => {
  const cwd = folderOf(t, { 'package.json': '{}' });
  await run('npm', ['install', '--ignore-scripts', '--no-audit', '--engine-strict=false', 'agent-browser@0.41.2'], {
    cwd,
  });
  const program = `${cwd}/node_modules/agent-browser/bin/agent-browser-${process.platform}-${process.arch}`;
  chmodSync(program, 0o755);
  const env = {
    ...process.env,
    HOME: cwd,
    AGENT_BROWSER_EXECUTABLE_PATH: findBrowser(),
    AGENT_BROWSER_ARGS: '--no-sandbox',
  };
  const agentBrowser = async (...args) => (await run(program, args, { cwd, env })).stdout;
  let stalls = 0;
  try {
    // On a busy machine its first page sometimes never loads, so that one is a page without our script.
    const plain = await siteOf(t, { '/': html('<p>Hello</p>', { head: '' }) });
    await until(() => agentBrowser('open', plain.url), 'agent-browser to open a page', 90_000);
    for (const [name, head] of Object.entries(TAGS)) {
      for (let look = 1; look <= 5; look++) {
        // A new origin has nothing cached, and a prefix tells its tools from the last one's.
        const prefix = `${name.split(' ')[1]}${look}${stalls}`;
        const page = html(`${searchForm()}<main>${cards()}</main>`, {
          head: head.replace('>', ` data-prefix="${prefix}">`),
        });
        const { url } = await siteOf(t, { '/': page }, {}, 100);
        // It names the page's tools as it opens it.
        const said = await agentBrowser('open', url, '--json').catch((error) => {
          // That stall can also hit a later page. One such page is replaced by a new one, and a second fails the test.
          if (!/waiting for load state/.test(error.stdout) || stalls++ > 0) throw error;
        });
        if (said === undefined) {
          t.diagnostic(`${name}: a page never loaded`);
          look--;
          continue;
        }
        for (const tool of ['search', 'read_page']) assert.ok(said.includes(`${prefix}_${tool}`), `${name}: ${said}`);
      }
    }
  } finally {
    await agentBrowser('close');
  }
});
