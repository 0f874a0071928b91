import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { digest } from '../../model/text.js';

const result = z.object({
  /** A tool's name, or the manifest's path. */
  subject: z.string(),
  route: z.string(),
  status: z.enum(['passed', 'failed', 'skipped']),
  detail: z.string(),
  /** A digest of the tool's property types, risk and hints. */
  contract: z.string(),
  productVersion: z.string(),
  browserVersion: z.string(),
  checkedAt: z.string(),
  /** Set where the result was taken over from an earlier run. */
  resumed: z.optional(z.boolean()),
});

const schema = z.looseObject({ formatVersion: z.int(), target: z.string(), results: z.array(result) });

export type Result = z.infer<typeof result>;
export type Verification = z.infer<typeof schema>;
export type Outcome = Pick<Result, 'status' | 'detail'>;

export const VERIFICATION = { noun: 'record of wcc verify', version: 1, schema };

/** Where the last run for a target is kept, for `--resume` with no file. */
export function lastRunFile(target: string): string {
  return join(
    process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
    'wcc-capabilities',
    `verify-${digest(target)}.json`,
  );
}
