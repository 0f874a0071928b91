import { mainMenu } from '../classify/menu.js';
import type { Offer } from '../classify/offer.js';
import type { Target } from '../classify/target.js';
import { fromDocument } from '../dom/node.js';
import { finish } from '../dom/steps.js';
import type { PropertySchema } from '../model/schema.js';
import { readItem } from '../read/items.js';
import { pagingOf } from '../read/paging.js';
import { shownItems } from '../read/shown.js';
import { readTitle } from '../read/titles.js';
import type { Page } from '../scan/page.js';
import type { Descriptor } from '../tools/descriptors.js';

type Input = Record<string, unknown>;

const BY_FORMAT = { date: '2020-01-01', email: 'name@example.com', uri: 'https://example.com/' };

/** A word from the page that its search is likely to find. */
export function sampleWord(page: Page): string {
  const [item] = page.list?.isClear ? finish(shownItems(page)) : [];
  const text = `${item ? readTitle(page, item).title : ''} ${page.view.heading()} ${fromDocument(page.view.document, 'title')}`;
  return /\p{L}{4,}/u.exec(text)?.[0] ?? 'the';
}

function sampleValue(schema: PropertySchema, word: string): unknown {
  const { type, enum: choices, items, minimum, maximum, format, minLength = 0, maxLength } = schema;
  if (type === 'array') return [sampleValue(items ?? { type: 'string' }, word)];
  if (type === 'number' || type === 'integer') return maximum ?? Math.max(minimum ?? 1, 1);
  if (type === 'boolean') return true;
  return choices?.[0] ?? (format && BY_FORMAT[format]) ?? word.padEnd(minLength, 'x').slice(0, maxLength);
}

/** A choice that is not in force, so that setting it must change something. */
function filterInput({ properties }: Target): Input | undefined {
  for (const { name, field } of properties) {
    const label = field.choices.filter(({ chosen }) => !chosen).at(-1)?.label;
    if (label) return { [name]: field.type === 'many' ? [label] : label };
    if (field.type === 'boolean') return { [name]: !field.value };
  }
  return undefined;
}

function builtInInput({ page }: Offer, name: string): Input | undefined {
  if (name === 'go_to_page') return pagingOf(page)?.moves.next && { page: 'next' };
  if (name === 'navigate') {
    // The first link of a menu usually leads home.
    const to = mainMenu(page)?.slice(0, 2).at(-1);
    return to ? { to } : undefined;
  }
  if (name !== 'open_result') return {};
  const position =
    finish(shownItems(page))
      .slice(0, 20)
      .findIndex((item) => page.link(readItem(page, item, [], 0).link ?? item[0]).url?.origin === location.origin) + 1;
  return position > 0 ? { position } : undefined;
}

/** An input that the tool should accept on this page, if one can be worked out. */
export function sampleInput(offer: Offer, { name, kind, inputSchema }: Descriptor): Input | undefined {
  if (kind === 'fixed') return builtInInput(offer, name);
  const filter = offer.filters.find((each) => each.name === name);
  const chosen = filter && filterInput(filter);
  if (chosen) return chosen;
  const word = sampleWord(offer.page);
  const needed = Object.entries(inputSchema.properties).filter(([key], index) =>
    filter ? index === 0 : inputSchema.required?.includes(key),
  );
  const item = offer.writes.find((each) => each.name === name)?.items?.[0]?.label;
  return {
    ...Object.fromEntries(needed.map(([key, schema]) => [key, sampleValue(schema, word)])),
    ...(item && { item }),
  };
}
