import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { it } from 'node:test';
import { promisify } from 'node:util';
import { createProgram } from '../../dist/lib/src/cli/program.js';
import { MANIFEST } from '../../dist/lib/src/manifest/format.js';
import { LEARNED } from '../../dist/lib/src/manifest/learned.js';
import { parseStored } from '../../dist/lib/src/model/stored.js';
import { SETTING_ATTRIBUTES } from '../../dist/lib/src/model/settings.js';
import { suite } from '../support/scene.mjs';
import { ROOT } from '../support/site.mjs';

const pages = [
  'README.md',
  'skills/wcc/SKILL.md',
  ...readdirSync(`${ROOT}docs-site`)
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs-site/${file}`),
];
const blocks = pages.flatMap((page) => [...readFileSync(ROOT + page, 'utf8').matchAll(/^```(\w+)\n([^]*?)^```/gm)]);
const samples = (...languages) =>
  blocks.filter(([, language]) => languages.includes(language)).map(([, , text]) => text);
const run = (...args) =>
  promisify(execFile)(args[0], args.slice(1), { cwd: ROOT }).catch((error) => assert.fail(error.stdout + error.stderr));

suite('the docs', () => {
  it('have current reference tables and a current API report', () =>
    run(process.execPath, 'scripts/reference.mjs', '--check'));

  it('link only to pages and headings that exist', () => {
    const anchorOf = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w]+/g, '-')
        .replace(/^-|-$/g, '')
        .replace(/^\d/, '_$&');
    const isThere = (file, anchor) =>
      existsSync(file) &&
      (!anchor ||
        readFileSync(file, 'utf8')
          .match(/(?<=^#+ ).*/gm)
          .map(anchorOf)
          .includes(anchor));
    const broken = pages.flatMap((page) =>
      [...readFileSync(ROOT + page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
        .filter(([, file, anchor]) => !isThere(file ? join(ROOT, dirname(page), file) : ROOT + page, anchor))
        .map(([link]) => page + link),
    );
    assert.deepEqual(broken, []);
  });

  it('have TypeScript samples that compile against the package', async (t) => {
    const folder = `${ROOT}test/samples`;
    mkdirSync(folder, { recursive: true });
    t.after(() => rmSync(folder, { recursive: true }));
    const inferred = `import { defineTool } from 'wcc-capabilities'; import { z } from 'zod3';
      // @ts-expect-error The argument's type comes from the schema.
      defineTool({ name: 'a', description: 'b', sideEffect: 'none', input: z.object({ count: z.number() }), execute: ({ count }) => count.length });`;
    const files = [...samples('ts', 'tsx'), inferred].map(
      (text, index) => (writeFileSync(`${folder}/${index}.tsx`, text), `${folder}/${index}.tsx`),
    );
    await run(
      'npx',
      'tsc',
      '--ignoreConfig',
      '--noEmit',
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--jsx',
      'react-jsx',
      '--types',
      'node',
      ...files,
    );
  });

  it('use only flags, settings and manifests that the product accepts', () => {
    const { commands } = createProgram(() => {});
    for (const [line, name] of samples('sh')
      .join('')
      .matchAll(/npx wcc (\w+).*/g)) {
      assert.deepEqual(
        commands.find((command) => command.name() === name).parseOptions(line.split(' ').slice(3)).unknown,
        [],
        line,
      );
    }
    for (const [, setting] of samples('html', 'liquid')
      .join('')
      .matchAll(/ data-([a-z-]+)/g))
      assert.ok(SETTING_ATTRIBUTES.includes(setting), setting);
    for (const text of samples('json'))
      assert.ok(
        text.includes('formatVersion')
          ? parseStored(text.includes('"listings"') ? LEARNED : MANIFEST, text)
          : JSON.parse(text),
      );
  });
});
