// Zips the WordPress plugin with the built scripts, and with the tools that its first manifest lists.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { siteFiles } from '../dist/lib/src/cli/package.js';
import { riskOf } from '../dist/lib/src/model/risk.js';
import { FIRST_LISTINGS } from '../dist/lib/src/tools/definitions.js';

const SOURCE = 'integrations/wordpress';
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

const sources = readdirSync(SOURCE, { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.(php|js|txt)$/.test(file));
const withVersion = (text) => text.replace(/^( \* Version: +|Stable tag: ).*/m, `$1${version}`);
const tools = FIRST_LISTINGS.map((tool) => ({
  ...tool,
  risk: riskOf(tool.annotations.readOnlyHint ? 'none' : 'local'),
}));

const files = [
  ...sources.map((file) => [file, withVersion(readFileSync(`${SOURCE}/${file}`, 'utf8'))]),
  ...siteFiles().map((file) => [`assets/${file}`, readFileSync(`dist/${file}`)]),
  ['assets/built-in-tools.json', JSON.stringify({ tools }, null, 2)],
  ['LICENSE', readFileSync('LICENSE')],
];
writeFileSync(
  'dist/wcc-capabilities-wordpress.zip',
  zipSync(Object.fromEntries(files.map(([file, content]) => [`wcc-capabilities/${file}`, Buffer.from(content)]))),
);
