import { listen } from '../dom/node.js';
import type { Answer } from '../model/answer.js';
import type { Call } from './call.js';
import { navigationApi } from './guard.js';

/** With no pause between answering and leaving, clients lose answers. */
const ANSWER_MS = 100;
/** A load that ends in a download, or in nothing, never says so. */
const GIVE_UP_MS = 20_000;

export function pending(call: Call, reader: 'read_results' | 'read_page', why = 'A new page is loading.'): Answer {
  return { status: 'pending', message: `${why} Call ${call.registeredName(reader) ?? reader} next.` };
}

/** Lets the tab go once the answer is out. Until it has gone, calls answer `pending`. */
export function leaveSoon({ tab, lifetime, step }: Call, go: () => void): void {
  step('Left for the destination');
  tab.isLeaving = true;
  setTimeout(() => {
    const waiting = new AbortController();
    const stay = (): void => {
      tab.isLeaving = false;
      clearTimeout(timer);
      waiting.abort();
    };
    const timer = setTimeout(stay, GIVE_UP_MS);
    const options = { signal: waiting.signal };
    listen(window, 'pageshow', stay, options);
    listen(lifetime, 'abort', stay, options);
    const api = navigationApi();
    if (api) for (const type of ['navigateerror', 'navigatesuccess']) listen(api, type, stay, options);
    try {
      go();
    } catch {
      stay();
    }
  }, ANSWER_MS);
}

/** Notes that the next page's first read must say how the load went. */
export function expectArrival({ memory }: Call, submittedBy?: string): void {
  memory.update({ departure: { from: performance.timeOrigin, at: Date.now(), submittedBy } });
}
