// What a group of controls is called, where none of them says so itself.
import { ariaName, labelText } from '../dom/names.js';
import { matches, rawText, typeOfNode } from '../dom/node.js';
import { isElement, siblingBefore, surroundings, within } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { tidy } from '../model/text.js';
import { withoutCount } from './field-state.js';
import { headingText } from './list/tables.js';

const CONTROLS = 'input:not([type=hidden i],[type=search i]),select,[role=slider],[role=combobox],[role=checkbox]';
export const COLUMN_HEADINGS = 'th,[role=columnheader]';

/** The nearest words that stand before an element, with no other control between. Those that `skips` are passed over. */
export function titleBefore(view: View, element: Element, skips: (text: string) => unknown = () => false): string {
  const isTitle = (text: string): boolean => /\p{L}/u.test(text) && text.length <= 40 && !skips(text);
  for (const near of surroundings(element, 10)) {
    const own = near !== element && (matches(near, COLUMN_HEADINGS) ? headingText(view, near) : ariaName(view, near));
    if (own && isTitle(own)) return own;
    for (let node = siblingBefore(near), tries = 0; node && tries < 8; node = siblingBefore(node), tries++) {
      if (isElement(node) && view.concealment(node) === 'removed') continue;
      if (isElement(node) && within(node, `${CONTROLS},h1,a[href],table`, 60).length > 0) return '';
      const text = isElement(node) ? labelText(view, node) : typeOfNode(node) === Node.TEXT_NODE ? rawText(node) : '';
      if (isTitle(tidy(text))) return withoutCount(tidy(text)).replace(/[\s:：*+−▾▼]+$/, '');
    }
  }
  return '';
}
