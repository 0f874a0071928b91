import type { Page } from '../../detect/page.js';
import type { RefusalCode } from '../../model/refusals.js';
import type { Aim } from './aim.js';
import type { Cause } from './cause.js';
import type { Outgoing } from './outgoing.js';
import type { Traffic } from './traffic.js';

/**
 * What becomes of a safe load that we caused. It is held while the call runs, so that the call can answer first.
 * Afterwards it passes, unless the call came to nothing.
 */
export type Handling = 'hold' | 'pass' | 'cancel';

/** Something that the gate did not let leave. */
export interface Stop {
  code: RefusalCode;
  /** Missing where our action is not known to be the cause. */
  aim: Aim | undefined;
  /** Whether the action may have its effect without it. */
  isBeside?: boolean;
  /** Whether it may have been the request that brings the results. */
  mayBeRead?: boolean;
}

/** What the gate's two halves, for requests and for loads, are told by the whole, and tell it. */
export interface Watch {
  cause: Cause;
  page: Page;
  traffic: Traffic;
  /** Whether an aim is this call's, and not an earlier one's. */
  owns(aim: Aim): boolean;
  /** What the call is acting on now. */
  aim(): Aim | undefined;
  /** The texts that the call has set. */
  typed(): string[];
  /** The aim under which a value that the request carries was set, if it carries one. */
  carriedBy(request: Pick<Outgoing, 'url' | 'body'>): Aim | undefined;
  handling(): Handling;
  /** Whether a load with no known cause is still taken for ours. Some causes cannot be followed. */
  isWary(): boolean;
  stop(stop: Stop): void;
  /** The visitor has sent the tab somewhere themselves. */
  giveWay(): void;
}
