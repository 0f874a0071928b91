import { parseAddress } from '../dom/address.js';
import { patchUntil } from './patch.js';

/** What the page is doing during a call. Its requests are counted, never changed or stopped. */
export interface Activity {
  openRequests: number;
  /** The page's finished requests, where the browser tells their status. */
  responses: { url: string; status: number }[];
  /** When the page last changed, or finished a request. */
  lastAt: number;
  mutations: number;
  /** Whether the page has sent its own server something other than a GET. */
  hasPosted: boolean;
}

export function watchActivity(roots: Node[], signal: AbortSignal): Activity {
  const activity: Activity = {
    openRequests: 0,
    responses: [],
    lastAt: performance.now(),
    mutations: 0,
    hasPosted: false,
  };
  const started = (method: string | undefined, address: string | URL): void => {
    const isOwn = parseAddress(address, location.href)?.origin === location.origin;
    activity.hasPosted ||= isOwn && !/^(get|head)$/i.test(method ?? 'get');
  };
  const finished = (): void => {
    activity.openRequests--;
    activity.lastAt = performance.now();
  };
  patchUntil(signal, window, 'fetch', (fetch) => (...request) => {
    const response = fetch(...request);
    const [target, options] = request;
    // A page may have a `Request` of its own, so one is known by its members.
    const { method, url = target as string | URL } = Object(target) as Partial<Request>;
    started(options?.method ?? method, url);
    activity.openRequests++;
    // A promise of the page's own, so that it still hears of a rejection that it does not handle.
    return Promise.resolve(response).finally(finished);
  });
  patchUntil(
    signal,
    XMLHttpRequest.prototype,
    'open',
    (open) =>
      function (this: XMLHttpRequest, ...request: [method: string, address: string | URL]) {
        Reflect.apply(open, this, request);
        started(...request);
      },
  );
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
