import type { Page } from '../detect/page.js';
import { matches, query, queryAll } from '../dom/node.js';
import { perTree, type PageTree } from '../tree/page-tree.js';
import { MAIN } from '../tree/roles.js';
import { closest, contains, lineage } from '../tree/structure.js';
import { textOf } from '../tree/text.js';

/** A cover with less only says to wait. */
const LEAST_CHARS = 20;

/** A component may draw a dialog around content that is slotted into it. */
export function openDialogs({ tree, inventory }: Page): Element[] {
  const dialogs = inventory.roots
    .flatMap((root) => queryAll(root, 'dialog[open],[role=dialog],[role=alertdialog]'))
    .filter(
      (dialog) =>
        tree.isShown(dialog) &&
        !closest(dialog, '[aria-hidden=true]') &&
        (matches(dialog, 'dialog,[aria-modal=true]') || isHeldOpen(tree, dialog)),
    );
  if (dialogs.length === 0) return [coverOf(tree) ?? []].flat();
  return dialogs.filter((dialog) => !dialogs.some((outer) => outer !== dialog && contains(outer, dialog)));
}

/** One that does not say that it is modal shows it by keeping the focus, by covering the page, or by shutting the rest off. */
const isHeldOpen = (tree: PageTree, dialog: Element): boolean =>
  matches(dialog, ':focus-within') ||
  lineage(dialog).includes(coverOf(tree) as Element) ||
  Boolean(query(tree.document, 'body > :is([aria-hidden=true],[inert]):has(h1,main,table,ul)'));

/** A layer with something to read that covers the whole page is a dialog, whether or not it says so. */
const coverOf = perTree<void, Element | undefined>((tree) => {
  const top =
    tree.document === document && Document.prototype.elementFromPoint.call(document, innerWidth / 2, innerHeight / 2);
  const layer = top && lineage(top).findLast((near) => tree.styleOf(near)('position') === 'fixed');
  const content = query(tree.document, `${MAIN},h1`);
  if (!layer || !content || contains(layer, content) || !tree.isShown(layer)) return undefined;
  const { width, height } = Element.prototype.getBoundingClientRect.call(layer);
  return width * height > innerWidth * innerHeight * 0.9 && textOf(tree, layer).length > LEAST_CHARS
    ? layer
    : undefined;
});
