// What `wcc learn` has found out about a site. `manifest/learned.ts` checks a file against this.

/**
 * A `view` is pressed by `navigate`, and a `filter` or a `choose` is set by that tool. `results`, `next` and `total` are as
 * in hints. One that `writes` is withheld, though the scan would offer it.
 */
export const ENTRY_KINDS = ['view', 'filter', 'choose', 'results', 'next', 'total', 'writes'] as const;

export interface LearnedEntry {
  as: (typeof ENTRY_KINDS)[number];
  for: string;
  /** A control's whole label, without its numbers. */
  label?: string;
  paths: string[];
  /** The requests that a `reads` hint must cover before it counts. */
  needs?: string[];
  /** Set where a page may rightly lack it, as when it is in a menu. */
  sometimes?: true;
}

/** Parameters of an address. The name of one in the fragment begins with `#`. */
export type Params = Record<string, string>;

export const PROPERTY_TYPES = ['query', 'text', 'number', 'boolean', 'choice', 'page'] as const;

export interface ListingProperty {
  name: string;
  type: (typeof PROPERTY_TYPES)[number];
  /** The parameter that takes the value as it is given. */
  param?: string;
  /** What each choice sets. A boolean has the one choice `true`. */
  choices?: Record<string, Params>;
  /** In place of `choices`: the parameters whose values are read from the live page. */
  live?: string[];
  /** A page's parameter is `first` on the first page, and grows by `step`. */
  first?: number;
  step?: number;
  /** Set where the listing's own page has no control that shows the value. */
  unshown?: true;
  /** Set where that page marks the choice that is in force. */
  marked?: true;
}

export const namesOrder = (name: string): boolean => /sort|order/.test(name);

/** A list that keeps its state in its address, and so makes a `find_` tool. */
export interface LearnedListing {
  name: string;
  /** From the site's root. */
  address: string;
  properties: ListingProperty[];
}

export interface Learned {
  formatVersion: number;
  entries: LearnedEntry[];
  listings: LearnedListing[];
}
