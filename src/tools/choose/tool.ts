import { objectSchema, openSchema } from '../../model/schema.js';
import { findingOf } from '../descriptor.js';
import { propertySchemas } from '../target-schema.js';
import type { Tool } from '../tool.js';

export const choose: Tool = {
  name: 'choose',
  category: 'filter',
  rank: 55,
  description: 'Show a tab, variant or section and read the page.',
  inputSchema: openSchema(objectSchema({})),
  find: ({ choosers }) =>
    choosers ? [{ ...findingOf(choosers), inputSchema: objectSchema(propertySchemas(choosers)), isRecent: true }] : [],
  load: () => import('./run.js'),
};
