import { existsSync } from 'node:fs';
import { Launcher } from 'chrome-launcher';
import { chromium } from 'playwright-core';
import { Failure } from './failure.js';

/** The path of a Chrome or Chromium: the one in `CHROME_PATH`, the system's, or Playwright's. */
export function findBrowser(): string {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !existsSync(chosen)) throw new Failure(`CHROME_PATH is ${chosen}, but there is no such file.`);
  const found = chosen || [...installedBrowsers(), chromium.executablePath()].find(existsSync);
  if (found) return found;
  throw new Failure(
    'No Chrome or Chromium was found. Install one (`sudo apt install chromium`, `brew install --cask google-chrome` ' +
      'or `npx playwright-core install chromium`), or set CHROME_PATH.',
  );
}

function installedBrowsers(): string[] {
  try {
    return Launcher.getInstallations();
  } catch {
    return [];
  }
}
