// A recorded run, which `wcc mcp --record` and the inspector write and `wcc replay` reads.
import * as z from 'zod/mini';
import { RISK_ORDER } from './contract.js';

/** A position in `sites`, so that a run can be replayed on another copy of them. */
const site = z._default(z.int(), 0);

const filled = z.record(z.string(), z.unknown()).check(z.refine((value) => Object.keys(value).length > 0));

const step = z.discriminatedUnion('action', [
  z.object({ action: z.literal('open'), site, path: z.string() }),
  z.object({ action: z.literal('close'), site }),
  z.object({
    action: z.literal('run'),
    site,
    name: z.string(),
    input: z._default(z.record(z.string(), z.unknown()), {}),
    /** A step that is written by hand may have none. */
    contract: z.optional(z.object({ properties: z.record(z.string(), z.string()), risk: z.enum(RISK_ORDER) })),
  }),
  z.object({ action: z.literal('expect'), answer: filled }),
  z.object({ action: z.literal('ask'), question: z.string(), as: z.optional(z.string().check(z.regex(/^\w+$/))) }),
]);

const schema = z.object({
  formatVersion: z.int(),
  productVersion: z.optional(z.string()),
  sites: z.array(z.string()),
  steps: z.array(step),
});

export type Step = z.infer<typeof step>;
export type Recording = z.infer<typeof schema>;

/** Version 2 adds the `expect` and `ask` steps. */
export const RECORDING = { noun: 'recorded run', version: 2, schema };
