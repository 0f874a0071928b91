import { invalidChoice } from '../act/invalid-choice.js';
import { readDates } from '../controls/date-formats.js';
import { findChoice } from '../controls/field.js';
import { refused } from '../model/answer.js';
import { LIMITS } from '../model/limits.js';
import type { InputSchema, PropertySchema, Values } from '../model/schema.js';
import { shorten, tidy } from '../model/text.js';

const FORMATS = { email: /^([^\s@]+@[^\s@]+)?$/, uri: /^([a-z][a-z\d+.-]*:\S+)?$/i };

function fitsNumber(
  { type, minimum = -Infinity, maximum = Infinity, multipleOf }: PropertySchema,
  value: number,
): boolean {
  const steps = multipleOf ? value / multipleOf : 0;
  const isOfType = type === 'integer' ? Number.isSafeInteger(value) : Number.isFinite(value);
  return isOfType && value >= minimum && value <= maximum && Math.abs(steps - Math.round(steps)) < 1e-7;
}

function fitsText(
  { minLength = 0, maxLength = LIMITS.inputLength, pattern, format }: PropertySchema,
  text: string,
): boolean {
  // The length is checked first, so that a page's pattern never runs on a huge text.
  if (text.length < minLength || text.length > maxLength) return false;
  if (format === 'date') return text === '' || readDates(text)[0] === text;
  return (!pattern || new RegExp(pattern, 'u').test(text)) && (!format || FORMATS[format].test(text));
}

/** The value as the schema has it, or undefined if it does not fit. */
function parse(schema: PropertySchema, value: unknown): unknown {
  const { type, enum: choices, items = { type: 'string' } } = schema;
  // One choice is a list of one.
  if (type === 'array' && typeof value === 'string') return parse(schema, [value]);
  if (type === 'array') {
    const parsed =
      Array.isArray(value) && value.length <= LIMITS.choices
        ? [...(value as unknown[])].map((item) => parse(items, item))
        : [undefined];
    return parsed.includes(undefined) ? undefined : [...new Set(parsed)];
  }
  if (type === 'boolean') return typeof value === type ? value : undefined;
  if (type !== 'string') return typeof value === 'number' && fitsNumber(schema, value) ? value : undefined;
  if (typeof value !== 'string' || !fitsText(schema, value)) return undefined;
  return choices
    ? findChoice(
        choices.map((label) => ({ label })),
        value,
      )?.label
    : value;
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
    values[field] = parse(property, value);
    if (values[field] !== undefined) continue;
    const message = `${field} ${value === undefined ? 'is required, and must' : 'must'} be ${expectationOf(property)}.`;
    const choices = property.enum ?? property.items?.enum;
    throw choices
      ? invalidChoice(field, typeof value === 'string' ? value : '', choices, message)
      : refused('invalid_input', message, { field });
  }
  return values as Input;
}
