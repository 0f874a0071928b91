// Every selector that an owner is given, and none goes to an agent. One is pasted into a layout that many pages share, so
// it says what its element is, and never where it stands. Where only its position tells an element apart, there is none.
import type { Field } from '../controls/field.js';
import { hasLabel, withoutNumbers } from '../detect/hints/label.js';
import { matches, queryAll, rootOf, tagOf } from '../dom/node.js';
import { withoutSecrets } from '../safety/secrets.js';
import { wordingOf } from '../tree/names.js';
import type { PageTree } from '../tree/page-tree.js';
import { closest, contains, lineage, parentOf } from '../tree/structure.js';
import { descriptionsOf, sharedAddressOf, type Description, type Manner } from './descriptions.js';

export type Elements = [Element, ...Element[]];

/** The attributes by which a hint selects. */
export interface Selected {
  for: string;
  label?: string;
}

const MOST_ANCHORS = 8;
const MOST_LISTED = 100;
const LONGEST_LABEL = 60;

/** The ancestors that all the elements have in their own tree, nearest first. */
function ancestorsOf([first, ...others]: Elements): Element[] {
  return lineage(first)
    .slice(1)
    .filter((near) => others.every((other) => contains(near, other)));
}

function* candidatesFor(elements: Elements, manner: Manner): Generator<string> {
  const [first] = elements;
  const own = [...descriptionsOf(first, manner), ...(elements.length > 1 ? sharedAddressOf(elements) : [])]
    .filter(({ text }) => elements.every((element) => matches(element, text)))
    .sort((a, b) => Number(b.isTelling) - Number(a.isTelling));
  const telling = (all: Description[], isTelling = true): string[] =>
    all.filter((each) => each.isTelling === isTelling).map(({ text }) => text);
  const parent = parentOf(first);
  const anchors = [...new Set([...lineage(first, 4).slice(1), ...ancestorsOf(elements).slice(0, MOST_ANCHORS)])]
    .filter((near) => rootOf(near) === rootOf(first) && !matches(near, 'html,body'))
    .map((near) => ({ joint: near === parent ? ' > ' : ' ', descriptions: descriptionsOf(near, manner) }));
  const within = (isTelling: boolean, inner: string[]): string[] =>
    anchors.flatMap(({ joint, descriptions }) =>
      telling(descriptions, isTelling).flatMap((outer) => inner.map((text) => outer + joint + text)),
    );
  const all = own.map(({ text }) => text);
  yield* telling(own);
  yield* within(true, all);
  yield* within(false, all);
  // A template's header and footer may hold the same thing.
  const landmark = tagOf(closest(first, 'header,footer,nav,aside,main') ?? first);
  yield* [...telling(own), ...within(true, all)].map((text) => `${landmark} ${text}`);
  yield* all;
}

/** The first selector that has these elements, and no other that `counts`. */
function narrowest(
  elements: Elements,
  manner: Manner,
  counts: (other: Element) => boolean = () => true,
): string | undefined {
  const wanted = new Set(elements);
  for (const selector of candidatesFor(elements, manner)) {
    const found = queryAll(rootOf(elements[0]), selector);
    const hasAll = found.filter((element) => wanted.has(element)).length === wanted.size;
    if (hasAll && found.every((element) => wanted.has(element) || !counts(element))) return selector;
  }
  return undefined;
}

/** A selector for these elements, and for no others on this page. */
export function selectorFor(elements: Elements, manner: Manner = {}): string | undefined {
  const single = (element: Element): string | undefined =>
    narrowest([element], manner) ??
    (manner.isChanging || manner.isWordless ? undefined : narrowest([element], { isParticular: true }));
  if (elements.length === 1) return single(elements[0]);
  const shared = narrowest(elements, manner);
  const each = shared || elements.length > MOST_LISTED ? [shared] : elements.map(single);
  return each.includes(undefined) ? undefined : [...new Set(each)].join(', ');
}

/** A selector for what kind of thing an element is, which its like on other pages share. */
export const kindSelectorFor = (element: Element): string =>
  narrowest([element], { isChanging: true, isWordless: true }, () => false) as string;

/** A control's words, where they may be written into a hint. */
export function labelFor(tree: PageTree, element: Element): string | undefined {
  const wording = wordingOf(tree, element);
  const label = withoutNumbers(wording.find((text) => /\p{L}/u.test(text)) ?? wording[0] ?? '');
  return label && label.length <= LONGEST_LABEL && withoutSecrets(label) === label ? label : undefined;
}

/** For controls. With their words, a hint does not pass to whatever else its selector has on another page. */
export function selectControls(
  tree: PageTree,
  controls: Elements,
  manner: Manner = {},
  label = labelFor(tree, controls[0]),
): Selected | undefined {
  const isLabelled = (element: Element): boolean => label !== undefined && hasLabel(tree, element, label);
  const haveLabel = controls.every(isLabelled);
  const labelled = haveLabel && narrowest(controls, manner, (other) => tree.isShown(other) && isLabelled(other));
  const selector = labelled || selectorFor(controls, manner);
  return selector ? { for: selector, ...(haveLabel && { label }) } : undefined;
}

/** For a field's parts. Where no selector tells it from another, its label or one of its choices may. */
export function selectField(tree: PageTree, parts: Elements, { labels, choices }: Field): Selected | undefined {
  const selector = selectorFor(parts);
  if (selector) return { for: selector };
  const words = [...labels, ...choices.slice(0, 5).map(({ label }) => label)].filter(
    (label) => withoutSecrets(label) === label,
  );
  return words.map((label) => selectControls(tree, parts, {}, label)).find(Boolean);
}
