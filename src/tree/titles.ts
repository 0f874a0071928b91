// What a person takes for the name of a control or a group, where its markup gives none.
import { matches, queryAll, tagOf } from '../dom/node.js';
import { tidy } from '../model/text.js';
import { drawnWordsIn, labelIn, namesOf, statedName, withoutCount, wordingOf } from './names.js';
import { concealmentFrom, mayName, type PageTree } from './page-tree.js';
import { COLUMN_HEADINGS, FIELDS, HEADINGS, roleOf } from './roles.js';
import {
  closest,
  contains,
  groupOf,
  isElement,
  isText,
  lineage,
  nearest,
  partsOf,
  siblingsOf,
  surroundings,
  within,
} from './structure.js';

const TITLE_CHARS = 40;
const CONTROLS = 'input:not([type=hidden i],[type=search i]),select,[role=slider],[role=combobox],[role=checkbox]';

const bare = (text: string): string => tidy(text).replace(/[\s:：*+−▾▼]+$/, '');

const wordsOf = (tree: PageTree, node: Element | Text): string =>
  isText(node) ? tidy(node.data) : labelIn(tree, node);

/** The short text right beside an element. */
function textBeside(tree: PageTree, element: Element, side: 'before' | 'after'): string {
  for (const start of surroundings(element, 3)) {
    for (const node of siblingsOf(start, side, 3)) {
      if (isElement(node)) {
        if (matches(node, HEADINGS) ? !mayName(tree, element, node) : concealmentFrom(tree, element, node)) continue;
        if (matches(node, 'h1') || within(node, `${FIELDS},a,button`).length > 0) return '';
      }
      const text = wordsOf(tree, node);
      if (text) return text.length <= TITLE_CHARS ? text : '';
    }
    if (tagOf(start) === 'form') break;
  }
  return '';
}

/** Everything that the page calls a control, the best name first. */
export function labelsFor(tree: PageTree, control: Element): string[] {
  const stated = [...new Set(namesOf(tree, control).map(bare))].filter(Boolean);
  const side = /^(checkbox|radio)$/.test(roleOf(control)) ? 'after' : 'before';
  return stated.length > 0 ? stated : [bare(textBeside(tree, control, side))].filter(Boolean);
}

/** What one of several choices is called. Stars are drawn, so there only the stated name says how many. */
export function choiceLabel(tree: PageTree, choice: Element): string {
  const words = matches(choice, 'input') ? '' : labelIn(tree, choice);
  const isDrawn = /^[^\p{L}\d]/u.test(words) && statedName(tree, choice);
  return (
    isDrawn ||
    words ||
    (matches(choice, 'input') ? '' : wordingOf(tree, choice)[0]) ||
    (labelsFor(tree, choice)[0] ?? '')
  );
}

/** A column's name, without the arrow that shows how it is sorted. */
export const headingText = (tree: PageTree, heading: Element): string =>
  drawnWordsIn(tree, heading).replace(/\s*[▲▼↑↓⇅]$/, '');

/** The heading that an element stands under. */
export function headingAbove(tree: PageTree, element: Element, levels?: number): string {
  for (const start of surroundings(element, levels)) {
    for (const node of siblingsOf(start, 'before', 30)) {
      if (isElement(node) && matches(node, HEADINGS) && mayName(tree, element, node))
        return withoutCount(labelIn(tree, node));
    }
  }
  return '';
}

/** The name that a container gives itself: by ARIA, or by a heading or legend at its start. */
export function captionOf(tree: PageTree, container: Element): string {
  const caption = partsOf(container, 2).find((part) => matches(part, `legend,summary,caption,${HEADINGS}`));
  return withoutCount(
    statedName(tree, container) || (caption && mayName(tree, container, caption) ? labelIn(tree, caption) : ''),
  );
}

/** The name of a group of choices, given the element that holds them all. */
export function groupName(tree: PageTree, holder: Element): string {
  const own = surroundings(holder, 1).map((near) => captionOf(tree, near));
  const group = groupOf(holder);
  const name = own.find(Boolean) ?? (textBeside(tree, holder, 'before') || (group ? captionOf(tree, group) : ''));
  return withoutCount(bare(name));
}

/** The same, given the choices. */
export function nameOfMembers(tree: PageTree, members: [Element, ...Element[]]): string {
  const [first] = members;
  const holder = nearest(first, (near) => contains(near, members.at(-1) ?? first)) ?? first;
  // One that also holds other such choices is titled for them all.
  const isTheirs = (near: Element): boolean =>
    queryAll(near, 'input,[role]').filter((other) => roleOf(other) === roleOf(first)).length <= members.length;
  const group = surroundings(holder, 3).find(
    (near) => matches(near, 'fieldset,[role=group],[role=radiogroup]') && (near === holder || isTheirs(near)),
  );
  const isAll = lineage(holder, 1).some((near) => matches(near, 'form,body'));
  const name = isAll && !group ? '' : groupName(tree, group ?? holder);
  return name || bare(textBeside(tree, closest(first, 'label') ?? first, 'before'));
}

/** The nearest words that stand before an element, with no other control between. Those that `skips` are passed over. */
export function titleBefore(tree: PageTree, element: Element, skips: (text: string) => unknown = () => false): string {
  const isTitle = (text: string): boolean => /\p{L}/u.test(text) && text.length <= TITLE_CHARS && !skips(text);
  for (const near of surroundings(element)) {
    const own = near !== element && (matches(near, COLUMN_HEADINGS) ? headingText(tree, near) : statedName(tree, near));
    if (own && isTitle(own)) return withoutCount(own);
    for (const node of siblingsOf(near, 'before', 6)) {
      if (isElement(node) && !mayName(tree, element, node)) continue;
      if (isElement(node) && within(node, `${CONTROLS},h1,a[href],table`, 60).length > 0) return '';
      const text = wordsOf(tree, node);
      if (isTitle(text)) return withoutCount(bare(text));
    }
  }
  return '';
}
