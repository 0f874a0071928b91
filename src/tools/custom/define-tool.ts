import { zodToJsonSchema } from 'zod-to-json-schema';
import { toJSONSchema } from 'zod/v4/core';
import type { AnswerError } from '../../model/answer.js';
import type { CustomTool } from '../../model/custom-tool.js';
import { TOOL_NAME } from '../../model/opt-in.js';
import { RISK_LEVELS, type SideEffect } from '../../model/risk.js';
import { objectSchema, type InputSchema } from '../../model/schema.js';
import { shorten, tidy } from '../../model/text.js';

interface Issue {
  path: PropertyKey[];
  message: string;
}

/** What Zod 3, Zod 4 and Zod Mini schemas have in common. */
export interface InputParser<Input> {
  safeParseAsync(
    input: unknown,
  ): Promise<{ success: true; data: Input } | { success: false; error: { issues: Issue[] } }>;
}

export interface ToolDefinition<Input> {
  name: string;
  description: string;
  /** A Zod object schema. Leave it out for a tool with no arguments. */
  input?: InputParser<Input>;
  /** Anything above `local` makes the browser ask the visitor first. */
  sideEffect: Exclude<SideEffect, 'destructive_or_financial'>;
  execute(input: Input, context: { signal: AbortSignal }): unknown;
}

function jsonSchemaOf(input: object): InputSchema {
  // zod-to-json-schema silently gives an empty schema for Zod 4.
  const converted =
    '_zod' in input
      ? toJSONSchema(input as never, { io: 'input' })
      : zodToJsonSchema(input as never, { $refStrategy: 'none' });
  const { $schema: _, ...schema } = converted as Record<string, unknown>;
  if (schema.type !== 'object')
    throw new TypeError('defineTool: input must be a Zod object schema, such as z.object({ … }).');
  return { properties: {}, ...schema } as unknown as InputSchema;
}

function errorOf({ path, message }: Issue, { properties }: InputSchema): AnswerError {
  const field = shorten(path.map(String).join('.'), 60);
  const allowed = Object.hasOwn(properties, field) ? properties[field]?.enum : undefined;
  return {
    code: 'invalid_input',
    message: shorten(tidy(field ? `${field}: ${message}` : message), 300),
    ...(field && { field }),
    ...(allowed && { allowed }),
  };
}

/** Makes an application's own function into a tool, to pass to `register`. Throws if the definition is invalid. */
export function defineTool<Input = Record<string, never>>(definition: ToolDefinition<Input>): CustomTool {
  const { name, description, input, sideEffect, execute } = definition;
  if (typeof name !== 'string' || !TOOL_NAME.test(name))
    throw new TypeError('defineTool: name must be 1 to 64 letters, digits, "_", "-" or ".".');
  if (!description || typeof execute !== 'function')
    throw new TypeError(`defineTool: ${name} needs a description and an execute function.`);
  if (!Object.hasOwn(RISK_LEVELS, sideEffect))
    throw new TypeError(`defineTool: ${name} needs a sideEffect of none, local, reversible_account or persistent.`);
  if (RISK_LEVELS[sideEffect] === 'critical') {
    throw new TypeError(
      `defineTool: ${name} deletes or spends, which a tool may not do. Have it open the application's own confirmation, with sideEffect "local".`,
    );
  }
  const inputSchema = input ? jsonSchemaOf(input) : objectSchema({});
  const parse: CustomTool['parse'] = async (given) => {
    const isOpen = Boolean(inputSchema.additionalProperties);
    const unknown =
      typeof given === 'object' && !isOpen
        ? Object.keys(given ?? {}).find((key) => !Object.hasOwn(inputSchema.properties, key))
        : undefined;
    if (unknown !== undefined) {
      return {
        error: {
          ...errorOf({ path: [unknown], message: 'There is no such property.' }, inputSchema),
          allowed: Object.keys(inputSchema.properties),
        },
      };
    }
    const parsed = await input?.safeParseAsync(given);
    if (!parsed) return { value: {} };
    return parsed.success ? { value: parsed.data } : { error: errorOf(parsed.error.issues[0] as Issue, inputSchema) };
  };
  return Object.freeze({ name, description, sideEffect, inputSchema, parse, execute });
}
