import { addressDigest, placeFor } from '../act/answers.js';
import type { Call } from '../act/call.js';
import { follow, withheld } from '../act/actions/follow.js';
import { takeSnapshot } from '../act/witness/snapshot.js';
import { refused, stale, type Answer } from '../model/answer.js';
import { readItem } from '../read/items.js';
import { identityOf, resultItems, type Listing } from '../read/results.js';
import { notOnThisPage, requireOpen } from './presence.js';
import { SCHEMAS } from './schemas.js';
import { validate } from './validate.js';

const MOST_SEARCHED = 1000;

/** Where the result that was last reported at a position is now. */
function indexOf(call: Call, listing: Listing, position: number): number {
  const { reported } = call.memory.get();
  // Results that were reported for another address say nothing about this page's.
  const identity = reported?.address === addressDigest(listing.page) ? reported.items[position] : undefined;
  if (!identity) return position - 1;
  const place = placeFor(call, listing.page);
  const [same] = resultItems(listing, place, position - 1, 0);
  if (same && identityOf(same) === identity) return position - 1;
  for (const item of resultItems({ ...listing, items: listing.items.slice(0, MOST_SEARCHED) }, place, 0, 0)) {
    if (identityOf(item) === identity) return item.position - 1;
  }

  throw stale('target_changed', 'That result is no longer in the list. Read the results again.');
}

export async function openResult(call: Call, input: unknown): Promise<Answer> {
  const { position } = validate<{ position: number }>(SCHEMAS.open_result, input);
  const { offer, listing } = await takeSnapshot(call);
  requireOpen(offer);
  if (listing.items.length === 0 && !offer.page.list) throw notOnThisPage('results');
  const item = listing.items[indexOf(call, listing, position)];
  if (!item)
    throw refused('not_found', `There are ${listing.items.length} results on this page.`, { field: 'position' });
  const { link, verdict } = readItem(offer.page, item, [], 0);
  if (!link)
    throw verdict ? withheld(verdict) : refused('not_found', 'That result has no link to open.', { field: 'position' });
  return follow(call, offer, link, 'result');
}
