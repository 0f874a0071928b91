import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { lightBrowser } from './browser.mjs';
import { CLI } from './cli.mjs';

/**
 * The SDK's client, connected to `wcc mcp` by the protocol of 2026-07-28, or with `isOlder` that of version 1 of the SDK.
 * With `consent`, it can ask the person, who answers with that function.
 */
export async function connect(t, args, { consent, transport, isOlder = false } = {}) {
  const [identity, capabilities] = [{ name: 'test', version: '1' }, consent ? { elicitation: {} } : {}];
  const client = isOlder
    ? new OlderClient(identity, { capabilities })
    : new Client(identity, { capabilities, versionNegotiation: { mode: { pin: '2026-07-28' } } });
  const questions = [];
  if (consent) {
    client.setRequestHandler(
      isOlder ? ElicitRequestSchema : 'elicitation/create',
      ({ params }) => (
        questions.push(params.message),
        { action: 'accept', content: consent === 'blindly' ? {} : { allow: consent() } }
      ),
    );
  }
  const env = { ...process.env, ...(!args.includes('--profile') && { CHROME_PATH: lightBrowser() }) };
  transport ??= new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...args], env });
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
