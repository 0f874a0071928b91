import type { InputSchema } from './schema.js';

export function keepingOnly(schema: InputSchema, keeps: (name: string) => boolean): InputSchema {
  const properties = Object.fromEntries(Object.entries(schema.properties).filter(([name]) => keeps(name)));
  return { ...schema, properties, ...(schema.required && { required: schema.required.filter(keeps) }) };
}
