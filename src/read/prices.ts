import { matches, rawText } from '../dom/node.js';
import { textOf } from '../dom/text.js';
import { siblingBefore } from '../dom/tree.js';
import type { View } from '../dom/view.js';

/** Says in text what a price says by its look: that it is struck out, or that its raised digits are cents. */
export function spellPrice(view: View, element: Element): string | undefined {
  if (matches(element, 'del,s,strike')) return `(was ${textOf(view, element)})`;
  const before = matches(element, 'sup') && /^\d\d$/.test(rawText(element)) ? siblingBefore(element) : null;
  return before && /[$€£]\s?[\d,.\s]*\d$/.test(rawText(before)) ? `.${rawText(element)}` : undefined;
}

export const joinCents = (line: string): string => line.replace(/(\d) (\.\d\d)\b/g, '$1$2');
