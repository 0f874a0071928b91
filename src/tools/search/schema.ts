import { objectSchema, type InputSchema } from '../../model/schema.js';
import type { Target } from '../../offer/target.js';
import { DEFINITIONS } from '../definitions.js';
import { propertySchemas, requiredNames } from '../target-schema.js';

/** With `mostChoices` at `Infinity`, this is the schema that a call is checked against. */
export function searchSchema(target: Target, mostChoices?: number): InputSchema {
  const properties = { ...DEFINITIONS.search.inputSchema.properties, ...propertySchemas(target, mostChoices) };
  return objectSchema(properties, [...new Set(['query', ...requiredNames(target)])]);
}
