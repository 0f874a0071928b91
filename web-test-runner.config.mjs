import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import { playwrightLauncher } from '@web/test-runner-playwright';
import { firefoxOptions } from './test/support/firefox.mjs';

/** The reporter merges launchers that have the same name. */
const named = (name, launcher) => Object.assign(launcher, { name });

/** These need the build. Firefox does not. */
async function chromiums() {
  const { findBrowser } = await import('./dist/lib/src/cli/find-browser.js');
  const { lightBrowser, WEBMCP_FLAG } = await import('./test/support/browser.mjs');
  const chromium = (name, executablePath, args) =>
    named(name, playwrightLauncher({ product: 'chromium', launchOptions: { executablePath, args } }));
  return [
    chromium('Chromium, native', findBrowser(), [WEBMCP_FLAG]),
    chromium('Chromium, polyfill', lightBrowser(), []),
  ];
}

const browsers = process.env.FIREFOX
  ? [named('Firefox', chromeLauncher({ launchOptions: firefoxOptions(), concurrency: 1 }))]
  : await chromiums();

export default {
  files: ['{src,components}/**/*.test.ts'],
  browsers,
  concurrency: 2,
  concurrentBrowsers: 2,
  nodeResolve: { exportConditions: ['browser', 'production'] },
  plugins: [esbuildPlugin({ ts: true, target: 'es2022' })],
  browserLogs: false,
  testsStartTimeout: 60_000,
  testsFinishTimeout: 240_000,
  testFramework: { config: { timeout: 30_000 } },
};
