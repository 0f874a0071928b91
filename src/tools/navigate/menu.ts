import { isNavigable } from '../../classify/link-rules.js';
import { quotable } from '../../classify/target.js';
import { isSameSite } from '../../dom/address.js';
import { closest } from '../../dom/tree.js';
import { addressOf } from '../../scan/links.js';
import type { Page } from '../../scan/page.js';
import { MENUS } from '../../scan/regions.js';

const EXAMINED = 40;

/** The labels of the main menu, or undefined if the page has no link to follow at all. */
export function mainMenu(page: Page): string[] | undefined {
  const { links } = page.inventory;
  const isOwn = (link: Element): boolean =>
    !page.pager?.elements.includes(link) && !link.getAttribute('href')?.match(/^#[^/]/);
  const inMenus = links
    .slice(0, 200)
    .filter((link) => closest(link, `${MENUS},header`) && isOwn(link) && page.view.isShown(link));
  const labels: string[] = [];
  for (const link of inMenus.slice(0, EXAMINED)) {
    if (labels.join(', ').length > 100) break;
    const label = isNavigable(page, link) ? quotable(page.link(link).wording[0] ?? '') : '';
    if (/[^\d\s]{2}/.test(label) && !labels.includes(label)) labels.push(label);
  }
  const staysOnSite = (link: Element): boolean => isSameSite(addressOf(page.view, link), page.view.url);
  const hasOther = (): boolean =>
    links
      .slice(0, 1000)
      .filter(staysOnSite)
      .slice(0, EXAMINED * 2)
      .some((link) => isNavigable(page, link));
  return labels.length > 0 || hasOther() ? labels : undefined;
}
