// Rollup plugins that fail the build if a page would fetch more than it may.
import { gzipSync } from 'node:zlib';

const BUDGETS = [
  ...['native', 'polyfill'].map((api) => ({
    what: `On demand, with no agent (${api})`,
    limit: 4_000,
    chunks: ['script', `wait-${api}`],
  })),
  ...['arabic', 'chinese', 'cyrillic', 'hangul', 'japanese', 'other-scripts'].map((words) => ({
    what: `Eager, with the element (${words})`,
    limit: 50_000,
    chunks: ['script', 'engine', 'report', words],
  })),
  { what: 'More for controls of several parts', limit: 8_000, chunks: ['composites'], after: ['engine'] },
  { what: 'More for hints', limit: 5_000, chunks: ['hints'], after: ['engine', 'report'] },
  {
    what: 'More at the first call, on a page with controls of several parts',
    limit: 90_000,
    chunks: ['actions', 'browsing', 'gestures'],
    after: ['engine', 'composites'],
  },
  ...['browsing', 'opening', 'describing', 'writing'].map((runners) => ({
    what: `More at the first call (${runners})`,
    limit: 90_000,
    chunks: ['actions', runners],
    after: ['engine'],
  })),
];

const built = new Map();

const chunkNamed = (name) => [...built.values()].find((chunk) => chunk.name === name);

export const builtFile = (name) => chunkNamed(name).fileName;

/** The named chunks' files, and those that they import. */
function filesOf(names) {
  const files = new Set(names.map(builtFile));
  for (const file of files) for (const imported of built.get(file).imports) files.add(imported);
  return [...files];
}

export const measure = {
  name: 'measure',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) if (file.type === 'chunk') built.set(file.fileName, file);
  },
};

export const holdBudgets = {
  name: 'hold-budgets',
  writeBundle() {
    const passed = BUDGETS.filter(({ what, limit, chunks, after = [] }) => {
      const files = filesOf(chunks).filter((file) => !filesOf(after).includes(file));
      const bytes = files.reduce((sum, file) => sum + gzipSync(built.get(file).code).length, 0);
      console.log(`${what}: ${bytes} of ${limit} gzipped bytes`);
      return bytes > limit;
    });
    if (passed.length > 0)
      this.error('Over a budget. Move code to where it loads later: see docs-site/architecture.md.');
  },
};
