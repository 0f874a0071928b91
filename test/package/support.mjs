import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { until } from '../support/browser.mjs';
import { listen, ROOT } from '../support/site.mjs';

const workspace = mkdtempSync(join(tmpdir(), 'wcc-package-'));
after(() => rmSync(workspace, { recursive: true, force: true }));

export const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

export const read = (...path) => readFileSync(join(...path), 'utf8');

export const TARBALL = join(
  workspace,
  run(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', workspace).trim().split('\n').at(-1),
);

/** A copy of an example, outside the checkout, with the packed package installed in it. */
export function installed(example, ...packages) {
  const folder = mkdtempSync(join(workspace, example));
  cpSync(join(ROOT, 'examples', example), folder, {
    recursive: true,
    filter: (path) => !path.endsWith('node_modules'),
  });
  run(folder, 'npm', 'pkg', 'delete', 'dependencies.wcc-capabilities');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', ...(packages.length > 0 ? packages : [TARBALL]));
  return folder;
}

/** Runs `npm start` there, and resolves to its address. */
export async function started(t, cwd) {
  const { url, close } = await listen(createServer());
  await close();
  const { port } = new URL(url);
  const child = spawn('npm', ['start', '--', '--port', port], {
    cwd,
    stdio: 'ignore',
    detached: true,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
  });
  // A server that may tidy up first writes into the folder while that is being removed.
  t.after(() => {
    process.kill(-child.pid, 'SIGKILL');
    return once(child, 'exit');
  });
  await until(() => fetch(`http://localhost:${port}`), 'the example to start', 120_000);
  return `http://localhost:${port}`;
}
