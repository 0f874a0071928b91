// What a CI job runs, on each application: an audit as a baseline, a manifest and verify. Then one form is added.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { it } from 'node:test';
import { launch } from '../support/browser.mjs';
import { folderOf, wcc } from '../support/cli.mjs';
import { listen } from '../support/site.mjs';
import { signIn, startApp } from './support/apps.mjs';

const STARTS = {
  django: '/admin/shop/',
  sphinx: '/library/',
  datatables: '/',
  mkdocs: '/',
  wordpress: '/',
  instantsearch: '/',
  starlight: '/',
  verdaccio: '/',
};
/** A chapter's "Next" is taken for a pager here, and leads to no results. `verify` is right to say so. */
const FAILING = { starlight: ['go_to_page /reference/*'] };
const FORM =
  '<form method="post" action="/feedback"><textarea name="opinion" aria-label="Opinion"></textarea><button>Send feedback</button></form>';

/** Stands before an application, so that a form can be added to its first page whatever draws it. */
async function proxyFor(t, app, start) {
  const proxy = { adds: '' };
  const server = createServer((incoming, response) => {
    const headers = { ...incoming.headers, host: new URL(app.url).host, 'accept-encoding': 'identity' };
    const forwarded = request(app.url + incoming.url, { method: incoming.method, headers }, async (reply) => {
      const kept = { ...reply.headers, 'content-length': undefined, 'transfer-encoding': undefined };
      const body = await buffer(reply);
      const own = (text) => text.replaceAll(app.url, proxy.url);
      const isText = /html|xml|json|javascript/.test(kept['content-type'] ?? '');
      const text =
        isText && own(String(body)).replace(/<\/body>|$/, (end) => (incoming.url === start ? proxy.adds : '') + end);
      response.writeHead(reply.statusCode, JSON.parse(own(JSON.stringify(kept)))).end(text || body);
    });
    incoming.pipe(forwarded.on('error', () => response.destroy()));
  });
  Object.assign(proxy, await listen(server));
  t.after(proxy.close);
  return proxy;
}

for (const [name, start] of Object.entries(STARTS))
  it(`${name}: passes its gates, is the same twice, and shows one added form as that`, async (t) => {
    const app = await startApp(name);
    t.after(app.stop);
    const proxy = await proxyFor(t, app, start);
    const [baseline, manifest, state] = ['audit.json', 'webmcp.json', 'state.json'].map((file) =>
      join(folderOf(t), file),
    );
    const session = name === 'django' ? ['--storage-state', state] : [];
    if (name === 'django') {
      const browser = await launch();
      const context = await browser.newContext();
      await signIn(context, app);
      await context.storageState({ path: state });
      await browser.close();
    }
    const run = (command, ...flags) => wcc([command, proxy.url + start, ...flags]);

    const first = await run('audit', '--json', ...session);
    t.diagnostic(JSON.stringify(first.json?.coverage ?? first.stderr));
    assert.deepEqual([first.status, first.json.coverage.isComplete], [0, true], first.stderr);
    writeFileSync(baseline, first.stdout);
    const changes = async () => (await run('audit', '--json', '--baseline', baseline, ...session)).json.changes;
    assert.deepEqual(await changes(), []);

    const written = await run('manifest', '--out', manifest);
    assert.equal(written.status, 0, written.stderr);
    const { results } = (await run('verify', '--json', ...session)).json;
    t.diagnostic(`${results.filter(({ status }) => status === 'passed').length} of ${results.length} checks passed`);

    proxy.adds = FORM;
    assert.deepEqual(await changes(), [
      { kind: 'form_added', detail: `the form "Send feedback", which is withheld, on ${first.json.routes[0].route}` },
    ]);
    assert.deepEqual(
      results.filter(({ status }) => status === 'failed').map(({ subject, route }) => `${subject} ${route}`),
      FAILING[name] ?? [],
      JSON.stringify(results),
    );
  });
