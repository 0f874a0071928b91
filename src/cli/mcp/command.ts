import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { noteSandbox, type BrowserOptions } from '../browser.js';
import { requireWritable } from '../files.js';
import { note } from '../terminal.js';
import { Errand } from './errand.js';
import { serveHttp } from './http.js';
import { recorderFor } from './recording.js';
import { createMcpServer } from './server.js';
import { Sites } from './sites.js';

interface McpOptions extends BrowserOptions {
  http?: number;
  record?: string;
}

const whenSignalled = (): Promise<unknown> =>
  Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)));

export async function run(targets: string[], options: McpOptions): Promise<number> {
  await requireWritable(options.record);
  const sites = await Sites.start(targets, options);
  const names = sites.tabs.map(({ target }) => target.name);
  const errand = new Errand(sites, options.record === undefined ? undefined : recorderFor(options.record, names));
  try {
    if (options.http === undefined) {
      const server = serveStdio(() => createMcpServer(sites, errand));
      noteSandbox();
      await Promise.race([whenSignalled(), once(process.stdin, 'end')]);
      await server.close();
    } else {
      const token = process.env.WCC_MCP_TOKEN || randomBytes(24).toString('base64url');
      const server = await serveHttp(options.http, token, () => createMcpServer(sites, errand));
      note(`Listening on ${server.url.href}`);
      note(process.env.WCC_MCP_TOKEN ? 'The bearer token is in WCC_MCP_TOKEN.' : `Authorization: Bearer ${token}`);
      noteSandbox();
      await whenSignalled();
      server.close();
    }
  } finally {
    await sites.stop();
  }
  return 0;
}
