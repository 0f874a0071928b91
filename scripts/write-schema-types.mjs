// Writes which schema.org types count as each type that `read_page` answers with, from the vocabulary's own declarations.
import { readFileSync, writeFileSync } from 'node:fs';

/** In the order in which they win, where a page states its subject as several. */
const TYPES = 'Product Recipe Event JobPosting Book Movie Course SoftwareApplication LocalBusiness Article'.split(' ');

const declarations = readFileSync('node_modules/schema-dts/dist/schema.d.ts', 'utf8');
const unions = new Map(
  [...declarations.matchAll(/^export type (\w+) = (.*);$/gm)].map(([, name, union]) => [name, union.split(' | ')]),
);

/** A type is declared as its own leaf, or any of its subtypes. */
const subtypesOf = (name) => [
  name,
  ...unions
    .get(name)
    .filter((member) => unions.has(member))
    .flatMap(subtypesOf),
];

const subtypes = TYPES.map((name) => [name, ` ${[...new Set(subtypesOf(name))].join(' ').toLowerCase()} `]);
writeFileSync(
  'src/read/facts/schema-types.ts',
  `// Written by the build.\nexport const SUBTYPES: Record<string, string> = ${JSON.stringify(Object.fromEntries(subtypes), null, 2)};\n`,
);
