import { shorten } from '../../model/text.js';

const LONGEST = 200;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const shown = (value: unknown): string => (value === undefined ? 'nothing' : shorten(JSON.stringify(value), LONGEST));

/**
 * Where an answer is not as expected, a line for each place. What the expectation leaves out does not count, so a list
 * is compared by its first entries. `[]` expects an empty list, `null` no value, and `{ contains }` a part of a text.
 */
export function differences(expected: unknown, actual: unknown, path = ''): string[] {
  const differs = (wanted = shown(expected)): string[] => [`${path}: expected ${wanted}, got ${shown(actual)}`];
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual) || (expected.length === 0 && actual.length > 0)) return differs();
    return expected.flatMap((entry, index) => differences(entry, actual[index], `${path}[${index}]`));
  }
  if (!isRecord(expected)) return expected === (actual ?? null) ? [] : differs();
  const { contains } = expected;
  if (typeof contains === 'string' && !isRecord(actual))
    return typeof actual === 'string' && actual.includes(contains) ? [] : differs(`a text with ${shown(contains)}`);
  if (!isRecord(actual)) return differs();
  return Object.entries(expected).flatMap(([key, value]) =>
    differences(value, Object.hasOwn(actual, key) ? actual[key] : undefined, path ? `${path}.${key}` : key),
  );
}
