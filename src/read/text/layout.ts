import { attribute, hasAttribute, matches, numberIn, query, rawText, tagOf } from '../../dom/node.js';
import { tidy } from '../../model/text.js';
import { HEADINGS } from '../../tree/roles.js';
import { childrenOf } from '../../tree/structure.js';
import { isBlock, type Style } from '../../tree/visibility.js';
import type { Look } from './line.js';

const SHORT_CHARS = 60;
const FEW_ELEMENTS = 12;

export const isFlexRow = (style: Style): boolean =>
  /flex/.test(style('display')) && !/column/.test(style('flex-direction'));

/** A few short things side by side, such as the sign, the units and the cents of a price, are one line. */
export const isShortRow = (element: Element, style: Style): boolean =>
  isFlexRow(style) &&
  !Element.prototype.getElementsByTagName.call(element, '*')[FEW_ELEMENTS] &&
  tidy(rawText(element)).length <= SHORT_CHARS &&
  !query(element, `${HEADINGS},p,li,pre,table,br,:scope > div > div`) &&
  !matches(element, 'ul,ol');

export function lookOf(element: Element, style: Style, around: Look): Look {
  return {
    isStruck:
      around.isStruck || matches(element, 'del,s,strike') || style('text-decoration-line').includes('line-through'),
    isRaised:
      around.isRaised ||
      tagOf(element) === 'sup' ||
      style('vertical-align') === 'super' ||
      (style('position') === 'relative' &&
        parseFloat(style('top')) < 0 &&
        /^\d+$/.test(rawText(element)) &&
        !isBlock(style)),
    isLinked: around.isLinked || matches(element, 'a[href]'),
    isControl: around.isControl || matches(element, 'button,[role=button],[role=radio],[role=option]'),
  };
}

/** Gives the mark of each of a list's items in turn. */
export function markerFor(list: Element): (item: Element) => string {
  if (tagOf(list) !== 'ol') return () => '- ';
  const step = hasAttribute(list, 'reversed') ? -1 : 1;
  let number = (numberIn(list, 'start') ?? (step < 0 ? childrenOf(list).length : 1)) - step;
  const letters = /^a$/i.exec(attribute(list, 'type'))?.[0];
  return (item) => {
    number = numberIn(item, 'value') ?? number + step;
    return `${letters && number > 0 && number <= 26 ? String.fromCharCode(letters.charCodeAt(0) + number - 1) : number}. `;
  };
}

export function headingLead(heading: Element): string {
  const level = numberIn(heading, 'aria-level') ?? (Number(tagOf(heading).slice(1)) || 2);
  return `${'#'.repeat(Math.min(Math.max(level, 1), 6))} `;
}
