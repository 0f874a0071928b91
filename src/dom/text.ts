import { tidy } from '../model/text.js';
import { attribute, isConnected, tagOf, typeOfNode } from './node.js';
import { finish, type Steps } from './steps.js';
import { isElement, nodesOf } from './tree.js';
import type { View } from './view.js';

export interface TextOptions {
  /** Stop soon after this many characters. */
  limit?: number;
  /** Read as a screen reader would name it: with offstage text, and even if the root is folded away. */
  asLabel?: boolean;
  /** Stop on reaching this element. */
  stopAt?: Element;
  /** Text to stand for an element and its content, or undefined to read it as usual. */
  replace?: (element: Element) => string | undefined;
}

const UNREAD = /^(select|textarea|input|svg|canvas|video|audio)$/;
const BREAK = '\n';

/** Text that is there, but too small, too far or too clear to see. */
function isIllegible(view: View, element: Element): boolean {
  const style = view.styleOf(element);
  return (
    parseFloat(style('font-size')) === 0 ||
    /^[01](\.\d+)?px/.test(style('font-size')) ||
    parseFloat(style('text-indent')) < -900 ||
    (/^(transparent|rgba\(.*, 0\))$/.test(style('color')) && style('background-clip') !== 'text')
  );
}

/** Asking for a transform forces layout, so only reading does it, and the scan does not. */
const isScaledAway = (view: View, element: Element): boolean =>
  /^(matrix\(0, 0, 0, 0|scale\(0\))/.test(view.styleOf(element)('transform'));

/** The visible text under the roots, one tidy line for each block. The caller checks the roots' ancestors. */
export function* readLines(view: View, roots: Element[], options: TextOptions = {}): Steps<string[]> {
  const { limit = Infinity, asLabel = false, stopAt, replace } = options;
  const stack: (Node | string)[] = roots.flatMap((root) => [root, BREAK]).reverse();
  const parts: string[] = [];
  let length = 0;
  let afterElement = false;

  const open = (element: Element): void => {
    const concealment = view.concealment(element);
    const concealed = asLabel
      ? concealment === 'removed' && !roots.includes(element)
      : (concealment ?? isScaledAway(view, element));
    // An element that has left the page has no styles to tell what was hidden.
    if (concealed || view.isExcluded(element) || !isConnected(element)) return;
    const tag = tagOf(element);
    const edge = tag === 'br' || !/^(inline|contents|ruby)/.test(view.styleOf(element)('display')) ? BREAK : '';
    const replacement = replace?.(element) ?? (tag === 'img' ? attribute(element, 'alt') : undefined);
    if (replacement !== undefined || UNREAD.test(tag)) return void stack.push(edge, ` ${replacement ?? ''} `, edge);
    let illegible: boolean | undefined;
    stack.push(edge);
    for (const node of nodesOf(element).reverse()) {
      if (isElement(node)) stack.push(node);
      else if (typeOfNode(node) === Node.TEXT_NODE) {
        const text = (node as Text).data.replace(/\s+/g, ' ');
        if (text === ' ' || asLabel || !(illegible ??= isIllegible(view, element))) stack.push(text);
      }
    }
    stack.push(edge);
  };

  let betweenElements = false;
  for (let next, count = 1; length < limit && (next = stack.pop()) !== undefined && next !== stopAt; count++) {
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

export const linesOf = (view: View, roots: Element[], options?: TextOptions): string[] =>
  finish(readLines(view, roots, options));

export function textOf(view: View, element: Element, options?: TextOptions): string {
  return linesOf(view, [element], { limit: 300, ...options }).join(' ');
}
