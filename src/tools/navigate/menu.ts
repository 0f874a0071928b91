import { addressOf } from '../../detect/links.js';
import type { Page } from '../../detect/page.js';
import { isSameSite } from '../../dom/address.js';
import { quotable } from '../../offer/target.js';
import { isNavigable } from '../../safety/link-rules.js';
import { MENUS } from '../../tree/roles.js';
import { closest } from '../../tree/structure.js';

const EXAMINED = 40;

/** The labels of the main menu, or undefined if the page has no link to follow at all. */
export function mainMenu(page: Page): string[] | undefined {
  const { links } = page.inventory;
  const isOwn = (link: Element): boolean =>
    !page.pager?.elements.includes(link) && !link.getAttribute('href')?.match(/^#[^/]/);
  const inMenus = links
    .slice(0, 200)
    .filter((link) => closest(link, `${MENUS},header`) && isOwn(link) && page.tree.isShown(link));
  const labels: string[] = [];
  for (const link of inMenus.slice(0, EXAMINED)) {
    if (labels.join(', ').length > 100) break;
    const label = isNavigable(page, link) ? quotable(page.link(link).wording[0] ?? '') : '';
    if (/[^\d\s]{2}/.test(label) && !labels.includes(label)) labels.push(label);
  }
  const staysOnSite = (link: Element): boolean => isSameSite(addressOf(page.tree, link), page.tree.url);
  const hasOther = (): boolean =>
    links
      .slice(0, 1000)
      .filter(staysOnSite)
      .slice(0, EXAMINED * 2)
      .some((link) => isNavigable(page, link));
  return labels.length > 0 || hasOther() ? labels : undefined;
}
