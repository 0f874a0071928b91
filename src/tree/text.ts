// Text as the eye sees it. Telling that forces layout, so a call does it, and the scan does not.
import { rawText } from '../dom/node.js';
import { finish, type Steps } from '../dom/steps.js';
import { tidy } from '../model/text.js';
import { gatherLines, type TextOptions } from './lines.js';
import type { PageTree } from './page-tree.js';
import { isIllegible, isScaledAway } from './visibility.js';

export function readLines(tree: PageTree, roots: Element[], options?: TextOptions): Steps<string[]> {
  return gatherLines(tree, roots, {
    ...options,
    skips: (element) => tree.concealment(element) ?? isScaledAway(tree.styleOf(element)),
    skipsTextOf: (element) => isIllegible(tree.styleOf(element)),
  });
}

export const linesOf = (tree: PageTree, roots: Element[], options?: TextOptions): string[] =>
  finish(readLines(tree, roots, options));

export function textOf(tree: PageTree, element: Element, options?: TextOptions): string {
  return linesOf(tree, [element], { limit: 300, ...options }).join(' ');
}

export const showsText = (tree: PageTree, element: Element): boolean =>
  tree.isShown(element) && textOf(tree, element, { limit: 1 }) !== '';

/** How much text some nodes hold, shown or not. It is quick, and only for weighing. */
export const lengthOf = (nodes: Node[]): number => nodes.reduce((sum, node) => sum + tidy(rawText(node)).length, 0);
