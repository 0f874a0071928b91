// A script tag that waits for an agent leaves this on the document, for whichever copy starts the runtime.
import type { VisitorNotes } from '../dom/visitor-notes.js';
import { WAITING_KEY } from '../model/keys.js';
import type { Registry } from '../webmcp/registry.js';

export interface Waiting {
  version: string;
  notes: VisitorNotes;
  /** The tools that it has registered, once there is a context. */
  registry?: Registry;
  /** Loads the tag's engine, and starts it. It never rejects. */
  wake(): Promise<unknown>;
}

export const WAITING = Symbol.for(WAITING_KEY);

export const waitingTag = (): Waiting | undefined => Reflect.get(document, WAITING) as Waiting | undefined;

/** Ends the wait. The tag then joins the runtime, and brings its settings and its elements. */
export function takeOverFromTag(): Waiting | undefined {
  const waiting = waitingTag();
  Reflect.deleteProperty(document, WAITING);
  void waiting?.wake();
  return waiting;
}
