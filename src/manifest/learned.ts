import * as z from 'zod/mini';
import { ENTRY_KINDS, PROPERTY_TYPES, type Learned } from '../model/learned.js';
import type { StoredFormat } from '../model/stored.js';

const text = (most: number): z.ZodMiniString<string> => z.string().check(z.minLength(1), z.maxLength(most));
const list = <Item extends z.ZodMiniType>(item: Item, most: number): z.ZodMiniArray<Item> =>
  z.array(item).check(z.maxLength(most));
const flag = z.optional(z.literal(true));
const param = text(100);

const entry = z.object({
  as: z.enum(ENTRY_KINDS),
  for: text(500),
  label: z.optional(text(100)),
  paths: list(text(500), 500),
  needs: z.optional(list(text(500), 20)),
  sometimes: flag,
});

const property = z.object({
  name: z.string().check(z.regex(/^(?!constructor$)[a-zA-Z][\w-]{0,39}$/)),
  type: z.enum(PROPERTY_TYPES),
  param: z.optional(param),
  choices: z.optional(z.record(text(100), z.record(param, z.string()))),
  live: z.optional(list(param, 20)),
  first: z.optional(z.int()),
  step: z.optional(z.int()),
  unshown: flag,
  marked: flag,
});

const listing = z.object({
  name: z.string().check(z.regex(/^find_[a-z\d_]{1,40}$/)),
  // A browser reads two slashes, or a backslash, as the start of another site's address.
  address: z.string().check(z.regex(/^\/(?![/\\])\S*$/)),
  properties: list(property, 30),
});

export const LEARNED: StoredFormat<Learned> = {
  noun: 'file from wcc learn',
  version: 1,
  schema: z.object({ formatVersion: z.int(), entries: list(entry, 1000), listings: list(listing, 10) }),
};
