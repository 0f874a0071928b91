// Stops `npm test` early, with instructions, on a machine that has no browser to test in.
import { findBrowser } from '../dist/lib/src/cli/find-browser.js';

try {
  console.log(`Testing in ${findBrowser()}`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
