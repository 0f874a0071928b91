// What an element is called, by https://www.w3.org/TR/accname-1.2/. Where a page gives no name, `titles.ts` looks around.
import {
  attribute,
  byId,
  hasAttribute,
  isConnected,
  matches,
  query,
  queryAll,
  rawText,
  referenced,
  rootOf,
  tagOf,
} from '../dom/node.js';
import { finish } from '../dom/steps.js';
import { groupBy } from '../model/collections.js';
import { tidy } from '../model/text.js';
import { gatherLines } from './lines.js';
import { isInExcluded, mayName, perTree, type PageTree } from './page-tree.js';
import { roleOf } from './roles.js';
import { closest, contains, nearest, within } from './structure.js';

const MOST_CHARS = 300;
/** An icon font's text is the icon's name, which a button may need, and a column's heading does not. */
const NOT_A_NAME =
  '[role=listbox],[role=combobox],:is(th,label,[role=combobox]) :is([class*=material-icons],[class*=material-symbols])';
const NAMED_BY_CONTENT =
  /^(button|link|heading|cell|row|(column|row)header|option|tab|checkbox|radio|switch|menuitem\w*|treeitem)$/;
const COUNT = /\s*[([（]\s*(\d[\d\s.,]*)k?\+?\s*[)\]）]$/i;

/** A number in an element of its own, after the words, is a badge that counts results. */
function badgeIn(element: Element): Element | undefined {
  const last = within(element, '*', 16).findLast((part) => part !== element && rawText(part).trim());
  const count = last ? rawText(last).trim() : '';
  const whole = /^\d[\d\s.,]*k?\+?$/i.test(count) ? rawText(element).trim() : '';
  return whole.endsWith(count) && /\p{L}/u.test(whole.slice(0, -count.length)) ? last : undefined;
}

/** A name has the text that is only for screen readers, and nothing else that is concealed. */
const isUnspoken = (tree: PageTree, element: Element): boolean =>
  tree.isAbsent(element) || tree.concealment(element) === 'obscured';

function read(tree: PageTree, element: Element, badge?: Element, isSkipped = isUnspoken): string {
  const replace = (inner: Element): string | undefined => {
    if (inner === element) return undefined;
    return inner === badge ? `(${rawText(inner).trim()})` : matches(inner, NOT_A_NAME) ? '' : undefined;
  };
  const skips = (inner: Element): boolean => inner !== element && isSkipped(tree, inner);
  if (isInExcluded(tree, element) || !isConnected(element)) return '';
  return finish(gatherLines(tree, [element], { limit: MOST_CHARS, replace, skips })).join(' ');
}

/** Its content as a screen reader says it: with offstage text, and even if the element itself is folded away. */
export const wordsIn = (tree: PageTree, element: Element): string => read(tree, element);

const isUnspokenOrMuted = (tree: PageTree, element: Element): boolean =>
  isUnspoken(tree, element) || matches(element, '[aria-hidden=true]');

/**
 * The same for a label or a choice. What is `aria-hidden` beside its words is a sign or a state, such as "Off". A badge
 * is put in brackets, so that `withoutCount` can tell it.
 */
export function labelIn(tree: PageTree, element: Element): string {
  const badge = badgeIn(element);
  const spoken = query(element, '[aria-hidden=true]') ? read(tree, element, badge, isUnspokenOrMuted) : '';
  return /\p{L}/u.test(spoken) ? spoken : read(tree, element, badge);
}

const isConcealed = (tree: PageTree, element: Element): boolean => Boolean(tree.concealment(element));

/** Its words as the eye sees them, if it sees any. A heading or a choice may add its state for screen readers. */
export const drawnWordsIn = (tree: PageTree, element: Element, badge?: Element): string =>
  read(tree, element, badge, isConcealed) || read(tree, element, badge);

export const drawnLabelIn = (tree: PageTree, element: Element): string => drawnWordsIn(tree, element, badgeIn(element));

/** The number in brackets at a label's end. */
export const countIn = (label: string): string | undefined => COUNT.exec(label)?.[1];

/** An icon font's text is its name in code, and changes as a section opens. */
export const withoutIconName = (label: string): string => label.replace(/^[a-z]+(_[a-z]+)+ (?=\p{Lu})/u, '');

export const isYear = (count = ''): boolean => /^(1[89]|20)\d\d$/.test(count);

/** Facets show how many results they have, and that number is not part of the name. */
export const withoutCount = (label: string): string => label.replace(COUNT, '') || label;

/** `control.labels` searches the whole document for each control, so the labels are indexed once instead. */
const labelsIn = perTree((_, root: ParentNode) =>
  groupBy(queryAll(root, 'label[for]'), (label) => attribute(label, 'for')),
);

/** The `<label>` elements of a control. */
export function labelsOf(tree: PageTree, control: Element): Element[] {
  const id = attribute(control, 'id');
  // With a duplicate id, the label that is meant is the one in the same form.
  const isMeant = (label: Element): boolean =>
    byId(label, id) === control || closest(label, 'form') === closest(control, 'form');
  const wrapper = closest(control, 'label');
  return [
    ...((id && labelsIn(tree, rootOf(control)).get(id)?.filter(isMeant)) || []),
    ...(wrapper && !hasAttribute(wrapper, 'for') ? [wrapper] : []),
  ];
}

/** Whether a part's words begin the whole's, and more follow. */
function leads(part: Element, whole: Element): boolean {
  const [start = '', all = ''] = [part, whole].map((each) => rawText(each).trim());
  return all.startsWith(start) && /\p{L}/u.test(all.slice(start.length));
}

/** The name that ARIA gives it. */
export function statedName(tree: PageTree, element: Element): string {
  // A button that opens a list is also labelled by the value that it shows.
  const all = referenced(element, 'aria-labelledby');
  const isValue = (source: Element): boolean =>
    matches(element, '[aria-haspopup]') && contains(element, source) && !(source === all[0] && leads(source, element));
  const sources = all.filter(
    (source) => !isValue(source) && (source !== element || matches(element, 'a,button,[role=button]')),
  );
  const nameOf = (source: Element): string =>
    (source === element && attribute(element, 'aria-label')) || labelIn(tree, source);
  return tidy(sources.map(nameOf).join(' ') || attribute(element, 'aria-label'));
}

/** What a link or button says by its content: its words, or else its icon's name. */
function contentName(tree: PageTree, element: Element): string {
  if (tagOf(element) === 'input')
    return roleOf(element) === 'button' ? attribute(element, 'value') || attribute(element, 'alt') : '';
  const words = wordsIn(tree, element);
  // An icon's alternative text often repeats the word beside it.
  const alt = attribute(query(element, 'img') ?? element, 'alt');
  return words === `${alt} ${alt}` ? alt : words;
}

function iconIn(tree: PageTree, element: Element): string {
  const isIts = (part: Element): boolean =>
    part !== element &&
    !nearest(
      part,
      (near) => near !== element && contains(element, near) && tagOf(near) !== 'title' && isUnspoken(tree, near),
    );
  const icon = within(element, '[aria-label],[title],title', 20).find(isIts);
  if (!icon || isInExcluded(tree, icon)) return '';
  return attribute(icon, 'aria-label') || attribute(icon, 'title') || rawText(icon);
}

const tidied = (names: string[]): string[] => [...new Set(names.map(tidy))].filter(Boolean);

/** Each name that the page gives an element, in the algorithm's order. The first is its accessible name. */
export function namesOf(tree: PageTree, element: Element): string[] {
  const takesContent = NAMED_BY_CONTENT.test(roleOf(element)) && !matches(element, '[aria-haspopup=listbox]');
  const isMuted = takesContent && query(element, '[aria-hidden=true]') !== undefined;
  const spoken = isMuted ? read(tree, element, undefined, isUnspokenOrMuted) : '';
  return tidied([
    statedName(tree, element),
    ...labelsOf(tree, element).flatMap((label) => (mayName(tree, element, label) ? labelIn(tree, label) : [])),
    takesContent
      ? spoken ||
        (!isMuted || !hasAttribute(element, 'title') ? contentName(tree, element) : '') ||
        iconIn(tree, element)
      : '',
    ...['placeholder', 'aria-placeholder', 'title'].map((name) => attribute(element, name)),
  ]);
}

/** The same for what is pressed, whatever its role. An agent goes by what it reads, so the visible words come first. */
export function wordingOf(tree: PageTree, element: Element): string[] {
  const content = contentName(tree, element);
  return tidied([
    content,
    statedName(tree, element),
    attribute(element, 'title'),
    content ? '' : iconIn(tree, element),
  ]);
}
