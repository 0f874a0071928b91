import { addressOf } from '../../detect/links.js';
import { hasPressableRows } from '../../detect/list/behaviour.js';
import type { Page } from '../../detect/page.js';
import { isSameSite } from '../../dom/address.js';
import { finish } from '../../dom/steps.js';
import { viewsOf } from '../../offer/views.js';
import { isNavigable } from '../../safety/link-rules.js';
import type { Finder } from '../tool.js';

const EXAMINED = 120;
/** On a larger page, looking for controls would take too long for a scan. */
const MOST_BUTTONS = 200;

function hasSafeLink(page: Page): boolean {
  return page.inventory.links
    .slice(0, 1000)
    .filter((link) => isSameSite(addressOf(page.tree, link), page.tree.url))
    .slice(0, EXAMINED)
    .some((link) => isNavigable(page, link));
}

const hasView = (page: Page): boolean =>
  page.inventory.buttons.length <= MOST_BUTTONS && [...finish(viewsOf(page)).values()].some(({ verdict }) => !verdict);

export const navigate: Finder = {
  find({ page }) {
    if (hasSafeLink(page)) return [{ evidence: ['The page has safe links'] }];
    // With no links, it is still the way back from a result.
    if (hasPressableRows(page)) return [{ evidence: ['The results are made to be pressed'] }];
    return hasView(page) ? [{ evidence: ['The page has controls that show something'] }] : [];
  },
  takesLink: () => true,
};
