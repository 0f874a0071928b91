// Code, exactly: highlighters put each token, and often each line, into an element of its own.
import { attribute, matches, rawText, tagOf } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { READING_MARKUP } from '../../lexicon/markup.js';
import { LIMITS } from '../../model/limits.js';
import { visibleIn } from '../../model/text.js';
import type { PageTree } from '../../tree/page-tree.js';
import { codeOf } from '../../tree/roles.js';
import { childrenOf, isElement, isText, lineage, nodesOf, within, wrappedBy } from '../../tree/structure.js';
import { isIllegible, type Style } from '../../tree/visibility.js';
import { isFlexRow } from './layout.js';

const isLineNumber = (cell: Element): boolean =>
  matches(cell, ':is(td,th):not(:last-child)') && /^\d*$/.test(rawText(cell).trim());

/** A source file is often a table, with a line's number in one cell and the line in the next. */
function isTableOfLines(tree: PageTree, element: Element): boolean {
  const rows = tagOf(element) === 'table' ? within(element, 'tr', 200).slice(0, 3) : [];
  const isLine = (row: Element): boolean => {
    const cells = childrenOf(row, 5);
    const line = cells.pop();
    const keepsSpaces = (part: Element): boolean =>
      tagOf(part) === 'pre' || /^(preserve|break-spaces)$/.test(tree.styleOf(part)('white-space-collapse'));
    return line !== undefined && cells.length > 0 && cells.every(isLineNumber) && wrappedBy(line).some(keepsSpaces);
  };
  return rows.length > 1 && rows.every(isLine);
}

/** Where white space counts. A paragraph that keeps its line breaks is not code. */
export const isCode = (tree: PageTree, element: Element, style: Style): boolean =>
  tagOf(element) === 'pre' ||
  isTableOfLines(tree, element) ||
  (tagOf(element) === 'code' && style('display') !== 'inline' && style('white-space-collapse') === 'preserve');

/** `isSeen` says whether an element in the code is drawn. */
export function* codeIn(tree: PageTree, block: Element, isSeen: (element: Element) => boolean): Steps<string> {
  const canBeCopied = tree.styleOf(block)('user-select') !== 'none';
  // Line numbers, prompts and buttons are beside the code, and a visitor's copy has none of them.
  const isBeside = (element: Element): boolean =>
    matches(element, 'button,svg,[aria-hidden=true]') ||
    (tagOf(block) === 'table' && isLineNumber(element)) ||
    READING_MARKUP.lineNumber.test(codeOf(element)) ||
    (canBeCopied && tree.styleOf(element)('user-select') === 'none');
  const isLine = (element: Element): boolean =>
    !/^(inline|contents|table-cell)/.test(tree.styleOf(element)('display')) && !matches(element, 'td');
  let count = 0;

  function* read(parent: Element, depth: number): Steps<string> {
    const style = tree.styleOf(parent);
    const isRow = isFlexRow(style);
    const dropsBlanks = /flex|grid|table(?!-cell)/.test(style('display')) || matches(parent, 'table,tbody,tr');
    const isLegible = !isIllegible(tree.styleOf(parent));
    const pieces: string[] = [];
    const endLine = (): unknown => pieces.length > 0 && !pieces.at(-1)?.endsWith('\n') && pieces.push('\n');
    for (const node of nodesOf(parent)) {
      if (++count % 64 === 0) yield;
      if (isText(node) && isLegible && (!dropsBlanks || node.data.trim())) pieces.push(node.data);
      if (!isElement(node) || depth > LIMITS.depth || !isSeen(node) || isBeside(node)) continue;
      const inner = tagOf(node) === 'br' ? '\n' : yield* read(node, depth + 1);
      if (isLine(node) && !isRow && tagOf(node) !== 'br') {
        endLine();
        pieces.push(inner.replace(/\n?$/, '\n'));
      } else if (inner) pieces.push(inner);
    }
    return pieces.join('');
  }

  return visibleIn(yield* read(block, 0))
    .replaceAll('\xa0', ' ')
    .replace(/^\n+/, '')
    .trimEnd();
}

export function languageOf(block: Element): string {
  const near = [...lineage(block, 2), ...childrenOf(block, 1)];
  const stated = near.map(
    (each) => attribute(each, 'data-language') || /\blang(?:uage)?-(\S+)/.exec(attribute(each, 'class'))?.[1],
  );
  return stated.find((name) => name && /^[\w+#-]{1,15}$/.test(name)) ?? '';
}
