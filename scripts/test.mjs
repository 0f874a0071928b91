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

const TAIL_CHARS = 6000;

/** Resolves to the end of a script's output, if it fails. */
async function failureOf(script) {
  const child = spawn(`npm run ${script}`, { env, shell: true });
  let tail = '';
  for (const name of ['stdout', 'stderr']) {
    child[name].pipe(process[name]);
    child[name].on('data', (text) => (tail = (tail + text).slice(-TAIL_CHARS * 20)));
  }
  const [status] = await once(child, 'close');
  // The browser tests' runner follows each failure with its progress, again and again.
  const telling = tail.replace(/^.*(test files \||Running tests).*$/gm, '').replace(/\n{3,}/g, '\n\n');
  return status === 0 ? [] : `\nnpm run ${script} failed. Its output ends:\n${telling.slice(-TAIL_CHARS)}`;
}

// The browser tests mostly wait, which leaves a core for the linter. The end-to-end tests keep every core busy.
const early = await Promise.all([failureOf('lint'), failureOf('test:browser')]);
// A log that keeps only its last lines must still show what failed.
const failures = [...early, await failureOf('test:e2e')].flat();
for (const failure of failures) console.error(failure);
process.exitCode = Number(failures.length > 0);
