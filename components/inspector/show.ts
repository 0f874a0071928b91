import { lazily } from '../../src/dom/chunks.js';
import { create, fromDocument, query } from '../../src/dom/node.js';
import { messageOf } from '../../src/model/text.js';

// Full Lit creates a Trusted Types policy on import, so it is loaded only for the inspector.
const load = lazily(() => import('./register.js'));

let added: Element | undefined;

/** Adds or removes the inspector that the `inspect` setting asks for, and defines one that the owner has placed. */
export function showInspector(isWanted: boolean): void {
  if (!isWanted) added = void added?.remove();
  // It may have gone into a dialog in a shadow root.
  const placed = added?.isConnected ? added : query(document, 'wcc-inspector');
  if (isWanted && !placed) fromDocument(document, 'body').append((added = create('wcc-inspector')));
  if (isWanted || placed)
    load().catch((error: unknown) => console.warn(`wcc-capabilities: the inspector did not load. ${messageOf(error)}`));
}
