// What a page states for machines, in JSON-LD, microdata and Open Graph. None of it is trusted to have any shape.
import { attribute, hasAttribute, matches, queryAll, rawText } from '../../dom/node.js';
import { where, type Steps } from '../../dom/steps.js';
import { isInExcluded, type PageTree } from '../../tree/page-tree.js';
import { closest, parentOf } from '../../tree/structure.js';
import { textOf } from '../../tree/text.js';

/** A thing as JSON-LD would have it. */
export type Thing = Record<string, unknown>;

const MOST_JSON_CHARS = 1_000_000;
const MOST_THINGS = 2000;
const MOST_DEPTH = 8;
/** The keys under which a page's own subject may stand. Others, such as `itemListElement`, hold other things. */
const HOLDERS = ['@graph', 'mainEntity', 'itemReviewed'];

export const isThing = (value: unknown): value is Thing =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

/** Templates leave raw line breaks, last commas and comment marks in their JSON. */
function parseLeniently(json: string): unknown {
  const bare = json.replace(/^[^[{]*(\[CDATA\[[^[{]*)?/, '').replace(/\s/g, ' ');
  const mended = bare
    .slice(0, Math.max(bare.lastIndexOf('}'), bare.replace(/\]\]>.*/, '').lastIndexOf(']')) + 1)
    .replace(/("(?:[^"\\]|\\.)*")|,(?= *[}\]])/g, '$1');
  try {
    return JSON.parse(mended);
  } catch {
    return undefined;
  }
}

/** Data in a hidden or excluded part is as private as that part's text. */
function isPublished(tree: PageTree, element: Element): boolean {
  const holder = matches(element, 'script,meta,link') ? parentOf(element) : element;
  return !isInExcluded(tree, element) && holder !== undefined && (matches(holder, 'head') || tree.isShown(holder));
}

function thingsIn(value: unknown, depth = 0): Thing[] {
  if (depth > MOST_DEPTH) return [];
  if (Array.isArray(value)) return value.slice(0, MOST_THINGS).flatMap((each) => thingsIn(each, depth + 1));
  return isThing(value) ? [value, ...HOLDERS.flatMap((key) => thingsIn(value[key], depth + 1))] : [];
}

function* linkedData(tree: PageTree): Steps<Thing[]> {
  const things: Thing[][] = [];
  let room = MOST_JSON_CHARS;
  for (const script of queryAll(tree.document, 'script[type*="ld+json" i]')) {
    const json = rawText(script);
    if (json.length > room || !isPublished(tree, script)) continue;
    room -= json.length;
    yield void things.push(thingsIn(parseLeniently(json)));
  }
  return things.flat();
}

function microValue(tree: PageTree, element: Element): string {
  const stated = [
    'content',
    'datetime',
    ...(matches(element, 'link') ? ['href'] : []),
    ...(matches(element, 'data,meter') ? ['value'] : []),
  ].map((name) => attribute(element, name));
  // A link's value is its address. Only a term of the vocabulary is of use, and else its words are.
  const term = /^https?:\/\/schema\.org\/\w+$/.exec(attribute(element, 'href'))?.[0];
  return stated.find(Boolean) ?? term ?? textOf(tree, element, { limit: 200 });
}

function* microdata(tree: PageTree): Steps<Thing[]> {
  const things = new Map<Element | undefined, Record<string, unknown[]>>();
  const elements = queryAll(tree.document, '[itemscope],[itemprop]').slice(0, MOST_THINGS);
  for (const element of yield* where(elements, (each) => isPublished(tree, each))) {
    const parent = parentOf(element);
    const owner = parent && things.get(closest(parent, '[itemscope]'));
    if (hasAttribute(element, 'itemscope'))
      things.set(element, Object.assign(Object.create(null) as object, { '@type': [attribute(element, 'itemtype')] }));
    for (const name of owner ? (attribute(element, 'itemprop').match(/\w+/g) ?? []) : [])
      if (owner && !/^(description|articleBody|reviewBody|text)$/.test(name))
        (owner[name] ??= []).push(things.get(element) ?? microValue(tree, element));
    yield;
  }
  return [...things]
    .filter(([element]) => element && matches(element, ':not([itemprop]),[itemprop~=mainEntity],[itemprop~=blogPost]'))
    .map(([, thing]) => thing);
}

function openGraph(tree: PageTree): Thing {
  const read = (...names: string[]): string | undefined => {
    const selector = names.map((name) => `meta[property="${name}"],meta[name="${name}"]`).join();
    const meta = queryAll(tree.document, selector).find((each) => isPublished(tree, each));
    return meta && attribute(meta, 'content');
  };
  const about = (key: string): string | undefined => read(`product:${key}`, `og:${key}`);
  const type = read('og:type') ?? '';
  const datePublished = read('article:published_time');
  return {
    // Many sites call every page an article, but only one that is has a date.
    '@type': /product$|product\.item/i.test(type) ? 'Product' : /article/i.test(type) && datePublished ? 'Article' : '',
    name: read('og:title'),
    brand: about('brand'),
    sku: about('retailer_item_id'),
    author: read('article:author', 'author'),
    datePublished,
    offers: {
      price: about('price:amount'),
      priceCurrency: about('price:currency'),
      availability: about('availability'),
    },
  };
}

/** The most trusted first. */
export function* statedThings(tree: PageTree): Steps<Thing[]> {
  return [...(yield* linkedData(tree)), ...(yield* microdata(tree)), openGraph(tree)];
}
