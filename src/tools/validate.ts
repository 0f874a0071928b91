import * as z from 'zod/mini';
import { findChoice } from '../act/fill/choices.js';
import { invalidChoice } from '../act/invalid-choice.js';
import { refused } from '../model/answer.js';
import { LIMITS } from '../model/limits.js';
import type { InputSchema, PropertySchema, Values } from '../model/schema.js';
import { shorten, tidy } from '../model/text.js';

const FORMATS = { email: /^([^\s@]+@[^\s@]+)?$/, uri: /^([a-z][a-z\d+.-]*:\S+)?$/i };

function validatorFor(schema: PropertySchema): z.ZodMiniType {
  const {
    type,
    enum: choices,
    items,
    minimum,
    maximum,
    multipleOf,
    minLength = 0,
    maxLength,
    pattern,
    format,
  } = schema;
  if (type === 'boolean') return z.boolean();
  if (type === 'array') return z.array(validatorFor(items ?? { type: 'string' })).check(z.maxLength(LIMITS.choices));
  if (type !== 'string') {
    return (type === 'integer' ? z.int() : z.number()).check(
      z.gte(minimum ?? -Infinity),
      z.lte(maximum ?? Infinity),
      ...(multipleOf ? [z.multipleOf(multipleOf)] : []),
    );
  }
  // The length is checked first and alone, so that a page's pattern never runs on a huge text.
  const text = z.string().check(z.maxLength(maxLength ?? LIMITS.inputLength, { abort: true }), z.minLength(minLength));
  if (format === 'date') return z.union([z.literal(''), z.iso.date()]);
  if (!choices)
    return text.check(
      ...[pattern && new RegExp(pattern, 'u'), format && FORMATS[format]].flatMap((form) =>
        form ? z.regex(form) : [],
      ),
    );
  const labelled = choices.map((label) => ({ label }));
  return z.pipe(
    z.pipe(
      text,
      z.transform((label) => findChoice(labelled, label)?.label),
    ),
    z.enum(choices),
  );
}

function expectationOf(schema: PropertySchema): string {
  const { type, enum: choices, items, minimum, maximum, multipleOf, minLength, maxLength, pattern, format } = schema;
  if (type === 'boolean') return 'true or false';
  if (type === 'array') return `a list, each item ${expectationOf(items ?? { type: 'string' })}`;
  if (choices) return 'one of the allowed choices';
  const limits =
    type === 'string'
      ? [
          minLength && `at least ${minLength} characters`,
          `at most ${maxLength ?? LIMITS.inputLength} characters`,
          format && (format === 'date' ? 'a real date as YYYY-MM-DD' : `as an ${format}`),
          pattern && `matching ${shorten(pattern, 100)}`,
        ]
      : [
          minimum !== undefined && `at least ${minimum}`,
          maximum !== undefined && `at most ${maximum}`,
          multipleOf && `in steps of ${multipleOf}`,
        ];
  return [{ string: 'text', number: 'a number', integer: 'a whole number' }[type], ...limits.filter(Boolean)].join(
    ', ',
  );
}

/** The input as the tool may use it, with choices in their own letter case. Throws `invalid_input` otherwise. */
export function validate<Input = Values>(schema: InputSchema, input: unknown): Input {
  const given = input ?? {};
  if (typeof given !== 'object' || Array.isArray(given))
    throw refused('invalid_input', 'The input must be an object.', { allowed: Object.keys(schema.properties) });
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(schema.properties, key));
  if (unknown !== undefined) {
    const field = shorten(tidy(unknown), 40);
    throw invalidChoice(field, field, Object.keys(schema.properties), `There is no property named ${field} here.`);
  }
  const values: Record<string, unknown> = {};
  for (const [field, property] of Object.entries(schema.properties)) {
    const value: unknown = Object.hasOwn(given, field) ? Reflect.get(given, field) : undefined;
    if (value === undefined && !schema.required?.includes(field)) continue;
    const parsed = validatorFor(property).safeParse(value);
    if (parsed.success) {
      values[field] = Array.isArray(parsed.data) ? [...new Set(parsed.data)] : parsed.data;
      continue;
    }
    const message = `${field} ${value === undefined ? 'is required, and must' : 'must'} be ${expectationOf(property)}.`;
    const choices = property.enum ?? property.items?.enum;
    throw choices
      ? invalidChoice(field, typeof value === 'string' ? value : '', choices, message)
      : refused('invalid_input', message, { field });
  }
  return values as Input;
}
