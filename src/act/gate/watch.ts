import type { RefusalCode } from '../../model/refusals.js';
import type { Aim } from './aim.js';
import type { Cause } from './cause.js';
import type { Outgoing } from './outgoing.js';

/**
 * What becomes of a safe load that we caused. It is held while the call runs, so that the call can answer first.
 * Afterwards it passes, unless the call came to nothing.
 */
export type Handling = 'hold' | 'pass' | 'cancel';

/** What the gate's two halves, for requests and for loads, are told by the whole, and tell it. */
export interface Watch {
  cause: Cause;
  /** What the call is acting on now. */
  aim(): Aim | undefined;
  /** The texts that the call has set. */
  typed(): string[];
  /** The aim under which a value that the request carries was set, if it carries one. */
  carriedBy(request: Pick<Outgoing, 'url' | 'body'>): Aim | undefined;
  handling(): Handling;
  /** Whether a load with no known cause is still taken for ours. Some causes cannot be followed. */
  isWary(): boolean;
  /** `aim` is missing where our action was not the cause. What is beside the action does not end it. */
  stop(code: RefusalCode, aim: Aim | undefined, isBeside?: boolean): void;
  /** The visitor has sent the tab somewhere themselves. */
  giveWay(): void;
}
