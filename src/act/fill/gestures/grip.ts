// What a gesture of several moves is lent, and how it waits for the page between them.
import type { Edits } from '../../../dom/edits.js';
import { pause } from '../../../dom/pause.js';
import { liveView, type Exclusions, type View } from '../../../dom/view.js';
import { EarlyAnswer, failed } from '../../../model/answer.js';
import type { Value } from '../../../model/schema.js';
import type { Page } from '../../../scan/page.js';

const LOOK_EVERY_MS = 25;

export interface Grip {
  /** The property's name, for errors. */
  name: string;
  /** The page as it was when the call began. */
  page: Page;
  /** Runs events as the agent's, behind the gate. */
  act: Edits['asAgent'];
  /** What both ends should hold, where the field is one end of a range. An open end is ''. */
  ends?: [Value, Value];
  exclusions: Exclusions;
  signal: AbortSignal;
}

export const viewNow = ({ exclusions }: Grip): View => liveView(exclusions);

/** Looks at the page until it sees something, or the time is up. */
export async function until<Seen>(grip: Grip, ms: number, look: (view: View) => Seen): Promise<Seen> {
  for (const deadline = performance.now() + ms; ; await pause(LOOK_EVERY_MS)) {
    const seen = look(viewNow(grip));
    if (seen || performance.now() > deadline || grip.signal.aborted) return seen;
  }
}

export const notKept = (name: string): EarlyAnswer =>
  failed('effect_not_observed', `The page did not keep the value of ${name}.`, { field: name });
