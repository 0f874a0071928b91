import type { Offer } from '../../classify/offer.js';
import { rawText } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { alertsOf } from '../../read/notices.js';
import { mainLines } from '../../read/page-text.js';
import { pagingOf } from '../../read/paging.js';
import { listingOf, type Listing } from '../../read/results.js';
import { readTitle } from '../../read/titles.js';
import type { Call } from '../call.js';
import { inSlices, lookAndRead } from './look.js';

/** The page at one moment, reduced to what shows whether an action has had its effect. */
export interface Snapshot {
  offer: Offer;
  listing: Listing;
  /** Changes with the listed items, but not with a clock or a ticker beside them. */
  items: string;
  /** The same, and with what the page states about them. */
  results: string;
  /** What the page announces, wherever it does. */
  alerts: string[];
  /** The start of the main content. */
  text: string;
}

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
  const results = [listed, total, saysEmpty, pagingOf(offer.page)?.current].join('\n');
  const alerts = alertsOf(offer.page);
  yield;
  const lines = yield* mainLines(offer.page, call.edits, { limit: 1500 });
  return { offer, listing, items: listed, results, alerts, text: lines.join('\n') };
}

export const snapshotOf = (call: Call, offer: Offer): Promise<Snapshot> => inSlices(read(call, offer));

export const takeSnapshot = (call: Call): Promise<Snapshot> => lookAndRead(call, (offer) => read(call, offer));

/** Whether the page states an outcome: some results, or that there are none. */
export const isConclusive = ({ listing }: Snapshot): boolean => listing.items.length > 0 || listing.saysEmpty;

/** Numbers are left out, because a clock changes them. */
export const wordsOf = ({ text }: Snapshot): string => text.replace(/\P{L}+/gu, '');

export function resultsDiffer(before: Snapshot, after: Snapshot): boolean {
  const isRedrawn = before.listing.items[0]?.[0] !== after.listing.items[0]?.[0];
  return before.results !== after.results || isRedrawn;
}

const SAMPLE = 50;

/** For each of the first items, which of the words it holds. */
function wordsHeld({ listing }: Snapshot, text: string): boolean[][] {
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  const texts = listing.items.slice(0, SAMPLE).map((item) => item.map(rawText).join(' ').toLowerCase());
  return texts.map((each) => words.map((word) => each.includes(word)));
}

export const someMention = (snapshot: Snapshot, text: string): boolean =>
  wordsHeld(snapshot, text).flat().includes(true);

/** Whether there are items, and each holds every word. */
export const allMention = (snapshot: Snapshot, text: string): boolean =>
  snapshot.listing.items.length > 0 && !wordsHeld(snapshot, text).flat().includes(false);

/** The total that a page states, where none of its results could be read. */
export const unreadTotalOf = ({ listing: { items, total } }: Snapshot): number | undefined =>
  items.length === 0 ? total : undefined;
