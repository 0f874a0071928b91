// Zips the WordPress plugin with the built scripts, the tools that its first manifest lists, and the rules for its settings.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { siteFiles } from '../dist/lib/src/cli/package.js';
import {
  HINT_KINDS,
  LONGEST_DESCRIPTION,
  PROPERTY_NAME,
  REQUEST,
  RESERVED_NAMES,
} from '../dist/lib/src/detect/hints/given.js';
import { MODES, TOOL_NAME } from '../dist/lib/src/model/opt-in.js';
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

/** WordPress's validator wants a `type` in every schema, so the parts that take anything are left out. */
const schemaOf = (name) =>
  JSON.parse(readFileSync(`dist/${name}.schema.json`), (key, value) =>
    value?.constructor === Object && Object.keys(value).length === 0 ? undefined : value,
  );

const rules = {
  tools: tools.map(({ name }) => name),
  modes: MODES,
  hintKinds: HINT_KINDS,
  toolName: TOOL_NAME.source,
  propertyName: `^(?!(${RESERVED_NAMES.join('|')})$)${PROPERTY_NAME.source}`,
  request: REQUEST.source,
  longestDescription: LONGEST_DESCRIPTION,
  learned: schemaOf('learned'),
  manifest: schemaOf('manifest'),
};

const files = [
  ...sources.map((file) => [file, withVersion(readFileSync(`${SOURCE}/${file}`, 'utf8'))]),
  ...siteFiles().map((file) => [`assets/${file}`, readFileSync(`dist/${file}`)]),
  ['assets/built-in-tools.json', JSON.stringify(tools, null, 2)],
  ['assets/rules.json', JSON.stringify(rules, null, 2)],
  ['LICENSE', readFileSync('LICENSE')],
];
writeFileSync(
  'dist/wcc-capabilities-wordpress.zip',
  zipSync(Object.fromEntries(files.map(([file, content]) => [`wcc-capabilities/${file}`, Buffer.from(content)]))),
);
