import * as z from 'zod/mini';
import { RISK_ORDER } from '../../model/contract.js';
import { SCAN_VERSION } from '../../model/history.js';
import { save } from '../files.js';
import { VERSION } from '../package.js';

/** `site` is a position in `sites`, so that a run can be replayed on another copy of them. */
const step = z.discriminatedUnion('action', [
  z.object({ action: z.literal('open'), site: z.int(), path: z.string() }),
  z.object({ action: z.literal('close'), site: z.int() }),
  z.object({
    action: z.literal('run'),
    site: z.int(),
    name: z.string(),
    input: z.record(z.string(), z.unknown()),
    contract: z.object({ properties: z.record(z.string(), z.string()), risk: z.enum(RISK_ORDER) }),
  }),
]);

const schema = z.object({
  formatVersion: z.int(),
  scanVersion: z.optional(z.int()),
  productVersion: z.optional(z.string()),
  sites: z.array(z.string()),
  steps: z.array(step),
});

export type Step = z.infer<typeof step>;
export type Recorder = (step: Step) => Promise<void>;

export const RECORDING = { noun: 'recorded run', version: 1, schema };

/** Saves the run after each step. It holds what was typed, so only its owner may read the file. */
export function recorderFor(file: string, sites: string[]): Recorder {
  const steps: Step[] = [];
  return (next) => {
    steps.push(next);
    const recording: z.infer<typeof schema> = {
      formatVersion: RECORDING.version,
      scanVersion: SCAN_VERSION,
      productVersion: VERSION,
      sites,
      steps,
    };
    return save(file, `${JSON.stringify(recording, null, 2)}\n`, 0o600);
  };
}
