// Wraps the three ways in which a script sends a request, so that a checkpoint sees each before it leaves.
import { parseAddress } from '../../dom/address.js';
import { dispatch, listen } from '../../dom/node.js';
import type { Aim } from './aim.js';
import { baseAddress } from './loads.js';
import { MOST_BODY_CHARS, textOfBody, type Outgoing } from './outgoing.js';
import { patchUntil } from './patch.js';

/** How a request stands. `cancelled` is the page's own doing. */
export interface Progress {
  status: number | 'open' | 'cut' | 'cancelled';
  /** Where it was redirected to. */
  redirect?: string;
  /** Whether the page has read the answer. */
  isRead?: boolean;
}

/** A request that may leave, with whom to tell how it goes. */
export interface Admitted {
  report(progress: Progress): void;
}

export interface Checkpoint {
  /** The aim that the running code follows from, if it follows from one. */
  cause(): Aim | undefined;
  /** Undefined for a request that must not leave. To the page, that looks aborted. */
  admit(request: Outgoing, cause: Aim | undefined, sender?: XMLHttpRequest): Admitted | undefined;
}

const BODY_READERS = ['json', 'text'] as const;
const REJECTION_MS = 1000;

function outgoing(method: string, address: unknown, body: unknown, isBeacon = false): Outgoing | undefined {
  const url = parseAddress(String(address), baseAddress());
  return url && { method: method.toLowerCase(), url, body: textOfBody(body), isBeacon };
}

/** Pages retry after a network error, but not after an abort. One that does not catch it must see no uncaught error. */
function aborted(): Promise<never> {
  const reason = new DOMException('wcc-capabilities stopped a request that may have changed data.', 'AbortError');
  const hush = (event: PromiseRejectionEvent): void => {
    if (event.reason !== reason) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  listen(window, 'unhandledrejection', hush, { capture: true, signal: AbortSignal.timeout(REJECTION_MS) });
  return Promise.reject(reason);
}

/** Returns a promise of the page's own, so that it still hears of a rejection that it does not handle. */
function reporting<Result>(
  work: Promise<Result>,
  { report }: Admitted,
  done: (result: Result) => void,
): Promise<Result> {
  return Promise.resolve(work).then(
    (result) => (done(result), result),
    (error: unknown) => {
      report({ status: (error as Error | undefined)?.name === 'AbortError' ? 'cancelled' : 'cut' });
      throw error;
    },
  );
}

/** A response is at hand once its headers are, but its body may still hang or be cut. */
function followResponse(response: Response, admitted: Admitted): void {
  const answered = { status: response.status, redirect: response.redirected ? response.url : undefined };
  admitted.report(answered);
  for (const reader of response.ok ? BODY_READERS : []) {
    const read = response[reader] as () => Promise<unknown>;
    const value = (): Promise<unknown> => {
      admitted.report({ status: 'open' });
      const body = read.call(response);
      // What is not JSON did arrive, and the page may not need it.
      const done = (error?: unknown): void =>
        admitted.report(error instanceof TypeError ? { status: 'cut' } : { ...answered, isRead: !error });
      return body.then(
        (result) => (done(), result),
        (error: unknown) => {
          done(error);
          throw error;
        },
      );
    };
    Reflect.defineProperty(response, reader, { value, configurable: true, writable: true });
  }
}

function tapFetch(signal: AbortSignal, checkpoint: Checkpoint): void {
  patchUntil(signal, window, 'fetch', (fetch) => (...given) => {
    const [target, options] = given;
    // A page may have a `Request` of its own, so one is known by its members.
    const stated = Object(target) as Partial<Request>;
    const { method = 'get', url = target, keepalive, mode } = { ...pick(stated), ...pick(options ?? {}) };
    const request = outgoing(method, url, options?.body, Boolean(keepalive) || mode === 'no-cors');
    if (signal.aborted || !request) return fetch(...given);
    const cause = checkpoint.cause();
    const send = (body: string): Promise<Response> => {
      const admitted = checkpoint.admit({ ...request, body }, cause);
      if (!admitted) return aborted();
      return reporting(fetch(...given), admitted, (response) => followResponse(response, admitted));
    };
    // Only a request that we caused is kept waiting while its body is read.
    const unread = cause && laterBodyOf(stated, options);
    return unread ? unread.text().then(send) : send(request.body);
  });
}

/** Those of a request's members that the gate needs, where they are stated. */
function pick({ method, url, keepalive, mode }: Partial<Request> | (RequestInit & { url?: never })): Partial<Request> {
  return Object.fromEntries(Object.entries({ method, url, keepalive, mode }).filter(([, value]) => value));
}

function laterBodyOf(stated: Partial<Request>, options?: RequestInit): Pick<Blob, 'text'> | undefined {
  if (options?.body instanceof Blob) return options.body.size <= MOST_BODY_CHARS ? options.body : undefined;
  return !options?.body && stated.method !== 'GET' && !stated.bodyUsed ? stated.clone?.() : undefined;
}

/** A request may be opened under one tap and sent under the next. */
const opened = new WeakMap<XMLHttpRequest, [method: string, address: string | URL]>();

function tapXhr(signal: AbortSignal, checkpoint: Checkpoint): void {
  const { prototype } = XMLHttpRequest;
  patchUntil(
    signal,
    prototype,
    'open',
    (open) =>
      function (this: XMLHttpRequest, ...given: [method: string, address: string | URL]) {
        opened.set(this, given);
        Reflect.apply(open, this, given);
      },
  );
  patchUntil(
    signal,
    prototype,
    'send',
    (send) =>
      function (this: XMLHttpRequest, body) {
        const [method, address] = (!signal.aborted && opened.get(this)) || [];
        const request = method && outgoing(method, address, body);
        if (!request) return send.call(this, body);
        const admitted = checkpoint.admit(request, checkpoint.cause(), this);
        if (!admitted)
          return void setTimeout(() => ['abort', 'loadend'].map((type) => dispatch(this, new ProgressEvent(type))));
        const ending = new AbortController();
        const end = ({ type }: Pick<Event, 'type'>): void => {
          const { status, responseURL } = this;
          const redirect = responseURL === request.url.href ? undefined : responseURL;
          ending.abort();
          if (type === 'load') admitted.report({ status, redirect, isRead: status !== 204 });
          else admitted.report({ status: type === 'abort' ? 'cancelled' : 'cut' });
        };
        for (const type of ['load', 'error', 'timeout', 'abort']) listen(this, type, end, { signal: ending.signal });
        try {
          send.call(this, body);
        } catch (error) {
          end({ type: 'error' });
          throw error;
        }
      },
  );
}

function tapBeacon(signal: AbortSignal, checkpoint: Checkpoint): void {
  patchUntil(
    signal,
    Navigator.prototype,
    'sendBeacon',
    (sendBeacon) =>
      function (this: Navigator, address, body) {
        const request = !signal.aborted && outgoing('post', address, body, true);
        const admitted = request && checkpoint.admit(request, checkpoint.cause());
        // A page that is told that its beacon was not queued sends it another way.
        if (request && !admitted) return true;
        if (admitted) admitted.report({ status: 'cancelled' });
        return sendBeacon.call(this, address, body);
      },
  );
}

export function tapRequests(signal: AbortSignal, checkpoint: Checkpoint): void {
  for (const tap of [tapFetch, tapXhr, tapBeacon]) tap(signal, checkpoint);
}
