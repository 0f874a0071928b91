import { attribute, matches, query } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, mentions } from '../lexicon/match.js';
import { perTree, type PageTree } from '../tree/page-tree.js';
import { codeOf, MAIN, MENUS, OVERLAYS } from '../tree/roles.js';
import { closest, lineage, surroundings } from '../tree/structure.js';
import { captionOf } from '../tree/titles.js';

export const SEARCH_LANDMARKS = 'search,[role=search]';
const CHROME = `${MENUS},header,footer,aside,[role=banner],[role=contentinfo],[role=complementary],[role=tablist]`;

/** Whether the element is part of the frame around the content: `surely` by its landmarks, `probably` by class names. */
export function chromeAround(element: Element): 'surely' | 'probably' | undefined {
  let verdict: 'probably' | undefined;
  for (const near of lineage(element)) {
    if (matches(near, `${MAIN},${OVERLAYS},body`)) break;
    if (matches(near, CHROME)) return 'surely';
    if (MARKUP.chrome.test(codeOf(near)) && !query(near, `h1,${MAIN}`)) verdict = 'probably';
  }
  return verdict;
}

/** A box inside a drop-down narrows its choices, and Enter there may choose one and save it. */
export function isInPicker(box: Element): boolean {
  const isPicker = (near: Element): boolean =>
    matches(near, '[role=listbox],[role=menu]') || (MARKUP.picker.test(codeOf(near)) && !closest(near, 'header,nav'));
  return surroundings(box, 3).slice(1).some(isPicker);
}

type Purpose = 'filter' | 'settings' | undefined;

const purposeByCode = perTree((_, part: Element): Purpose => {
  const code = `${codeOf(part)} ${foldCode(attribute(part, 'name'))}`;
  if (MARKUP.settings.test(code)) return 'settings';
  // A wrapper such as `with-filters` holds the whole page, and says nothing about one control in it.
  const saysFilter = MARKUP.filter.test(code) || MARKUP.sort.test(code);
  return saysFilter && !query(part, 'h1,table th') ? 'filter' : undefined;
});

const purposeOf = perTree((tree, part: Element): Purpose => {
  const caption = captionOf(tree, part).slice(0, 40);
  if (mentions(caption, 'filter', 'sort')) return 'filter';
  return mentions(caption, 'settings') ? 'settings' : purposeByCode(tree, part);
});

/** What the nearest part of the page that says so is for. The element's own name counts only if it `isGroup`. */
export function purposeAround(tree: PageTree, element: Element, isGroup = false): Purpose {
  for (const near of surroundings(element)) {
    const purpose = (near === element && !isGroup ? purposeByCode : purposeOf)(tree, near);
    if (purpose) return purpose;
  }
  return undefined;
}
