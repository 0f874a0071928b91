import type { Submission } from './answer.js';
import type { Asked } from './ask.js';
import type { RefusalCode } from './refusals.js';
import type { Run } from './run.js';

/** A write that loads a page, as that page needs to know it. */
export interface Submitted {
  tool: string;
  run: string;
  /** Digests of the notices that were there before, and of the form. */
  standing: string[];
  form: string;
  /** Present where a script sent the write, and the load only followed. */
  replies?: { status: number | 'open' | 'cut' }[];
  outcome?: Submission;
}

/** A page load that a call has started, and whose outcome the next page reports. */
export interface Departure {
  /** The time origin of the page that was left, and the key of its history entry. */
  from: number;
  entry?: string;
  at: number;
  /** What the next page is to be judged by, where the answer was `pending`. */
  asked?: Asked;
  /** The status with which the page was read ahead. */
  statusAhead?: number;
  /** A digest of the first result in the answer that reading ahead gave. */
  told?: string;
  submitted?: Submitted;
}

/** What the runtime keeps across page loads in one tab. */
export interface Remembered {
  runs: Run[];
  /** Digests of the results last reported, by position, and of the address that they were on. */
  reported?: { address: string; items: Record<number, string> };
  /** Digests of the hidden fields of the forms that were submitted, whose values are now in the address. */
  hiddenValues: string[];
  /** Signatures of the lists that held results. */
  lists: string[];
  /** Digests of the lists that stood beside those. */
  sideLists?: string[];
  /** Digests of the results that were paged away from, with no search in force. */
  unsearched?: string[];
  /** Digests of the labels that answers have given as `menu`. */
  menu?: string[];
  /** Set once an answer has named the learnt tools. */
  hasNamedTools?: boolean;
  /** Digests of the addresses that answers have given. */
  given?: string[];
  /** Digests of the pages that calls have left, each as it then was. */
  left?: string[];
  /** Set once reading ahead has broken the page's content security policy, or used up a page. */
  noReadAhead?: boolean;
  /** When a call last had a write sent. */
  wroteAt?: number;
  departure?: Departure;
  /** The targets that the gate has had to stop, by digests of their keys and paths. */
  stopped?: { key: string; path: string; label: string; code: RefusalCode }[];
  /** Digests of the notices with which the site has rejected writes. */
  rejections?: string[];
  /** When the visitor recently dismissed a confirmation. */
  dismissals: number[];
}

export interface Memory {
  get(): Readonly<Remembered>;
  update(change: Partial<Remembered>): void;
}
