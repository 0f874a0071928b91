// Runs one command after another, so that tests do not load the browser driver again for each.
import { main } from '../../dist/lib/src/cli/program.js';

process.on('message', async (args) => {
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) process[name].write = (text) => Boolean((output[name] += text));
  const status = await main([process.execPath, 'wcc', ...args]);
  process.send({ status, ...output });
});
process.on('disconnect', () => process.exit());
