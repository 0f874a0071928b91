import type { Edits } from '../../dom/edits.js';
import { fromDocument, isConnected } from '../../dom/node.js';
import { focus } from './events.js';

export function focused(root: Document | ShadowRoot = document): Element | undefined {
  const active = root instanceof ShadowRoot ? root.activeElement : fromDocument(root, 'activeElement');
  return active?.shadowRoot ? (focused(active.shadowRoot) ?? active) : (active ?? undefined);
}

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
