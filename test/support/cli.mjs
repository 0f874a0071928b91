import { execFile, fork } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, describe } from 'node:test';
import { lightBrowser } from './browser.mjs';
import { ROOT, serve } from './site.mjs';

export const CLI = `${ROOT}dist/lib/src/entries/cli.js`;

/** Each of these tests starts a browser of its own. */
export const commandSuite = (name, body) => describe(name, { concurrency: 2 }, body);

const ENV = { ...process.env, XDG_CACHE_HOME: tmpdir() };
const idleWorkers = [];
after(() => idleWorkers.forEach((worker) => worker.disconnect()));

async function inWorker(args) {
  const worker =
    idleWorkers.pop() ??
    fork(`${ROOT}test/support/cli-worker.mjs`, { env: { ...ENV, CHROME_PATH: lightBrowser() }, stdio: 'ignore' });
  const result = await new Promise((resolve, reject) => {
    worker.removeAllListeners('exit').once('exit', (status) => reject(new Error(`wcc ${args[0]} crashed: ${status}`)));
    worker.once('message', resolve).send(args);
  });
  idleWorkers.push(worker);
  return result;
}

function inOwnProcess(args, { input = '', env } = {}) {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [CLI, ...args],
      { env: { ...ENV, ...env }, maxBuffer: 1e8 },
      (_, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}

/** Runs the command line. `json` is its standard output, parsed. A crawl shares a process, unless it has `options`. */
export async function wcc(args, options) {
  const isShared = !options && /^(audit|manifest|verify)$/.test(args[0]);
  const result = await (isShared ? inWorker(args) : inOwnProcess(args, options));
  return { ...result, json: /^{/.test(result.stdout) ? JSON.parse(result.stdout) : undefined };
}

/** A folder with these files in it, for the length of the test. */
export function folderOf(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'wcc-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export async function siteOf(t, ...settings) {
  const site = await serve(...settings);
  t.after(site.close);
  return site;
}
