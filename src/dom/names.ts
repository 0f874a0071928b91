import { foldCode } from '../lexicon/match.js';
import { tidy } from '../model/text.js';
import { gatherLines } from './lines.js';
import { attribute, matches, query, rawText, referenced, tagOf, typeOfNode } from './node.js';
import { finish } from './steps.js';
import { childrenOf, contains, isElement, parentOf, siblingAfter, siblingBefore, surroundings } from './tree.js';
import { isInExcluded, type View } from './view.js';

export const FIELDS = 'input:not([type=hidden i]),select,textarea';
export const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading]';

/** The words of the element's id and class names. */
export const codeOf = (element: Element): string =>
  foldCode(`${attribute(element, 'id')} ${attribute(element, 'class')}`.slice(0, 300));

/** An icon font's text is the icon's name, which a button may need, and a column's heading does not. */
const NOT_A_NAME =
  '[role=listbox],[role=combobox],:is(th,label) :is([class*=material-icons],[class*=material-symbols])';

const isCount = (element: Element): boolean =>
  matches(element, 'label :is(small,[class*=count i],[class*=badge i])') && /^[\d\s.,]+$/.test(rawText(element));

/** Read as a screen reader would name it: with offstage text, and even if the element itself is folded away. */
export function labelText(view: View, element: Element): string {
  const replace = (inner: Element): string | undefined =>
    inner !== element && (matches(inner, NOT_A_NAME) || isCount(inner)) ? '' : undefined;
  const skips = (inner: Element): boolean => inner !== element && view.concealment(inner) === 'removed';
  return isInExcluded(view, element)
    ? ''
    : finish(gatherLines(view, [element], { limit: 300, replace, skips })).join(' ');
}

export function ariaName(view: View, element: Element): string {
  // A button that opens a list is also labelled by the value that it shows.
  const isValue = (source: Element): boolean => matches(element, '[aria-haspopup]') && contains(element, source);
  const sources = referenced(element, 'aria-labelledby').filter((source) => source !== element && !isValue(source));
  return tidy(sources.map((source) => labelText(view, source)).join(' ') || attribute(element, 'aria-label'));
}

/** Everything that a link or button says, the visible wording first. */
export function wordingOf(view: View, element: Element): string[] {
  const icon = query(element, '[aria-label],[title],title');
  const own =
    tagOf(element) === 'input' ? attribute(element, 'value') || attribute(element, 'alt') : labelText(view, element);
  // An icon's alternative text often repeats the word beside it.
  const alt = attribute(query(element, 'img') ?? element, 'alt');
  const single = own === `${alt} ${alt}` ? alt : own;
  const iconName = icon && !own ? attribute(icon, 'aria-label') || attribute(icon, 'title') || rawText(icon) : '';
  return [single, ariaName(view, element), attribute(element, 'title'), iconName].map(tidy).filter(Boolean);
}

/** The short text right beside an element, which a person takes for its label. */
export function textBeside(view: View, element: Element, side: 'before' | 'after'): string {
  const step = side === 'before' ? siblingBefore : siblingAfter;
  for (const start of surroundings(element, 3)) {
    let node = step(start);
    for (let tries = 0; node && tries < 4; node = step(node), tries++) {
      let text = typeOfNode(node) === Node.TEXT_NODE ? tidy(rawText(node)) : '';
      if (isElement(node) && (!view.concealment(node) || (matches(node, HEADINGS) && view.isRendered(node)))) {
        if (matches(node, `${FIELDS},button,a,h1`) || query(node, `${FIELDS},a,button`)) return '';
        text = labelText(view, node);
      }
      if (text) return text.length <= 40 ? text : '';
    }
    if (tagOf(start) === 'form') break;
  }
  return '';
}

/** The heading that a control stands under, among its near neighbours. */
export function headingBefore(view: View, element: Element): string {
  for (const start of surroundings(element, 4)) {
    for (let node = siblingBefore(start), tries = 0; node && tries < 60; node = siblingBefore(node), tries++) {
      if (isElement(node) && matches(node, HEADINGS) && view.concealment(node) !== 'removed')
        return labelText(view, node);
    }
  }
  return '';
}

/** The name that a container gives itself: by ARIA, or by a heading or legend at its start. */
export function captionOf(view: View, container: Element): string {
  const first = childrenOf(container, 2);
  const caption = first.find((child) => matches(child, `legend,summary,caption,${HEADINGS}`));
  return (
    ariaName(view, container) || (caption && view.concealment(caption) !== 'removed' ? labelText(view, caption) : '')
  );
}

/** The name of a group of choices, given the element that holds them all. */
export function groupName(view: View, holder: Element): string {
  const parent = parentOf(holder);
  return captionOf(view, holder) || textBeside(view, holder, 'before') || (parent ? captionOf(view, parent) : '');
}
