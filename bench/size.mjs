import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../test/support/site.mjs';

export function measure() {
  return readdirSync(`${ROOT}dist`)
    .filter((file) => file.endsWith('.js'))
    .map((file) => ({
      file: file.replace(/-[\w-]{8}\.js/, ''),
      'bytes, gzipped': gzipSync(readFileSync(`${ROOT}dist/${file}`)).length,
    }));
}
