import { objectSchema, openSchema } from '../../model/schema.js';
import { findingOf } from '../descriptor.js';
import type { Tool } from '../tool.js';
import { filterSchema } from './schema.js';

export const filter: Tool = {
  name: 'filter',
  category: 'filter',
  rank: 20,
  description: 'Filter or sort the results. Sets what is given and keeps the rest.',
  inputSchema: openSchema(objectSchema({})),
  find: ({ filters }) => filters.map((target) => ({ ...findingOf(target), inputSchema: filterSchema(target) })),
  load: () => import('./run.js'),
};
