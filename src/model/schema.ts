/** What an agent can set a control to. */
export type Value = string | number | boolean | string[];
export type Values = Record<string, Value>;

/** Flat on purpose: some model APIs reject a whole tool list for one `oneOf`. */
export interface PropertySchema {
  type: 'string' | 'number' | 'integer' | 'boolean' | 'array';
  description?: string;
  enum?: string[];
  items?: PropertySchema;
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: 'date' | 'email' | 'uri';
}

export interface InputSchema {
  type: 'object';
  properties: Record<string, PropertySchema>;
  required?: string[];
  additionalProperties?: boolean;
}

/** One that takes any further property, for a tool whose properties differ by page. */
export const openSchema = (schema: InputSchema): InputSchema => ({ ...schema, additionalProperties: true });

export function objectSchema(properties: Record<string, PropertySchema>, required: string[] = []): InputSchema {
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

/** Our own properties, of `filter` and the readers, which are no part of a contract. */
export const CLEAR: PropertySchema = { type: 'boolean', description: 'Lift all filters first' };
export const WHOLE: PropertySchema = { type: 'boolean', description: 'Also menus and comments' };
export const ROWS: Record<string, PropertySchema> = {
  query: { type: 'string', description: 'Only rows with these words' },
  columns: { type: 'array', items: { type: 'string' }, description: 'Only these fields' },
};

export function keepingOnly(schema: InputSchema, keeps: (name: string) => boolean): InputSchema {
  const properties = Object.fromEntries(Object.entries(schema.properties).filter(([name]) => keeps(name)));
  return { ...schema, properties, ...(schema.required && { required: schema.required.filter(keeps) }) };
}
