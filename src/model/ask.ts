// What a call is after, and the page that it began on. Both are plain data, so that the next page can judge the call.
import type { ListingProperty, Params } from './learned.js';
import type { Value, Values } from './schema.js';

/** A value that a control should hold. */
export interface Wanted {
  name: string;
  value: Value;
  /** A value `lifts` its filter if it is the one that narrows nothing. */
  effect: 'narrows' | 'lifts' | 'orders';
  /** The name under which a form sends it, or '' for a control that has none. */
  key: string;
  /** What a form sends under that name. */
  sent: string[];
  /** The control's other choices. */
  others: string[];
  /** Whether the page itself marks it as chosen, as it does a link, and our press alone does not. */
  isMarkedByPage: boolean;
  wasInForce: boolean;
  /** False for one that only goes along, as with `clear`. */
  isGiven: boolean;
}

/** A filter's value that a `find_` tool puts into an address. It has no `params` until they are read from the live page. */
export interface Sought extends Pick<ListingProperty, 'name' | 'unshown' | 'marked'> {
  value: Value;
  params?: Params;
}

export type Ask =
  | { to: 'search'; query: string }
  | { to: 'filter' | 'choose'; tool: string; wanted: Wanted[] }
  /** `place` is a digest of the listing's. */
  | { to: 'find'; place: string; query?: string; page?: number; sought: Sought[] }
  /** It `isUnfinished` while the pager is being followed page by page, and `isStuck` where a press then changed nothing. */
  | { to: 'turn'; page: 'next' | 'previous' | 'first' | 'last' | number; isUnfinished?: boolean; isStuck?: boolean }
  /** `here` is a link to the open page. A `row`, a `hinted` part or a `control` has no address, so what appears must show that it opened. */
  | {
      to: 'open';
      by: 'link' | 'here' | 'row' | 'hinted' | 'control' | 'back' | 'closing';
      label: string;
      isSignIn?: boolean;
    }
  | { to: 'read'; what: 'results' | 'text' };

export const wantsResults = (ask: Ask): boolean =>
  ask.to === 'read' ? ask.what === 'results' : ask.to !== 'open' && ask.to !== 'choose';

/** What is kept of a page, to compare a later one with. Its texts are digests. */
export interface Trace {
  address: string;
  path: string;
  /** Which list it has, the rows in that, and those with what the page states about them. */
  list: string;
  rows: string;
  results: string;
  /** The start of the content, and the same without numbers, which a clock changes. */
  text: string;
  words: string;
  /** Each line of that, and each notice. */
  lines: string[];
  count: number;
  total?: number;
  page?: number;
  dialogs: number;
  /** How much text it has, and how often that names what was asked for. */
  length: number;
  echoes: number;
  /** The search and the filters that are in force, and the names of those that the address states. */
  query?: string;
  filters: Values;
  inAddress: string[];
  /** The `results` that the tab has lately shown with no search in force. */
  unsearched?: string[];
}

/** A call that goes on in the next page. `wasSent` says whether the load's request holds what was asked. */
export interface Asked {
  ask: Ask;
  before: Trace;
  wasSent: boolean;
}
