// Runs the end-to-end tests. `QUICK=1` leaves out the slow files that are about owners' tools, and none that is about safety on a page.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const SLOW = ['correcting', 'coverage', 'report', 'storybook', 'verify'];

const files = readdirSync('test/e2e')
  .filter((file) => file.endsWith('.test.mjs') && !(process.env.QUICK && SLOW.includes(file.split('.')[0])))
  .map((file) => `test/e2e/${file}`);
const { status } = spawnSync(process.execPath, ['--test', '--test-concurrency=2', '--test-reporter=spec', ...files], {
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
