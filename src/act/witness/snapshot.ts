import { digest } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';
import type { Listing } from '../../read/results.js';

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

/** Whether the page states an outcome: some results, or that there are none. */
export const isConclusive = ({ listing }: Snapshot): boolean => listing.items.length > 0 || listing.saysEmpty;

/** Numbers are left out, because a clock changes them. */
export const wordsOf = ({ text }: Pick<Snapshot, 'text'>): string => text.replace(/\P{L}+/gu, '');

export function resultsDiffer(before: Snapshot, after: Snapshot): boolean {
  const isRedrawn = before.listing.items[0]?.[0] !== after.listing.items[0]?.[0];
  return before.results !== after.results || isRedrawn;
}

/** The same for a page that shows the same, whether it is live or was read ahead. */
export const likenessOf = ({ offer, results, text }: Snapshot): string =>
  `${digest(offer.page.tree.url.href)} ${digest(results + text)}`;

/** A panel that has only been emptied may still be loading what takes its place. */
export function hasNewLine(before: Snapshot, after: Snapshot): boolean {
  const earlier = new Set(before.text.split('\n'));
  return after.text.split('\n').some((line) => !earlier.has(line));
}
