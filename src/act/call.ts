import type { Edits } from '../dom/edits.js';
import type { Steps } from '../dom/steps.js';
import type { View } from '../dom/view.js';
import type { Offer } from '../classify/offer.js';
import type { Withheld } from '../classify/verdict.js';
import type { Memory } from '../model/memory.js';
import type { Settings } from '../model/settings.js';

/** What outlasts a call, for the life of the document. */
export interface Tab {
  /** Set between answering and leaving. */
  isLeaving: boolean;
  /** The last query that had an effect in this document. */
  lastQuery?: string;
  /** The page's content when a sign of being busy last outlasted a whole wait with nothing happening. */
  stalledAt?: string;
  /** Ends the guard that the last call left behind. */
  liftGuard?: () => void;
}

/** What the runtime lends to one call. */
export interface Call {
  tool: string;
  signal: AbortSignal;
  /** Aborts when the runtime stops. */
  lifetime: AbortSignal;
  settings: Settings;
  edits: Edits;
  memory: Memory;
  tab: Tab;
  /** Scans and classifies the live page afresh, or a page that was read ahead. */
  survey(view?: View, settings?: Settings): Steps<Offer>;
  /** The tools that the last scan dropped, for a limit or for want of approval. */
  dropped(): Withheld[];
  /** The name under which a tool is registered, if it is. */
  registeredName(tool: string): string | undefined;
  /** Adds a step to the run record. */
  step(description: string): void;
}
