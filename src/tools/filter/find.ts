import { findingOf } from '../descriptor.js';
import type { Finder } from '../tool.js';
import { filterSchema } from './schema.js';

export const filter: Finder = {
  find: ({ filters }) => filters.map((target) => ({ ...findingOf(target), inputSchema: filterSchema(target) })),
};
