import type { Page } from '../detect/page.js';
import { fromDocument } from '../dom/node.js';
import { finish } from '../dom/steps.js';
import type { InputSchema, PropertySchema } from '../model/schema.js';
import { shownItems } from '../read/shown.js';
import { readTitle } from '../read/titles.js';
import type { Input } from './tool.js';

const BY_FORMAT = { date: '2020-01-01', email: 'name@example.com', uri: 'https://example.com/' };

/** A word from the page that its search is likely to find. */
export function sampleWord(page: Page): string {
  const [item] = page.list?.isClear ? finish(shownItems(page)) : [];
  const text = `${item ? readTitle(page, item).title : ''} ${page.tree.heading()} ${fromDocument(page.tree.document, 'title')}`;
  return /\p{L}{4,}/u.exec(text)?.[0] ?? 'the';
}

function sampleValue(schema: PropertySchema, word: string): unknown {
  const { type, enum: choices, items, minimum, maximum, format, minLength = 0, maxLength } = schema;
  if (type === 'array') return [sampleValue(items ?? { type: 'string' }, word)];
  if (type === 'number' || type === 'integer') return maximum ?? Math.max(minimum ?? 1, 1);
  if (type === 'boolean') return true;
  return choices?.[0] ?? (format && BY_FORMAT[format]) ?? word.padEnd(minLength, 'x').slice(0, maxLength);
}

/** An input that fits the schema, with the named properties. */
export function madeUpInput(page: Page, { properties, required = [] }: InputSchema, names = required): Input {
  const needed = Object.entries(properties).filter(([name]) => names.includes(name));
  return Object.fromEntries(needed.map(([name, schema]) => [name, sampleValue(schema, sampleWord(page))]));
}
