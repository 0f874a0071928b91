// Text as the eye sees it. Telling that forces layout, so a call does it, and the scan does not.
import { gatherLines, type TextOptions } from './lines.js';
import { finish, type Steps } from './steps.js';
import type { View } from './view.js';

/** Text that is there, but too small, too far or too clear to see. */
export function isIllegible(view: View, element: Element): boolean {
  const style = view.styleOf(element);
  return (
    parseFloat(style('font-size')) === 0 ||
    /^[01](\.\d+)?px/.test(style('font-size')) ||
    parseFloat(style('text-indent')) < -900 ||
    (/^(transparent|rgba\(.*, 0\))$/.test(style('color')) && style('background-clip') !== 'text')
  );
}

export const isScaledAway = (view: View, element: Element): boolean =>
  /^(matrix\(0, 0, 0, 0|scale\(0\))/.test(view.styleOf(element)('transform'));

export function readLines(view: View, roots: Element[], options?: TextOptions): Steps<string[]> {
  return gatherLines(view, roots, {
    ...options,
    skips: (element) => view.concealment(element) ?? isScaledAway(view, element),
    skipsTextOf: (element) => isIllegible(view, element),
  });
}

export const linesOf = (view: View, roots: Element[], options?: TextOptions): string[] =>
  finish(readLines(view, roots, options));

export function textOf(view: View, element: Element, options?: TextOptions): string {
  return linesOf(view, [element], { limit: 300, ...options }).join(' ');
}
