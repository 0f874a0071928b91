import { tapRequests, UNWATCHED, type Admit } from '../gate/request-taps.js';
import { Traffic, unprompted } from '../gate/traffic.js';

/** What the page is doing while a call waits. */
export interface Activity {
  readonly mutations: number;
  /** When the page last changed, or heard from a server. */
  readonly lastAt: number;
  /** Whether a request is open that may bring something to show. */
  readonly isFetching: boolean;
}

type Requests = Pick<Traffic, 'exchanges' | 'lastAt'>;

/** For a reader, which causes nothing: notes the page's requests, and lets them all pass. */
export function watchRequests(signal: AbortSignal): Requests {
  const traffic = new Traffic();
  // A socket's message gets no reply to wait for.
  const admit: Admit = (request) => (request.method === 'socket' ? UNWATCHED : traffic.add(unprompted(request)));
  tapRequests(signal, { approach: () => ({ admit }) });
  return traffic;
}

export function watchActivity(roots: Node[], requests: Requests, signal: AbortSignal): Activity {
  let [mutations, changedAt] = [0, performance.now()];
  const changes = new MutationObserver(() => {
    mutations++;
    changedAt = performance.now();
  });
  for (const root of roots)
    changes.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  signal.addEventListener('abort', () => changes.disconnect());
  return {
    get mutations() {
      return mutations;
    },
    get lastAt() {
      return Math.max(changedAt, requests.lastAt);
    },
    get isFetching() {
      // Where the action has requests of its own, the page's other requests are about something else.
      const own = requests.exchanges.filter(({ isOwn }) => isOwn);
      return (own.length > 0 ? own : requests.exchanges).some(({ status, isPing }) => status === 'open' && !isPing);
    },
  };
}
