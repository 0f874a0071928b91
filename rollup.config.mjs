// Bundles the compiler's output in dist/lib into the files that a script tag loads.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import inject from '@rollup/plugin-inject';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { minify } from '@swc/core';

/** Chrome then compiles the engine off the main thread, which takes about a third off the cost of starting. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad';

/** Every visitor fetches `wcc.js`, so its size is the one that fails a build. In gzipped bytes. */
const BUDGET = 6000;

const entry = (name) => `dist/lib/src/entries/${name}.js`;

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

let engineFile;

const noteEngineFile = {
  name: 'note-engine-file',
  generateBundle: (_, bundle) => void (engineFile = Object.values(bundle).find(({ isEntry }) => isEntry).fileName),
};

const holdBudget = {
  name: 'hold-budget',
  writeBundle(_, { 'wcc.js': { code } }) {
    const verdict = `wcc.js: ${gzipSync(code).length} of ${BUDGET} gzipped bytes`;
    if (gzipSync(code).length > BUDGET) this.error(verdict);
    console.log(verdict);
  },
};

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

const RENAMED = { register: 'inspector', 'run-call': 'actions', 'load-learned': 'learned' };

const chunked = {
  dir: 'dist',
  // Developer tools can be pointed at a map; a comment that names it would cost every visitor.
  sourcemap: 'hidden',
  generatedCode: { preset: 'es2015', symbols: false },
  entryFileNames: 'wcc-[name]-[hash].js',
  chunkFileNames: ({ name, isDynamicEntry }) => `wcc-${isDynamicEntry ? (RENAMED[name] ?? name) : 'shared'}-[hash].js`,
};

export default [
  { input: entry('engine'), preserveEntrySignatures: 'allow-extension', output: chunked, ...shared(noteEngineFile) },
  {
    input: entry('script'),
    output: { file: 'dist/wcc.js', format: 'iife', intro: () => `const ENGINE_FILE = ${JSON.stringify(engineFile)};` },
    ...shared(holdBudget),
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
