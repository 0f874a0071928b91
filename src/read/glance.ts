import type { Edits } from '../dom/edits.js';
import { codeOf, FIELDS } from '../dom/names.js';
import { matches, query, queryAll, rawText } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { readLines } from '../dom/text.js';
import { contains } from '../dom/tree.js';
import { bodyOf } from '../dom/view.js';
import { READING_MARKUP } from '../lexicon/markup.js';
import type { Page } from '../scan/page.js';
import { MAIN, MENUS, OVERLAYS } from '../scan/regions.js';
import { isRead, openDialogs } from './dialogs.js';
import { valueReader } from './field-values.js';

/** What stands around the content of a page that has no `main`. */
export const FRAME = `${MENUS},aside:not(article *),:is(header,footer):not(article *,section *,:has(h1)),[role=banner],[role=contentinfo],[role=complementary]`;
const GLANCE_CHARS = 1500;

/** Navigation that no landmark marks as such, or that stands inside the main content: it is mostly links. */
function isUnmarkedMenu(element: Element): boolean {
  const isCandidate =
    matches(element, 'aside') || (READING_MARKUP.menu.test(codeOf(element)) && !query(element, `h1,${MAIN}`));
  const links = isCandidate ? queryAll(element, 'a[href]') : [];
  const length = (part: Element): number => rawText(part).replace(/\s/g, '').length;
  return links.length > 2 && links.reduce((sum, link) => sum + length(link), 0) > length(element) * 0.7;
}

/** The start of what the visitor is looking at. It is quick to read, and tells whether a page has changed. */
export function* glanceAt(page: Page, edits: Edits): Steps<string> {
  const { view } = page;
  const main = page.hints?.shown('content') ?? queryAll(view.document, MAIN).find((element) => isRead(view, element));
  const content = main ?? bodyOf(view);
  const roots = [...openDialogs(page).filter((dialog) => !contains(dialog, content)), content];
  const valueOf = valueReader(page, edits);
  const replace = (element: Element): string | undefined => {
    if (matches(element, FIELDS)) return valueOf(element);
    const isAround = matches(element, main ? MENUS : FRAME) || isUnmarkedMenu(element);
    return isAround && !matches(element, OVERLAYS) ? '' : undefined;
  };
  return (yield* readLines(view, roots, { limit: GLANCE_CHARS, replace })).join('\n');
}
