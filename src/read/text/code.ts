// Code, exactly: highlighters put each token, and often each line, into an element of its own.
import { codeOf } from '../../dom/names.js';
import { attribute, matches, tagOf } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { isIllegible } from '../../dom/text.js';
import { childrenOf, isElement, isText, lineage, nodesOf } from '../../dom/tree.js';
import type { Style, View } from '../../dom/view.js';
import { READING_MARKUP } from '../../lexicon/markup.js';
import { LIMITS } from '../../model/limits.js';
import { visibleIn } from '../../model/text.js';
import { isFlexRow } from './layout.js';

/** Where white space counts. A paragraph that keeps its line breaks is not code. */
export const isCode = (element: Element, style: Style): boolean =>
  tagOf(element) === 'pre' ||
  (tagOf(element) === 'code' && style('display') !== 'inline' && style('white-space-collapse') === 'preserve');

/** `isSeen` says whether an element in the code is drawn. */
export function* codeIn(view: View, block: Element, isSeen: (element: Element) => boolean): Steps<string> {
  const canBeCopied = view.styleOf(block)('user-select') !== 'none';
  // Line numbers, prompts and buttons are beside the code, and a visitor's copy has none of them.
  const isBeside = (element: Element): boolean =>
    matches(element, 'button,svg,[aria-hidden=true]') ||
    READING_MARKUP.lineNumber.test(codeOf(element)) ||
    (canBeCopied && view.styleOf(element)('user-select') === 'none');
  const isLine = (element: Element): boolean =>
    !/^(inline|contents|table-cell)/.test(view.styleOf(element)('display')) && !matches(element, 'td');
  let count = 0;

  function* read(parent: Element, depth: number): Steps<string> {
    const style = view.styleOf(parent);
    const isRow = isFlexRow(style);
    const dropsBlanks = /flex|grid|table/.test(style('display')) || matches(parent, 'table,tbody,tr');
    const isLegible = !isIllegible(view, parent);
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
