import type { Target } from '../../classify/target.js';
import { objectSchema, type InputSchema } from '../../model/schema.js';
import { propertySchemas, requiredNames } from '../target-schema.js';

export const QUERY_SCHEMA = objectSchema({ query: { type: 'string' } }, ['query']);

/** With `mostChoices` at `Infinity`, this is the schema that a call is checked against. */
export function searchSchema(target: Target, mostChoices?: number): InputSchema {
  const properties = { ...QUERY_SCHEMA.properties, ...propertySchemas(target, mostChoices) };
  return objectSchema(properties, [...new Set(['query', ...requiredNames(target)])]);
}
