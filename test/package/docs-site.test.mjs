import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createServer } from 'node:http';
import { it } from 'node:test';
import sirv from 'sirv';
import { open } from '../support/scene.mjs';
import { listen, ROOT } from '../support/site.mjs';

it('the docs site carries the script and a manifest, and is searched through the search tool', async (t) => {
  execFileSync('npm', ['run', 'docs:build'], { cwd: ROOT, stdio: 'pipe' });
  const server = await listen(createServer(sirv(`${ROOT}docs-site/.vitepress/dist`)));
  t.after(server.close);
  const { tools } = await (await fetch(`${server.url}/.well-known/webmcp`)).json();
  assert.ok(tools.some(({ name }) => name === 'search'));
  const { agent, page } = await open(t, server.url);
  for (const query of ['CSP', 'troubleshooting'])
    assert.match((await agent.call('search', { query })).results.items[0].url, /troubleshooting\.html/);
  const { results } = await agent.call('search', { query: 'Netlify' });
  assert.match(results.items[0].url, /manifest\.html#static-hosts/);
  assert.match((await agent.call('open_result', { position: 1 })).text, /^### Static hosts/);
  assert.match(page.url(), /manifest/);
});
