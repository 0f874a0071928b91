import { CLEAR, objectSchema, type InputSchema } from '../../model/schema.js';
import type { Target } from '../../offer/target.js';
import { propertySchemas } from '../target-schema.js';

/** A page's own property of the same name comes before ours. */
export function filterSchema(target: Target, mostChoices?: number): InputSchema {
  const properties = propertySchemas(target, mostChoices);
  return objectSchema({ ...properties, clear: properties.clear ?? CLEAR });
}
