import { LEARNT } from '../../detect/hints/learned.js';
import { addressOf } from '../../detect/links.js';
import { hasPressableRows } from '../../detect/list/behaviour.js';
import type { Page } from '../../detect/page.js';
import { isSameSite } from '../../dom/address.js';
import { attribute } from '../../dom/node.js';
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

/** An error page may have nothing else. */
const hasWayBack = ({ inventory: { links, buttons } }: Page): boolean =>
  [...links.slice(0, EXAMINED), ...buttons.slice(0, EXAMINED)].some((control) =>
    /history\.(back\(|go\(-1)/.test(attribute(control, 'href') + attribute(control, 'onclick')),
  );

const hasView = (page: Page, mostButtons = MOST_BUTTONS): boolean =>
  page.inventory.buttons.length <= mostButtons && [...finish(viewsOf(page)).values()].some(({ verdict }) => !verdict);

export const navigate: Finder = {
  find({ page }) {
    const learnt = page.learned?.shown('view') ? [LEARNT] : [];
    if (hasSafeLink(page) || (learnt[0] && hasView(page, Infinity)))
      return [
        {
          evidence: learnt[0] ? ['wcc learn has tried some of its controls'] : ['The page has safe links'],
          grounds: learnt,
        },
      ];
    // With no links, it is still the way back from a result.
    if (hasPressableRows(page)) return [{ evidence: ['The results are made to be pressed'] }];
    if (hasWayBack(page)) return [{ evidence: ['The page has a link that goes back'] }];
    return hasView(page) ? [{ evidence: ['The page has controls that show something'] }] : [];
  },
  takesLink: () => true,
};
