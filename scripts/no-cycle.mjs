// A lint rule against import cycles. The import plugins' own rule passes over imports of types, and this one does not.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const sourceOf = (importer, specifier) => resolve(dirname(importer), specifier.replace(/\.js$/, '.ts'));

const scanned = new Map();

function importsOf(file) {
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  if (scanned.get(file)?.text !== text) {
    const specifiers = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
    scanned.set(file, {
      text,
      files: specifiers.filter((each) => each.startsWith('.')).map((each) => sourceOf(file, each)),
    });
  }
  return scanned.get(file).files;
}

/** The shortest chain of imports from a file back to itself, if there is one. */
function cycleThrough(start) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    for (const next of importsOf(file)) {
      if (next === start) return [...chain, start];
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
}

export const noCycle = {
  create: (context) => ({
    Program(node) {
      const cycle = cycleThrough(context.filename);
      if (cycle)
        context.report({
          node,
          message: `Import cycle: ${cycle.map((file) => relative(context.cwd, file)).join(' → ')}`,
        });
    },
  }),
};
