import { attribute, isConnected, tagOf, typeOfNode } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { tidy } from '../model/text.js';
import type { PageTree } from './page-tree.js';
import { isElement, nodesOf } from './structure.js';
import { isBlock } from './visibility.js';

export interface TextOptions {
  /** Stop soon after this many characters. */
  limit?: number;

  /** Text to stand for an element and its content, or undefined to read it as usual. */
  replace?: (element: Element) => string | undefined;
}

/** What a way of reading passes over. A screen reader and an eye miss different things. */
interface Blindness {
  skips(element: Element): unknown;
  /** The same for the element's own text, but not its children. */
  skipsTextOf?(element: Element): boolean;
}

const UNREAD = /^(select|textarea|input|svg|canvas|video|audio)$/;
/** It tells how the word under it is read, and is no part of the sentence. */
export const RUBY_TEXT = /^r[tp]$/;
const BREAK = '\n';

/** The text under the roots, one tidy line for each block. The caller checks the roots' ancestors. */
export function* gatherLines(tree: PageTree, roots: Element[], options: TextOptions & Blindness): Steps<string[]> {
  const { limit = Infinity, replace, skips, skipsTextOf } = options;
  const stack: (Node | string)[] = roots.flatMap((root) => [root, BREAK]).reverse();
  const parts: string[] = [];
  let length = 0;
  let afterElement = false;

  const open = (element: Element): void => {
    if (skips(element) || !isConnected(element)) return;
    const tag = tagOf(element);
    if (RUBY_TEXT.test(tag)) return;
    const edge = tag === 'br' || isBlock(tree.styleOf(element)) ? BREAK : '';
    const replacement = replace?.(element) ?? (tag === 'img' ? attribute(element, 'alt') : undefined);
    if (replacement !== undefined || UNREAD.test(tag)) return void stack.push(edge, ` ${replacement ?? ''} `, edge);
    let illegible: boolean | undefined;
    stack.push(edge);
    for (const node of nodesOf(element).reverse()) {
      if (isElement(node)) stack.push(node);
      else if (typeOfNode(node) === Node.TEXT_NODE) {
        const text = (node as Text).data.replace(/\s+/g, ' ');
        if (text === ' ' || !(illegible ??= skipsTextOf?.(element))) stack.push(text);
      }
    }
    stack.push(edge);
  };

  let betweenElements = false;
  for (let next, count = 1; length < limit && (next = stack.pop()) !== undefined; count++) {
    if (count % 64 === 0) yield;
    if (typeof next !== 'string') {
      betweenElements ||= afterElement;
      afterElement = false;
      open(next as Element);
      // The edge that opens an element must not count as one that closes it.
      if (stack.at(-1) === '') stack.pop();
    } else if (next === '') afterElement = true;
    else {
      // `<b>€24</b><i>In stock</i>` is set apart by styles alone.
      if (betweenElements && /\w$/.test(parts.at(-1) ?? '') && /^[A-Z\d$€£]/.test(next)) parts.push(' ');
      parts.push(next);
      length += next.trim().length;
      afterElement = betweenElements = false;
    }
  }
  return parts.join('').split(BREAK).map(tidy).filter(Boolean);
}
