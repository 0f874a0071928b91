// How a tag that waits for an agent meets the runtime, whichever copy starts that. These members are only ever added to.
import type { VisitorNotes } from '../dom/visitor-notes.js';
import { WAITING_KEY } from '../model/keys.js';

export interface Handover {
  notes: VisitorNotes;
  /** Unregisters the open tools, if there are any. */
  openTools?: AbortController;
}

export interface Waiting {
  /** Loads the tag's engine, and starts it. */
  wake(): Promise<unknown>;
  /** Ends the wait. */
  handOver(): Handover;
}

export const WAITING = Symbol.for(WAITING_KEY);

export const waitingTag = (): Waiting | undefined => Reflect.get(document, WAITING) as Waiting | undefined;
