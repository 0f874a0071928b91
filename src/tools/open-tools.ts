// What agents are told about the built-in tools before any scan. The build puts it into the loader.
import { objectSchema, openSchema } from '../model/schema.js';
import { BUILT_IN } from './built-in.js';
import { describe, withOpenNote } from './descriptor.js';

export const OPEN_TOOLS = BUILT_IN.map((tool) => {
  const { name, description, inputSchema, annotations } = describe(tool, { evidence: [] });
  const { required = [], additionalProperties: differsByPage } = inputSchema;
  const properties = Object.entries(inputSchema.properties).filter(([key]) => required.includes(key));
  return {
    name,
    description: differsByPage ? withOpenNote(description) : description,
    inputSchema: openSchema(objectSchema(Object.fromEntries(properties), required)),
    annotations,
  };
});
