import { codeOf, captionOf } from '../dom/names.js';
import { attribute, matches, query } from '../dom/node.js';
import { closest, lineage, surroundings } from '../dom/tree.js';
import { perView, type View } from '../dom/view.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, mentions } from '../lexicon/match.js';

export const CURRENT = '[aria-current]:not([aria-current=false])';
export const MAIN = 'main,[role=main]';
export const MENUS = 'nav,[role=navigation],[role=menubar],[role=menu]';
export const OVERLAYS = 'dialog,[role=dialog],[popover]';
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
  return surroundings(box, 4).slice(1).some(isPicker);
}

type Purpose = 'filter' | 'settings' | undefined;

const purposeByCode = perView((_, part: Element): Purpose => {
  const code = `${codeOf(part)} ${foldCode(attribute(part, 'name'))}`;
  if (MARKUP.settings.test(code)) return 'settings';
  // A wrapper such as `with-filters` holds the whole page, and says nothing about one control in it.
  const saysFilter = MARKUP.filter.test(code) || MARKUP.sort.test(code);
  return saysFilter && !query(part, 'h1,table th') ? 'filter' : undefined;
});

const purposeOf = perView((view, part: Element): Purpose => {
  const caption = captionOf(view, part).slice(0, 40);
  if (mentions(caption, 'filter', 'sort')) return 'filter';
  return mentions(caption, 'settings') ? 'settings' : purposeByCode(view, part);
});

/** What the nearest part of the page that says so is for. The element's own name counts only if it `isGroup`. */
export function purposeAround(view: View, element: Element, isGroup = false): Purpose {
  for (const near of surroundings(element, 8)) {
    const purpose = (near === element && !isGroup ? purposeByCode : purposeOf)(view, near);
    if (purpose) return purpose;
  }
  return undefined;
}
