import { objectSchema } from '../../model/schema.js';
import { findingOf } from '../descriptor.js';
import { propertySchemas } from '../target-schema.js';
import type { Finder } from '../tool.js';

export const choose: Finder = {
  find: ({ choosers }) =>
    choosers ? [{ ...findingOf(choosers), inputSchema: objectSchema(propertySchemas(choosers)) }] : [],
};
