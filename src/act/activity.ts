import { patchUntil } from './patch.js';

/** What the page is doing during a call. Its requests are counted, never changed or stopped. */
export interface Activity {
  openRequests: number;
  /** The page's finished requests, where the browser tells their status. */
  responses: { url: string; status: number }[];
  /** When the page last changed, or finished a request. */
  lastAt: number;
  mutations: number;
}

export function watchActivity(roots: Node[], signal: AbortSignal): Activity {
  const activity: Activity = { openRequests: 0, responses: [], lastAt: performance.now(), mutations: 0 };
  const finished = (): void => {
    activity.openRequests--;
    activity.lastAt = performance.now();
  };
  patchUntil(signal, window, 'fetch', (fetch) => (...request) => {
    const response = fetch(...request);
    activity.openRequests++;
    // A promise of the page's own, so that it still hears of a rejection that it does not handle.
    return Promise.resolve(response).finally(finished);
  });
  patchUntil(
    signal,
    XMLHttpRequest.prototype,
    'send',
    (send) =>
      function (this: XMLHttpRequest, body) {
        send.call(this, body);
        if (this.readyState === XMLHttpRequest.DONE) return;
        activity.openRequests++;
        this.addEventListener('loadend', finished, { once: true });
      },
  );

  const changes = new MutationObserver(() => {
    activity.mutations++;
    activity.lastAt = performance.now();
  });
  for (const root of roots)
    changes.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  const timings = new PerformanceObserver((list) => {
    for (const { name, initiatorType, responseStatus } of list.getEntries() as PerformanceResourceTiming[]) {
      if (/fetch|xmlhttp/.test(initiatorType) && responseStatus)
        activity.responses.push({ url: name, status: responseStatus });
    }
  });
  timings.observe({ type: 'resource' });
  signal.addEventListener('abort', () => [changes, timings].forEach((observer) => observer.disconnect()));
  return activity;
}
