import type { Run } from './run.js';

/** What the runtime keeps across page loads in one tab. */
export interface Remembered {
  runs: Run[];
  /** Digests of the results last reported, by position, and of the address that they were on. */
  reported?: { address: string; items: Record<number, string> };
  /** Digests of the hidden fields of the forms that were submitted, whose values are now in the address. */
  hiddenValues: string[];
  /** Signatures of the lists that held results. */
  lists: string[];
  /** Set once reading ahead has broken the page's content security policy. */
  noReadAhead?: boolean;
  /** A page load that was answered with `pending`, and whose outcome the next read reports. */
  departure?: { from: number; at: number; submittedBy?: string };
  /** When the visitor recently dismissed a confirmation. */
  dismissals: number[];
}

export interface Memory {
  get(): Readonly<Remembered>;
  update(change: Partial<Remembered>): void;
}
