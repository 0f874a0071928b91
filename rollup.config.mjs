// Bundles the compiler's output in dist/lib into the files that a script tag loads.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import inject from '@rollup/plugin-inject';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { minify } from 'oxc-minify';

const BUDGET = { loader: 2_000, beforeFirstCall: 50_000 };
/** Chrome then compiles the engine off the main thread, which takes about a third off the cost of starting. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad';
const CHUNK_NAMES = { register: 'inspector', call: 'actions' };
/** Left alone, these would load as many small files, which compress worse. */
const JOINED_CHUNKS = {
  report: /\/(runtime\/report|classify\/(refusals|redact)|model\/refusals)\.js$/,
  'opt-ins': /\/(opt-ins|classify\/writes|describe-write|reading-markup|dom\/text)\.js$/,
};

const entry = (name) => `dist/lib/src/entries/${name}.js`;
const gzipped = (code) => gzipSync(code).length;
const engine = { file: '', bytes: 0 };

/** Hands rollup the compiler's source maps, so that ours lead to the TypeScript. */
const compilerMaps = {
  name: 'compiler-maps',
  load: (id) =>
    id.includes('/dist/lib/') ? { code: readFileSync(id, 'utf8'), map: readFileSync(`${id}.map`, 'utf8') } : null,
};

/** Matching ignores accents, and joins a concept's languages. Doing both at build time saves their bytes. */
const packVocabulary = {
  name: 'pack-vocabulary',
  transform: (code, id) =>
    /words.(danger|finding|paging)\.js$/.test(id)
      ? {
          code: code
            .replace(/', \/\/.*\n\s*'/g, '|')
            .normalize('NFD')
            .replace(/[\u0300-\u036f]/g, ''),
          map: { mappings: '' },
        }
      : null,
};

/** One keyword compresses better than two, and the compiler has already checked the constants. */
const constAsLet = {
  name: 'const-as-let',
  transform: (code, id) =>
    id.includes('/dist/lib/')
      ? { code: code.replace(/^( *(?:export |for \()?)const /gm, '$1let   '), map: null }
      : null,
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

const minifier = ({ asciiOnly }) => ({
  name: 'minifier',
  async renderChunk(source, { fileName, isEntry }, { format }) {
    const module = format === 'es';
    const { code, map, errors } = await minify(fileName, source, {
      module,
      sourcemap: true,
      compress: { target: 'es2022' },
      codegen: { asciiOnly, legalComments: 'eof' },
    });
    if (errors.length > 0) this.error(errors[0].message);
    return module && isEntry
      ? { code: `${COMPILE_HINT}\n${code}`, map: { ...map, mappings: `;${map.mappings}` } }
      : { code, map };
  },
});

/** Terser inlines more than Oxc, which then names and prints better. Only the engine's budget is worth both. */
const inliner = terser({
  ecma: 2022,
  maxWorkers: 1,
  compress: { passes: 2, pure_getters: true, unsafe_arrows: true, keep_fargs: false },
});

const measureEngine = {
  name: 'measure-engine',
  writeBundle(_, bundle) {
    const chunk = Object.values(bundle).find((file) => file.isEntry);
    engine.file = chunk.fileName;
    engine.bytes = [chunk.fileName, ...chunk.imports].reduce((sum, name) => sum + gzipped(bundle[name].code), 0);
  },
};

const linkLoader = {
  name: 'link-loader',
  intro: () => `const ENGINE_FILE = ${JSON.stringify(engine.file)};`,
  writeBundle(_, bundle) {
    const loader = gzipped(bundle['wcc.js'].code);
    const sizes = { loader, beforeFirstCall: loader + engine.bytes };
    console.log(`Gzipped bytes: wcc.js ${loader}, all before the first call ${sizes.beforeFirstCall}`);
    for (const [name, limit] of Object.entries(BUDGET)) {
      if (sizes[name] > limit) this.error(`${name} is ${sizes[name]} bytes gzipped, over its budget of ${limit}.`);
    }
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

// A classic script is decoded in the page's own encoding, so the standalone file escapes its vocabulary.
const shared = (...plugins) => ({
  plugins: [
    ...plugins,
    compilerMaps,
    packVocabulary,
    constAsLet,
    privateZod,
    nativeClasses,
    nodeResolve({ browser: true }),
    minifier({ asciiOnly: plugins.includes(withoutInspector) }),
  ],
  onwarn: (warning, warn) =>
    warning.id?.includes('node_modules') || warning.ids?.[0].includes('node_modules') || warn(warning),
});

export default [
  {
    input: entry('engine'),
    preserveEntrySignatures: 'allow-extension',
    output: {
      dir: 'dist',
      sourcemap: true,
      generatedCode: { preset: 'es2015', symbols: false },
      manualChunks: (id) => Object.keys(JOINED_CHUNKS).find((name) => JOINED_CHUNKS[name].test(id)),
      onlyExplicitManualChunks: true,
      entryFileNames: 'wcc-engine-[hash].js',
      chunkFileNames: ({ name }) => `wcc-${CHUNK_NAMES[name] ?? name}-[hash].js`,
    },
    ...shared(inliner, measureEngine),
  },
  { input: entry('script'), output: { file: 'dist/wcc.js', format: 'iife' }, ...shared(linkLoader) },
  {
    input: entry('standalone'),
    output: { file: 'dist/wcc.standalone.js', format: 'iife', inlineDynamicImports: true, sourcemap: true },
    ...shared(withoutInspector),
  },
  ...['probe', 'audit-page'].map((name) => ({
    input: entry(name),
    output: { file: `dist/cli/${name}.js`, format: 'iife', inlineDynamicImports: true },
    ...shared(withoutInspector),
  })),
];
