import { listen } from '../../dom/node.js';
import type { Departure } from '../../model/memory.js';
import type { Call } from '../call.js';
import { navigationApi } from './loads.js';

/** A load that ends in a download, or in nothing, never says so. After this, tools may act on the page again. */
const GIVE_UP_MS = 20_000;

/** What the next page must know about the load that brings it. */
export type Purpose = Pick<Departure, 'asked' | 'statusAhead' | 'told' | 'submitted'>;

export interface Leaving extends Purpose {
  go(): void;
  /** Whether there is a reason to stay, by the time the answer is out. */
  isCalledOff?(): boolean;
  /** Called if the tab is still here when the load has ended. `isOverdue` where it has only taken too long. */
  onStay?(isOverdue: boolean): void;
}

/** Lets the tab go once the answer is out. Until it has gone, calls answer `pending`. */
export function leaveSoon({ tab, lifetime, signal, memory, step, untilDelivered }: Call, leaving: Leaving): void {
  const { go, isCalledOff, onStay, ...purpose } = leaving;
  step('Left for the destination');
  void untilDelivered().then(() => {
    const waiting = new AbortController();
    const stay = (): void => {
      tab.isLeaving = false;
      clearTimeout(timer);
      waiting.abort();
      onStay?.(false);
    };
    const timer = setTimeout(() => ((tab.isLeaving = false), onStay?.(true)), GIVE_UP_MS);
    if (signal.aborted || isCalledOff?.()) return stay();
    const options = { signal: waiting.signal };
    const api = navigationApi();
    const entry = api?.currentEntry?.key;
    memory.update({ departure: { from: performance.timeOrigin, at: Date.now(), entry, ...purpose } });
    const forget = (): void => {
      stay();
      tab.pending = undefined;
      memory.update({ departure: undefined });
    };
    const { href } = location;
    // Back from the destination, this page is as it was. A router that only saves its state has not taken the load over.
    listen(window, 'pageshow', () => (forget(), (tab.isRestored = true)), options);
    if (api) listen(api, 'navigatesuccess', () => location.href !== href && forget(), options);
    listen(lifetime, 'abort', stay, options);
    if (api) listen(api, 'navigateerror', stay, options);
    try {
      go();
    } catch {
      stay();
    }
  });
}
