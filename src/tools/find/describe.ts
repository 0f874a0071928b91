import type { Page } from '../../detect/page.js';
import { parseAddress } from '../../dom/address.js';
import { firstOfEach } from '../../model/collections.js';
import type { LearnedListing, ListingProperty } from '../../model/learned.js';
import { objectSchema, type InputSchema, type PropertySchema } from '../../model/schema.js';
import { describe, type Descriptor } from '../descriptor.js';

function schemaOf({ type, choices }: ListingProperty): PropertySchema {
  if (type === 'page') return { type: 'integer', minimum: 1 };
  if (type === 'number' || type === 'boolean') return { type };
  return { type: 'string', ...(choices && { enum: Object.keys(choices) }) };
}

export const findSchema = ({ properties }: LearnedListing): InputSchema =>
  objectSchema(Object.fromEntries(properties.map((property) => [property.name, schemaOf(property)])));

/** The listings that the owner has not closed since they were learnt. */
export function listingsOf({ learned, tree }: Page): LearnedListing[] {
  return firstOfEach(learned?.listings ?? [], ({ name }) => name).filter(({ address }) => {
    const url = parseAddress(address, tree.url);
    return url?.origin === tree.url.origin && !tree.excludesPage(url);
  });
}

export function describeListing(listing: LearnedListing): Descriptor {
  const { name, address } = listing;
  // A name alone may promise more than a list in some corner of the site holds.
  const path = address.replace(/[?#].*/, '');
  const at = /^[\w/.-]{2,60}$/.test(path) ? ` at ${path}` : '';
  const description = `Search the ${name.replace('find_', '').replaceAll('_', ' ')} list${at}, from any page.`;
  const finding = { evidence: [`wcc learn found that ${address} keeps its list's state in its address`] };
  const tool = describe({ name, category: 'search', description, inputSchema: findSchema(listing) }, finding);
  return { ...tool, kind: 'find', source: 'learned' };
}
