// Selectors for owners, never for agents. One is pasted into a layout that many pages share, so it must say what its
// element is, and not only differ from the rest of this page.
import { matches, queryAll, rootOf, tagOf } from '../dom/node.js';
import { contains, lineage, parentOf } from '../tree/structure.js';
import { descriptionsOf, sharedAddressOf, type Description } from './descriptions.js';

export type Elements = [Element, ...Element[]];

const MOST_ANCHORS = 8;
const MOST_LISTED = 100;

export interface SelectorOptions {
  /** For a control whose address and label change from page to page, such as the link to the next one. */
  isChanging?: boolean;
}

/** The ancestors that all the elements have in their own tree, nearest first. */
function ancestorsOf([first, ...others]: Elements): Element[] {
  return lineage(first)
    .slice(1)
    .filter((near) => rootOf(near) === rootOf(first) && !matches(near, 'html,body'))
    .filter((near) => others.every((other) => contains(near, other)));
}

function* candidatesFor(elements: Elements, options: SelectorOptions): Generator<string> {
  const [first] = elements;
  const own = [...descriptionsOf(first, options), ...(elements.length > 1 ? sharedAddressOf(elements) : [])]
    .filter(({ text }) => elements.every((element) => matches(element, text)))
    .sort((a, b) => Number(b.isTelling) - Number(a.isTelling));
  const telling = (all: Description[], isTelling = true): string[] =>
    all.filter((each) => each.isTelling === isTelling).map(({ text }) => text);
  const parent = parentOf(first);
  const anchors = [...new Set([...lineage(first, 4).slice(1), ...ancestorsOf(elements).slice(0, MOST_ANCHORS)])]
    .filter((near) => rootOf(near) === rootOf(first) && !matches(near, 'html,body'))
    .map((near) => ({ joint: near === parent ? ' > ' : ' ', descriptions: descriptionsOf(near, options) }));
  const within = (isTelling: boolean, inner: string[]): string[] =>
    anchors.flatMap(({ joint, descriptions }) =>
      telling(descriptions, isTelling).flatMap((outer) => inner.map((text) => outer + joint + text)),
    );
  const all = own.map(({ text }) => text);
  yield* telling(own);
  yield* within(true, all);
  yield* within(false, all);
  yield* all;
}

/** The last of its kind stays the last on other pages, where it may have more siblings before it. */
function positionOf(element: Element): string {
  const siblings = [...(element.parentNode?.children ?? [])].filter((each) => tagOf(each) === tagOf(element));
  const place = siblings.at(-1) === element ? ':last-of-type' : `:nth-of-type(${siblings.indexOf(element) + 1})`;
  return CSS.escape(tagOf(element)) + (siblings.length > 1 ? place : '');
}

/** A selector for these elements, and for no others on this page. */
export function selectorFor(elements: Elements, options: SelectorOptions = {}): string {
  const [first] = elements;
  const wanted = new Set(elements);
  for (const selector of candidatesFor(elements, options)) {
    const found = queryAll(rootOf(first), selector);
    if (found.length === wanted.size && found.every((element) => wanted.has(element))) return selector;
  }
  if (wanted.size > 1)
    return (
      byPlace(elements, options) ??
      [...new Set([...wanted].slice(0, MOST_LISTED).map((element) => selectorFor([element], options)))].join(', ')
    );
  const parent = parentOf(first);
  const isTop = !parent || rootOf(parent) !== rootOf(first) || matches(first, 'body');
  return isTop ? positionOf(first) : `${selectorFor([parent], options)} > ${positionOf(first)}`;
}

/** For elements that stand at the same place in each of several siblings, such as one column's links. */
function byPlace(elements: Elements, options: SelectorOptions): string | undefined {
  const [holder] = ancestorsOf(elements);
  if (!holder) return undefined;
  const [sibling, ...path] = lineage(elements[0]).slice(0, lineage(elements[0]).indexOf(holder)).reverse();
  const selector = [
    selectorFor([holder], options),
    CSS.escape(tagOf(sibling as Element)),
    ...path.map(positionOf),
  ].join(' > ');
  const found = queryAll(rootOf(holder), selector);
  return found.length === elements.length && found.every((element) => elements.includes(element))
    ? selector
    : undefined;
}
