#!/usr/bin/env node
import { causeOf } from '../cli/cause.js';
import { main } from '../cli/program.js';
import { note } from '../cli/terminal.js';

function giveUp(why: string): never {
  note(`wcc: ${why}`);
  process.exit(2);
}

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on(
  'error',
  (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || giveUp(`Cannot write the output: ${causeOf(error)}.`),
);
// A signal is how a server is ended. Any other command would go on without its browser, and take what it has for the whole.
if (process.argv[2] !== 'mcp')
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => giveUp(`Stopped by ${signal}, before the work was done.`));

process.exitCode = await main(process.argv);
