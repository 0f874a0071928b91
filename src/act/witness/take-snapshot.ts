import type { Steps } from '../../dom/steps.js';
import type { Offer } from '../../offer/offer.js';
import { glanceAt } from '../../read/glance.js';
import { alertsOf } from '../../read/notices.js';
import { pagingOf } from '../../read/paging.js';
import { listingOf } from '../../read/results.js';
import { readTitle } from '../../read/titles.js';
import type { Call } from '../call.js';
import { inSlices, lookAndRead } from './look.js';
import type { Snapshot } from './snapshot.js';

function* read(call: Call, offer: Offer): Steps<Snapshot> {
  const listing = yield* listingOf(offer.page);
  yield;
  const { items, total, saysEmpty } = listing;
  const titles: string[] = [];
  for (const item of [...items.slice(0, 12), ...items.slice(12).slice(-3)]) {
    titles.push(readTitle(offer.page, item).title);
    yield;
  }
  const listed = [items.length, ...titles].join('\n');
  const paging = pagingOf(offer.page);
  const results = [listed, total, saysEmpty, paging?.current, Math.max(...(paging?.pages.keys() ?? []))].join('\n');
  const alerts = alertsOf(offer.page);
  yield;
  const text = yield* glanceAt(offer.page, call.edits);
  return { offer, listing, items: listed, results, alerts, text };
}

export const snapshotOf = (call: Call, offer: Offer): Promise<Snapshot> => inSlices(read(call, offer));

export const takeSnapshot = (call: Call): Promise<Snapshot> => lookAndRead(call, (offer) => read(call, offer));
