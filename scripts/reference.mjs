// Rewrites the generated parts of the docs, and the report of the public API. With --check, fails if any is out of date.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { CHECKS } from '../dist/lib/src/cli/audit/checks.js';
import { createProgram } from '../dist/lib/src/cli/program.js';
import { REFUSALS } from '../dist/lib/src/model/refusals.js';
import { BUILT_IN } from '../dist/lib/src/tools/built-in.js';
import { settings } from './declarations.mjs';

const code = (text) => `\`${text}\``;
const fenced = (language, text) => `\`\`\`${language}\n${text.trim()}\n\`\`\``;
const table = (headings, rows) =>
  [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const quoteTags = (text) => text.replace(/(?<!`)<[^>]+>(?!`)/g, code);

const { commands } = createProgram(() => {});

function flagsOf(name) {
  const { options } = commands.find((command) => command.name() === name);
  const rows = options.map(({ flags, description, defaultValue }) => [
    code(flags),
    quoteTags(description),
    defaultValue === undefined ? '' : code(defaultValue),
  ]);
  return table(['Flag', 'Meaning', 'Default'], rows);
}

const BLOCKS = {
  settings: () =>
    table(
      ['Attribute', 'Option', 'Effect'],
      settings().map(({ name, option, description }) => [code(name), code(option), description]),
    ),
  refusals: () =>
    table(
      ['Code', 'Meaning'],
      Object.entries(REFUSALS).map(([name, message]) => [code(name), quoteTags(message)]),
    ),
  checks: () =>
    table(
      ['Id', 'Level', 'Passes when'],
      CHECKS.map(({ id, level, title }) => [code(id), level, title]),
    ),
  ...Object.fromEntries(commands.map((command) => [`${command.name()}-flags`, () => flagsOf(command.name())])),
};

const withBlocks = (text) =>
  text.replace(
    /(<!-- generated: (\S+) -->)[^]*?(<!-- end -->)/g,
    (_, start, name, end) => `${start}\n\n${BLOCKS[name]()}\n\n${end}`,
  );

async function typesOf(entry) {
  const bundle = await rollup({ input: entry, plugins: [dts()], onwarn() {} });
  const { output } = await bundle.generate({});
  return output[0].code.replace(/^ *\/\*\*[^]*?\*\/\n/gm, '').replace(/\n{2,}/g, '\n');
}

async function apiReport() {
  const entries = Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports).filter(
    ([, { types }]) => types,
  );
  const sections = await Promise.all(
    entries.map(
      async ([name, { types }]) =>
        `## ${code(`wcc-capabilities${name.slice(1)}`)}\n\n${fenced('ts', await typesOf(types))}`,
    ),
  );
  const usage = commands.map(
    (command) =>
      `wcc ${command.name()} ${command.usage().replace('[options]', command.options.map(({ flags }) => `[${flags}]`).join(' '))}`,
  );
  const schemas = BUILT_IN.filter(({ inputSchema }) => !inputSchema.additionalProperties).map(
    ({ name, inputSchema }) => `${name} ${JSON.stringify(inputSchema)}`,
  );
  const intro =
    '# Public API\n\nWritten by `npm run reference`. Programs rely on all of this, so a change here may add, but must not break.';
  return `${[intro, ...sections, `## Commands\n\n${fenced('', usage.join('\n'))}`, `## Fixed tools\n\n${fenced('', schemas.join('\n'))}`].join('\n\n')}\n`;
}

const pages = readdirSync('docs-site')
  .filter((file) => file.endsWith('.md'))
  .map((file) => `docs-site/${file}`);
const wanted = [
  ['api-report.md', await apiReport()],
  ...pages.map((file) => [file, withBlocks(readFileSync(file, 'utf8'))]),
];
for (const [file, text] of wanted.filter(([name, fresh]) => readFileSync(name, 'utf8') !== fresh)) {
  if (!process.argv.includes('--check')) writeFileSync(file, text);
  else {
    console.error(`${file} is out of date. Run npm run reference.`);
    process.exitCode = 1;
  }
}
