import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { ROOT, serve } from './site.mjs';

export const CLI = `${ROOT}dist/lib/src/entries/cli.js`;

/** Each of these tests starts a browser of its own. */
export const commandSuite = (name, body) => describe(name, { concurrency: 2 }, body);

/** Runs the command line. `json` is its standard output, parsed. */
export function wcc(args, { input = '', env } = {}) {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [CLI, ...args],
      { env: { ...process.env, XDG_CACHE_HOME: tmpdir(), ...env }, maxBuffer: 1e8 },
      (_, stdout, stderr) =>
        resolve({ status: child.exitCode, stdout, stderr, json: /^{/.test(stdout) ? JSON.parse(stdout) : undefined }),
    );
    child.stdin.end(input);
  });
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

export async function siteOf(t, routes, headers) {
  const site = await serve(routes, headers);
  t.after(site.close);
  return site;
}

/** The SDK's client, connected to `wcc mcp`. With `consent`, it can ask the person, who answers with that function. */
export async function connect(t, args, { consent, transport } = {}) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: consent ? { elicitation: {} } : {} });
  const questions = [];
  if (consent) {
    client.setRequestHandler(
      ElicitRequestSchema,
      ({ params }) => (
        questions.push(params.message),
        { action: 'accept', content: consent === 'blindly' ? {} : { allow: consent() } }
      ),
    );
  }
  transport ??= new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...args], env: process.env });
  await client.connect(transport);
  t.after(() => client.close());
  const call = async (name, input = {}) =>
    JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);
  return {
    client,
    transport,
    questions,
    call,
    run: (name, input, site) => call('run_capability', { name, input, site }),
  };
}
