// Runs what `npm test` checks after the build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { findBrowser } from '../dist/lib/src/cli/find-browser.js';

function browserSettings() {
  try {
    const browser = findBrowser();
    return process.platform === 'linux'
      ? { CHROME_PATH: resolve('test/support/chromium'), WRAPPED_CHROME: browser }
      : {};
  } catch ({ message }) {
    console.error(message);
    process.exit(1);
  }
}

const env = { ...process.env, ...browserSettings() };

async function passes(script) {
  const [status] = await once(spawn(`npm run ${script}`, { env, shell: true, stdio: 'inherit' }), 'exit');
  return status === 0;
}

// The browser tests mostly wait, which leaves a core for the linter. The end-to-end tests keep every core busy.
const outcomes = [...(await Promise.all([passes('lint'), passes('test:browser')])), await passes('test:e2e')];
process.exitCode = Number(outcomes.includes(false));
