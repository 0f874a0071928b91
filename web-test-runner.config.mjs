import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import { playwrightLauncher } from '@web/test-runner-playwright';
import { findBrowser } from './dist/lib/src/cli/find-browser.js';
import { firefoxOptions, WEBMCP_FLAG } from './test/support/browser.mjs';

/** The reporter merges launchers that have the same name. */
const named = (name, launcher) => Object.assign(launcher, { name });

const chromium = (name, args) =>
  named(name, playwrightLauncher({ product: 'chromium', launchOptions: { executablePath: findBrowser(), args } }));

const browsers = process.env.FIREFOX
  ? [named('Firefox', chromeLauncher({ launchOptions: firefoxOptions(), concurrency: 1 }))]
  : [chromium('Chromium, native', [WEBMCP_FLAG]), chromium('Chromium, polyfill', [])];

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
