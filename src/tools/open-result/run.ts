import { follow } from '../../act/actions/follow.js';
import { withRowDrawn } from '../../act/actions/scroll.js';
import { addressDigest, placeFor } from '../../act/answers.js';
import type { Call } from '../../act/call.js';
import { takeSnapshot } from '../../act/witness/take-snapshot.js';
import type { Item } from '../../detect/list/repeats.js';
import { webAddressOf, type Page } from '../../detect/page.js';
import { isSameSite } from '../../dom/address.js';
import { finish } from '../../dom/steps.js';
import { refused, stale, type Answer, type EarlyAnswer } from '../../model/answer.js';
import { REFUSALS } from '../../model/refusals.js';
import { viewsOf } from '../../offer/views.js';
import { readItem } from '../../read/items.js';
import { linkLabel } from '../../read/menu.js';
import { endOf, identityOf, listingOf, resultItems, type Listing } from '../../read/results.js';
import { isNavigable } from '../../safety/link-rules.js';
import { withheld, type Verdict } from '../../safety/verdict.js';
import { contains, within } from '../../tree/structure.js';
import { notOnThisPage, requireOpen } from '../presence.js';
import type { Runner } from '../tool.js';
import { pressRow } from './press-row.js';

const MOST_SEARCHED = 1000;
const MOST_WAYS = 5;

/** Where the result that was last reported at a position is now. */
function indexOf(call: Call, listing: Listing, position: number): number {
  const { reported } = call.memory.get();
  const skipped = listing.window?.skipped ?? 0;
  // Results that were reported for another address say nothing about this page's.
  const identity = reported?.address === addressDigest(listing.page) ? reported.items[position] : undefined;
  if (!identity) return position - 1 - skipped;
  const place = placeFor(call, listing.page);
  const [same] = resultItems(listing, place, position - 1, 0);
  if (same?.position === position && identityOf(same) === identity) return position - 1 - skipped;
  for (const item of resultItems({ ...listing, items: listing.items.slice(0, MOST_SEARCHED) }, place, 0, 0)) {
    if (identityOf(item) === identity) return item.position - 1 - skipped;
  }
  throw stale('target_changed', 'That result is no longer in the list. Read the results again.');
}

/** A row whose own link is withheld often has a menu, or another link, that shows it. */
function withOtherWays(call: Call, page: Page, item: Item, verdict: Verdict): EarlyAnswer {
  const isInRow = (element: Element): boolean => item.some((part) => contains(part, element));
  const links = item
    .flatMap((part) => within(part, 'a[href]'))
    .filter((link) => page.tree.isShown(link) && isNavigable(page, link));
  const views = [...finish(viewsOf(page)).values()].filter((view) => !view.verdict && isInRow(view.element));
  const allowed = [...views.map(({ label }) => label), ...links.map((link) => linkLabel(page, link))].slice(
    0,
    MOST_WAYS,
  );
  const navigate = call.registeredName('navigate');
  const message = `${verdict.message ?? REFUSALS[verdict.code]} ${navigate} takes the row's other controls.`;
  return navigate && allowed[0] ? refused('withheld', message, { allowed }) : withheld(verdict);
}

async function run(call: Call, { position }: { position: number }): Promise<Answer> {
  const start = await takeSnapshot(call);
  requireOpen(start.offer);
  const { offer, listing } = await withRowDrawn(call, start, position - 1);
  if (listing.items.length === 0 && !offer.page.list) throw notOnThisPage('results');
  const item = listing.items[indexOf(call, listing, position)];
  if (!item) throw refused('not_found', `There are ${endOf(listing)} results on this page.`, { field: 'position' });
  const hinted = offer.page.hints?.openerOf(item);
  if (hinted && !webAddressOf(offer.page, hinted)) return pressRow(call, offer, item, hinted);
  const { link, verdict } = readItem(offer.page, item, [], 0);
  if (verdict && verdict.code !== 'scripted') throw withOtherWays(call, offer.page, item, verdict);
  const url = link && webAddressOf(offer.page, link);
  // The tab would have no tools there, and the visitor would have left the site.
  if (url && !isSameSite(url, offer.page.tree.url))
    throw refused('withheld', `It leads to another site, so the tab stayed: ${placeFor(call, offer.page).show(url)}`);
  return link ? follow(call, offer, link, 'result') : pressRow(call, offer, item);
}

export const runner: Runner<{ position: number }> = {
  run,
  sample({ page }) {
    const staysHere = (item: Item): boolean => {
      const { link } = readItem(page, item, [], 0);
      return link !== undefined && page.link(link).url?.origin === location.origin;
    };
    const position = finish(listingOf(page)).items.slice(0, 20).findIndex(staysHere) + 1;
    return position > 0 ? { position } : undefined;
  },
};
