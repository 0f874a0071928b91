// Usage: npm run bench [-- PART...]. Each part prints one table; docs-site/figures.md explains them.
import { cpus } from 'node:os';
import { launch } from '../test/support/browser.mjs';

const PARTS = [
  'size',
  'startup',
  'steady',
  'latency',
  'tasks',
  'tokens',
  'corpus',
  'reading',
  'widgets',
  'errands',
  'sitemap',
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (!chosen.every((part) => PARTS.includes(part))) {
  console.error(`The parts are: ${PARTS.join(', ')}.`);
  process.exit(2);
}

const browser = await launch();
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
for (const part of chosen) {
  const { measure } = await import(`./${part}.mjs`);
  console.log(`\n${part}`);
  console.table(await measure(browser));
}
await browser.close();
