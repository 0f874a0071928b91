import type { SeenLists } from '../detect/list/result-list.js';
import type { Page } from '../detect/page.js';
import type { Steps } from '../dom/steps.js';
import { EarlyAnswer, failed, type Submission } from '../model/answer.js';
import type { Ask, Trace } from '../model/ask.js';
import type { Memory } from '../model/memory.js';
import type { InputSchema } from '../model/schema.js';
import type { Settings } from '../model/settings.js';
import type { Offer } from '../offer/offer.js';
import type { Edits } from '../safety/edits.js';
import type { Withheld } from '../safety/verdict.js';
import type { PageTree } from '../tree/page-tree.js';
import type { Reply } from './judge/outcome.js';

export type Reader = 'read_results' | 'read_page';

/** An action in this document whose outcome is not known yet: a read, a write, or a page load that has not come. */
export type Pending = { isAwaiting(): boolean } & (
  { ask: Ask; before: Trace; replies(): Reply[] } | { submission(page: Page): Submission } | { loadsUntil: number }
);

/** What outlasts a call, for the life of the document. */
export interface Tab {
  /** Set between answering and leaving. */
  isLeaving: boolean;
  /** Whether an action has succeeded in this document without leaving it. */
  hasAnswered?: boolean;
  /** Set once the tab has come back to this document from one that a call left it for. */
  isRestored?: boolean;
  pending?: Pending;
  /** Set while an action is under way. */
  isActing?: boolean;
  /** Finds the hits of the last search, where they are in a popup. */
  hits?: SeenLists['hits'];
  /** What each module keeps to itself, by `perTab`. */
  kept: Map<unknown, unknown>;
}

/** State that only the module that made it can reach, and that is let go when the runtime stops. */
export function perTab<State>(create: (call: Call) => State): (call: Call) => State {
  return (call) => {
    const { kept } = call.tab;
    if (!kept.has(create)) kept.set(create, create(call));
    return kept.get(create) as State;
  };
}

/** What the runtime lends to one call. */
export interface Call {
  tool: string;
  /** The id of its run in the record. */
  run: string;
  /** Aborts when the call must end: its caller has cancelled it, the runtime has stopped, or its time is up. */
  signal: AbortSignal;
  /** The same, but for the time limit. */
  cancelled: AbortSignal;
  /** Gives the call its whole time again. */
  restartDeadline(): void;
  /** Resolves when the caller should have the answer. */
  untilDelivered(): Promise<void>;
  /** Aborts when the runtime stops. */
  lifetime: AbortSignal;
  settings: Settings;
  edits: Edits;
  memory: Memory;
  tab: Tab;
  /** Scans and classifies the live page afresh, or a page that was read ahead. */
  survey(tree?: PageTree, settings?: Settings): Steps<Offer>;
  /** How long the page is known to have stayed as it is. */
  quietMs(): number;
  /** The names of the tools that an offer has something for. */
  toolsOffered(offer: Offer): string[];
  /** The tools that the last scan kept, and what it dropped for a limit or for want of approval. */
  selection():
    | { kept: { name: string; inputSchema: InputSchema; isPinned?: true; source?: 'learned' }[]; dropped: Withheld[] }
    | undefined;
  /** The name under which a tool is registered, if it is. */
  registeredName(tool: string): string | undefined;
  /** Adds a step to the run record. */
  step(description: string): void;
}

export function stopIfAborted({ signal }: Call): void {
  if (signal.aborted)
    throw signal.reason instanceof EarlyAnswer ? signal.reason : failed('aborted', 'The call was aborted.');
}

/** Under `approved-only`, a tool may have to do without some of the properties that the page offers. */
export function isApproved(call: Call, tool: string, property: string): boolean {
  const kept = call.selection()?.kept.find(({ name }) => name === tool);
  return !kept?.isPinned || Object.hasOwn(kept.inputSchema.properties, property);
}
