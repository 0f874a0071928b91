import type { Page } from '../detect/page.js';
import { matches, query, queryAll, rawText } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { READING_MARKUP } from '../lexicon/markup.js';
import type { Edits } from '../safety/edits.js';
import { bodyOf } from '../tree/page-tree.js';
import { codeOf, FIELDS, MAIN, MENUS, OVERLAYS } from '../tree/roles.js';
import { contains } from '../tree/structure.js';
import { readLines } from '../tree/text.js';
import { openDialogs } from './dialogs.js';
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
  const { tree } = page;
  const main = page.hints?.shown('content') ?? queryAll(tree.document, MAIN).find(tree.isShown);
  const content = main ?? bodyOf(tree);
  const roots = [...openDialogs(page).filter((dialog) => !contains(dialog, content)), content];
  const valueOf = valueReader(page, edits);
  const replace = (element: Element): string | undefined => {
    if (matches(element, FIELDS)) return valueOf(element);
    const isAround = matches(element, main ? MENUS : FRAME) || isUnmarkedMenu(element);
    return isAround && !matches(element, OVERLAYS) ? '' : undefined;
  };
  return (yield* readLines(tree, roots, { limit: GLANCE_CHARS, replace })).join('\n');
}
