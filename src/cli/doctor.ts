import { createServer } from 'node:http';
import { browserVersion, closeBrowser, openBrowser, sandboxNote } from './browser.js';
import { findBrowser } from './find-browser.js';
import { listenOnLoopback } from './target.js';
import { print, printJson, table } from './terminal.js';

interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

function checkNode(): Check {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const ok = major > 20 || (major === 20 && minor >= 19);
  return { name: 'Node', ok, detail: ok ? process.version : `${process.version} is too old. Install 20.19 or later.` };
}

async function checkBrowser(): Promise<Check[]> {
  const context = await openBrowser();
  const server = createServer((_, response) => response.writeHead(200, { 'Content-Type': 'text/html' }).end());
  try {
    const page = await context.newPage();
    await page.goto((await listenOnLoopback(server)).href);
    const ok = await page.evaluate(() => 'modelContext' in document);
    const detail = ok
      ? 'Available with --enable-features=WebMCP'
      : 'Missing. Install a newer Chrome: verify needs it, though the other commands work.';
    return [
      {
        name: 'Browser',
        ok: true,
        detail: `${browserVersion(context)} at ${findBrowser()}. ${sandboxNote() ?? 'It runs in its sandbox.'}`,
      },
      { name: 'Native WebMCP', ok, detail },
    ];
  } finally {
    await closeBrowser(context);
    server.close();
  }
}

export async function run({ json }: { json?: boolean }): Promise<number> {
  const checks = [checkNode(), ...(await checkBrowser())];
  if (json) printJson({ checks });
  else print(...table(checks.map(({ ok, name, detail }) => [ok ? 'ok' : 'FAIL', name, detail])));
  return Number(checks.some(({ ok }) => !ok));
}
