// A command that cannot finish says so by its status, and leaves the owner's file as it was.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { until } from '../support/browser.mjs';
import { CLI, commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { searchForm } from '../support/markup.mjs';
import { html, ROOT, scriptTag } from '../support/site.mjs';

const OLD = '{"tools":[]}';
const shell = async (line, ...args) =>
  (await once(spawn('bash', ['-c', line, ...args], { stdio: 'ignore' }), 'exit'))[0];

commandSuite('a command that cannot finish', () => {
  it('keeps the old file where the disk takes only a part of the new one', async (t) => {
    const folder = folderOf(t, { 'webmcp.json': OLD });
    const saving = `import { save } from '${ROOT}dist/lib/src/cli/files.js';
      await save('${folder}/webmcp.json', 'x'.repeat(20_000)).catch(() => process.exit(2))`;
    // A limit on the size of files cuts a write short, as a full disk does.
    assert.equal(await shell('ulimit -f 4; "$0" --input-type=module -e "$1"', process.execPath, saving), 2);
    assert.deepEqual([readdirSync(folder), readFileSync(`${folder}/webmcp.json`, 'utf8')], [['webmcp.json'], OLD]);
  });

  it('exits with 2 where its output cannot be written', { skip: process.platform !== 'linux' }, async () => {
    assert.equal(
      await shell('"$0" "$1" manifest "$2" > /dev/full', process.execPath, CLI, `${ROOT}test/released/site`),
      2,
    );
  });

  it('exits with 2 on SIGTERM late in a crawl, and keeps the old file', async (t) => {
    const site = await siteOf(t, { '/': html(`${searchForm('')}<a href="/last">Last</a>`), '/last': () => undefined });
    const file = `${folderOf(t, { 'webmcp.json': OLD })}/webmcp.json`;
    const child = spawn(process.execPath, [CLI, 'manifest', site.url, '--out', file], { stdio: 'ignore' });
    await until(() => site.lines().includes('GET /last'));
    child.kill('SIGTERM');
    assert.deepEqual([(await once(child, 'exit'))[0], readFileSync(file, 'utf8')], [2, OLD]);
  });
});

it('the audit says when a script runs before the tag, and what to do', async (t) => {
  const findingWith = async (head) => {
    const site = await siteOf(t, { '/': html(searchForm(''), { head }), '/app.js': '' });
    const { json } = await wcc(['audit', site.url, '--json', '--max-pages', '1']);
    return json.findings.find(({ id }) => id === 'script-runs-first');
  };
  const app = '<script src="/app.js"></script>';
  const { status, evidence, fixPrompt } = await findingWith(scriptTag() + app);
  assert.deepEqual(
    [status, /app\.js runs first/.test(evidence[0]), /top of the head.*defer/.test(fixPrompt)],
    ['fail', true, true],
  );
  assert.equal((await findingWith(`<script src="/wcc/wcc.js"></script>${app}`)).status, 'pass');
});
