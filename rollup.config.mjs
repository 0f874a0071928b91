// Bundles the compiler's output in dist/lib into the files that a script tag loads.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import inject from '@rollup/plugin-inject';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { minify } from '@swc/core';
import { OPEN_TOOLS } from './dist/lib/src/tools/open-tools.js';
import { builtFile, holdBudgets, measure } from './scripts/budgets.mjs';

/** Chrome then compiles the engine off the main thread, which takes about a third off the cost of starting. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad';

/** Each of our modules goes into the first chunk whose roots import it. Many small files would compress worse. */
const CHUNK_ROOTS = {
  engine: /entries.engine\.js$/,
  composites: /runtime.composites\.js$/,
  report: /runtime.report\.js$/,
  'opt-ins': /runtime.opt-ins\.js$/,
  actions: /runtime.run-call\.js$/,
  hints: /hints.corrector\.js$/,
};

/** A call needs only one of these. What two of them share goes with `actions`. */
const RUNNER_ROOTS = {
  describing: /tools.describe-page.run\.js$/,
  writing: /tools.write.run\.js$/,
  opening: /tools.(navigate|open-result).run\.js$/,
  browsing: /tools.(?!describe-page|write|navigate|open-result)[^/\\]+.run\.js$/,
};

/** Few controls need these, so they load when one is first set. */
const GESTURES = /gestures.(?!grip|popup)[\w-]+\.js$/;
/** What the opt-ins share with every call, which would otherwise bring all of them along. */
const SEEING = /(dom.text|lexicon.reading-markup)\.js$/;

const OWN_CHUNKS = /node_modules|words.(arabic|chinese|cyrillic|hangul|japanese|other-scripts)\.js$/;

const entry = (name) => `dist/lib/src/entries/${name}.js`;

function manualChunks(id, { getModuleInfo }) {
  if (GESTURES.test(id)) return 'gestures';
  if (SEEING.test(id)) return 'seeing';
  const importers = new Set(OWN_CHUNKS.test(id) ? [] : [id]);
  for (const each of importers) for (const importer of getModuleInfo(each).importers) importers.add(importer);
  const reaching = (roots) =>
    Object.keys(roots).filter((chunk) => [...importers].some((each) => roots[chunk].test(each)));
  const runners = reaching(RUNNER_ROOTS);
  const name = reaching(CHUNK_ROOTS)[0] ?? (runners.length > 1 ? 'actions' : runners[0]);
  return name;
}

/** Hands rollup the compiler's source maps, so that ours lead to the TypeScript. */
const compilerMaps = {
  name: 'compiler-maps',
  load: (id) =>
    id.includes('/dist/lib/') ? { code: readFileSync(id, 'utf8'), map: readFileSync(`${id}.map`, 'utf8') } : null,
};

/** zod keeps its settings on `window`, where a page's own copy would meet ours. */
const privateZod = {
  name: 'private-zod',
  transform: (code, id) =>
    /node_modules.zod.*core.(core|registries)\.js$/.test(id)
      ? { code: `const own = {};${code.replaceAll('globalThis', 'own')}`, map: null }
      : null,
};

const nativeClasses = inject(
  Object.fromEntries(
    ['Document', 'Element', 'Event'].map((name) => [name, [resolve('dist/lib/src/dom/natives.js'), name]]),
  ),
);

/** Gives a bundle the constants that its source only declares. */
const constants = (values) => ({
  name: 'constants',
  intro: () =>
    Object.entries(values())
      .map(([name, value]) => `const ${name} = ${JSON.stringify(value)};`)
      .join(''),
});

const minifier = {
  name: 'minifier',
  async renderChunk(source, { name }, { format }) {
    const module = format === 'es';
    // A classic script is decoded in the page's own encoding.
    const { code, map } = await minify(source, {
      module,
      ecma: 2022,
      sourceMap: true,
      compress: { passes: 3 },
      format: { ascii_only: !module, comments: 'some' },
    });
    if (name !== 'engine') return { code, map };
    return { code: `${COMPILE_HINT}\n${code}`, map: map.replace('"mappings":"', '$&;') };
  },
};

const withoutInspector = {
  name: 'without-inspector',
  resolveDynamicImport: (specifier) => (specifier === './register.js' ? false : null),
  renderDynamicImport: ({ targetModuleId }) =>
    targetModuleId?.endsWith('register.js')
      ? { left: "Promise.reject(Error('The standalone file has none; use wcc.js.'),", right: ')' }
      : null,
};

const shared = (...plugins) => ({
  plugins: [...plugins, compilerMaps, privateZod, nativeClasses, nodeResolve({ browser: true }), minifier],
  onwarn: (warning, warn) =>
    warning.id?.includes('node_modules') || warning.ids?.[0].includes('node_modules') || warn(warning),
});

const chunked = {
  dir: 'dist',
  // Developer tools can be pointed at a map; a comment that names it would cost every visitor.
  sourcemap: 'hidden',
  generatedCode: { preset: 'es2015', symbols: false },
  entryFileNames: 'wcc-[name]-[hash].js',
  chunkFileNames: ({ name }) => `wcc-${name === 'register' ? 'inspector' : name}-[hash].js`,
};

export default [
  {
    input: entry('engine'),
    preserveEntrySignatures: 'allow-extension',
    output: { ...chunked, manualChunks, onlyExplicitManualChunks: true },
    ...shared(measure),
  },
  {
    input: 'dist/lib/src/loader/wait-native.js',
    output: chunked,
    ...shared(
      constants(() => ({ OPEN_TOOLS })),
      measure,
    ),
  },
  { input: 'dist/lib/src/loader/wait-polyfill.js', output: chunked, ...shared(measure) },
  {
    input: entry('script'),
    output: { file: 'dist/wcc.js', format: 'iife' },
    ...shared(
      constants(() => ({
        ENGINE_FILE: builtFile('engine'),
        NATIVE_FILE: builtFile('wait-native'),
        POLYFILL_FILE: builtFile('wait-polyfill'),
      })),
      measure,
      holdBudgets,
    ),
  },
  {
    input: entry('standalone'),
    output: { file: 'dist/wcc.standalone.js', format: 'iife', inlineDynamicImports: true, sourcemap: 'hidden' },
    ...shared(withoutInspector),
  },
  ...['probe', 'audit-page'].map((name) => ({
    input: entry(name),
    output: { file: `dist/cli/${name}.js`, format: 'iife', inlineDynamicImports: true },
    ...shared(withoutInspector),
  })),
];
