// Writes what the package ships besides code.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { toJSONSchema } from 'zod/mini';
import { MANIFEST } from '../dist/lib/src/manifest/format.js';
import { LEARNED } from '../dist/lib/src/manifest/learned.js';

import { customElementsManifest } from './elements.mjs';

const write = (name, data) => writeFileSync(`dist/${name}`, `${JSON.stringify(data, null, 2)}\n`);
const integrityOf = (file) =>
  `sha384-${createHash('sha384')
    .update(readFileSync(`dist/${file}`))
    .digest('base64')}`;

write('manifest.schema.json', { title: '/.well-known/webmcp', ...toJSONSchema(MANIFEST.schema) });
write('learned.schema.json', { title: 'The file that wcc learn writes', ...toJSONSchema(LEARNED.schema) });
write(
  'integrity.json',
  Object.fromEntries(
    readdirSync('dist')
      .filter((file) => file.endsWith('.js'))
      .map((file) => [file, integrityOf(file)]),
  ),
);
write('custom-elements.json', customElementsManifest());
chmodSync('dist/lib/src/entries/cli.js', 0o755);
