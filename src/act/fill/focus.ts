import { focus, focused } from '../../controls/keyboard.js';
import { isConnected } from '../../dom/node.js';
import type { Edits } from '../../safety/edits.js';

/** Where the visitor has the focus. Left in a form that we have filled in, their next Enter would submit it. */
export function noteFocus(edits: Edits): { isInDraft: boolean; restore(): void } {
  const [theirs, began] = [focused(), performance.now()];
  return {
    isInDraft: theirs !== undefined && edits.has(theirs),
    restore() {
      const now = focused();
      const hasMovedIt = (edits.lastPress()?.at ?? 0) > began || (now !== undefined && edits.has(now));
      if (now === theirs || hasMovedIt) return;
      if (now instanceof HTMLElement) now.blur();
      if (theirs && isConnected(theirs)) focus(theirs);
    },
  };
}
