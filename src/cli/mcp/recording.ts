import type { Recording, Step } from '../../model/recording.js';
import { VERSION } from '../../model/version.js';
import { causeOf } from '../cause.js';
import { save } from '../files.js';
import { note } from '../terminal.js';

export type Recorder = (step: Step) => Promise<void>;

/** Saves the run after each step. It holds what was typed, so only its owner may read the file. */
export function recorderFor(file: string, sites: string[]): Recorder {
  const steps: Step[] = [];
  return (next) => {
    steps.push(next);
    const recording: Recording = {
      // It uses nothing of a later version, so every release can replay it.
      formatVersion: 1,
      productVersion: VERSION,
      sites,
      steps,
    };
    return save(file, `${JSON.stringify(recording, null, 2)}\n`, 0o600).catch((error: unknown) =>
      note(`${causeOf(error)} The step is saved with the next one.`),
    );
  };
}
