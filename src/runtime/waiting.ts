// How a tag that waits for an agent meets the runtime, whichever copy starts that. These members are only ever added to.
import type { VisitorNotes } from '../dom/visitor-notes.js';
import { WAITING_KEY } from '../model/keys.js';
import type { OpenTools } from '../webmcp/context.js';

export interface Handover {
  notes: VisitorNotes;
  openTools?: OpenTools;
}

export interface Waiting {
  /** Loads the tag's engine, and starts it. */
  wake(): Promise<unknown>;
  /** Ends the wait. */
  handOver(): Handover;
}

export const WAITING = Symbol.for(WAITING_KEY);

export const waitingTag = (): Waiting | undefined => Reflect.get(document, WAITING) as Waiting | undefined;
