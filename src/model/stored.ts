import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import type * as z from 'zod/mini';

/** A kind of file that users keep, such as a manifest. */
export interface StoredFormat<Data> {
  /** What it is, as in "not a valid manifest". */
  noun: string;
  version: number;
  schema: z.ZodMiniType<Data>;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // Engines differ in whether their own message names a place.
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const [first] = errors;
    if (!first) throw cause;
    const lines = text.slice(0, first.offset).split('\n');
    const problem = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new SyntaxError(
      `it is not JSON: ${problem} at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`,
      { cause },
    );
  }
}

function describe(issue: z.core.$ZodIssue): string {
  const place =
    issue.path
      .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
      .join('')
      .slice(1) || 'the top level';
  if (issue.code === 'invalid_value') return `${place} must be one of ${issue.values.join(', ')}`;
  return issue.code === 'invalid_type' ? `${place} must be of type ${issue.expected}` : `${place} is not valid`;
}

/** Reads a stored file's text. Throws an error that names the place and the cause. */
export function parseStored<Data>({ noun, version, schema }: StoredFormat<Data>, text: string): Data {
  const data = parseJson(text.replace(/^\ufeff/, ''));
  const stated = (data as { formatVersion?: unknown } | null)?.formatVersion;
  if (typeof stated === 'number' && stated > version) {
    throw new RangeError(
      `its format is version ${stated}, and this release reads up to ${version}; upgrade wcc-capabilities`,
    );
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new TypeError(`it is not a valid ${noun}: ${describe(parsed.error.issues[0] as z.core.$ZodIssue)}`);
}
