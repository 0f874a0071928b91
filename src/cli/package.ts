import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The folder of the built scripts. This module is compiled to `dist/lib/src/cli`. */
export const DIST = fileURLToPath(new URL('../../../', import.meta.url));

export const builtScript = (name: 'probe' | 'audit-page'): string => readFileSync(`${DIST}cli/${name}.js`, 'utf8');

/** The files that a site serves. The loader names the chunks, so it comes last. */
export const siteFiles = (): string[] => [...readdirSync(DIST).filter((file) => /^wcc-.*\.js$/.test(file)), 'wcc.js'];
