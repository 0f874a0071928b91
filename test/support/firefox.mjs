import { execSync } from 'node:child_process';

/** Stock Firefox works with Puppeteer, but not with Playwright. */
export function firefoxOptions() {
  const executablePath =
    process.env.FIREFOX_PATH ?? execSync('command -v firefox-esr || command -v firefox').toString().trim();
  return { browser: 'firefox', executablePath, headless: true };
}
