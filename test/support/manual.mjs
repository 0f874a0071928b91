import { readFileSync } from 'node:fs';
import { ROOT } from './site.mjs';

/** The first block of a language under a heading of the manual, exactly as a reader would copy it. */
export function snippetOf(page, heading, language) {
  const text = readFileSync(`${ROOT}docs-site/${page}.md`, 'utf8');
  const start = text.indexOf(`# ${heading}\n`);
  const [, code] = new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'm').exec(start < 0 ? '' : text.slice(start));
  return code;
}
