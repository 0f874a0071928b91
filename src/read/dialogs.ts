import { matches, query, queryAll } from '../dom/node.js';
import { closest, contains } from '../dom/tree.js';
import { isInExcluded, type View } from '../dom/view.js';
import type { Page } from '../scan/page.js';

export const isRead = (view: View, element: Element): boolean => view.isShown(element) && !isInExcluded(view, element);

/** A component may draw a dialog around content that is slotted into it. */
export function openDialogs({ view, inventory }: Page): Element[] {
  const dialogs = inventory.roots
    .flatMap((root) => queryAll(root, 'dialog[open],[role=dialog],[role=alertdialog]'))
    .filter(
      (dialog) =>
        isRead(view, dialog) &&
        !closest(dialog, '[aria-hidden=true]') &&
        (matches(dialog, 'dialog,[aria-modal=true]') || isHeldOpen(view, dialog)),
    );
  return dialogs.filter((dialog) => !dialogs.some((outer) => outer !== dialog && contains(outer, dialog)));
}

/** One that does not say that it is modal shows it by keeping the focus, or by shutting the rest off. */
const isHeldOpen = (view: View, dialog: Element): boolean =>
  matches(dialog, ':focus-within') ||
  Boolean(query(view.document, 'body > :is([aria-hidden=true],[inert]):has(h1,main,table,ul)'));
