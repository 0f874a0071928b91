// Wraps the four ways in which a script sends a request, so that a checkpoint sees each before it leaves.
import { baseAddress, parseAddress } from '../../dom/address.js';
import { dispatch, listen } from '../../dom/node.js';
import { pause } from '../../dom/pause.js';
import { requestLog } from '../../dom/request-log.js';
import { hasContent, MOST_BODY_CHARS, textOfBody, type Outgoing } from './outgoing.js';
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

/** Undefined for a request that must not leave. To the page, that looks aborted. */
export type Admit = (request: Outgoing, sender?: XMLHttpRequest) => Admitted | undefined;

export interface Checkpoint {
  /** Called as the page asks to send. With `needsBody`, the request is kept waiting while its body is read. */
  approach(): { admit: Admit; needsBody?: boolean };
}

export const UNWATCHED: Admitted = { report: () => undefined };

/** Many a socket's message gets no reply. */
const REPLY_MS = 3000;
const BODY_READERS = ['json', 'text'] as const;
const REJECTION_MS = 1000;
/** A body that is streamed may never end. */
const READING_MS = 500;

function outgoing(method: string, address: unknown, body: unknown, isBeacon = false): Outgoing | undefined {
  const url = parseAddress(String(address), baseAddress());
  const text = textOfBody(body);
  const isUnread = text.length > MOST_BODY_CHARS || (Boolean(body) && text === '' && hasContent(body));
  return url && { method: method.toLowerCase(), url, body: text, isUnread, isBeacon };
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
  patchUntil(signal, requestLog(), 'fetch', (fetch) => (...given) => {
    const [target, options] = given;
    // A page may have a `Request` of its own, so one is known by its members.
    const stated = Object(target) as Partial<Request>;
    const { method = 'get', url = target, keepalive, mode } = { ...pick(stated), ...pick(options ?? {}) };
    const request = outgoing(method, url, options?.body, Boolean(keepalive) || mode === 'no-cors');
    if (signal.aborted || !request) return fetch(...given);
    const { admit, needsBody } = checkpoint.approach();
    const send = (read: Outgoing): Promise<Response> => {
      const admitted = admit(read);
      if (!admitted) return aborted();
      return reporting(fetch(...given), admitted, (response) => followResponse(response, admitted));
    };
    const unread = needsBody && laterBodyOf(stated, options);
    if (!unread) return send(request);
    return Promise.race([unread.text().catch(() => undefined), pause(READING_MS).then(() => undefined)]).then((body) =>
      send({ ...request, body: body ?? '', isUnread: typeof body !== 'string' || body.length > MOST_BODY_CHARS }),
    );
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

/** Some clients hear of a request's end only by its state, and would wait for ever. */
function abortUnsent(xhr: XMLHttpRequest): void {
  Reflect.defineProperty(xhr, 'readyState', { value: XMLHttpRequest.DONE, configurable: true });
  for (const type of ['readystatechange', 'abort', 'loadend']) dispatch(xhr, new ProgressEvent(type));
  Reflect.deleteProperty(xhr, 'readyState');
}

function tapXhr(signal: AbortSignal, checkpoint: Checkpoint): void {
  const { prototype } = XMLHttpRequest;
  const { opened } = requestLog();
  patchUntil(
    signal,
    prototype,
    'send',
    (send) =>
      function (this: XMLHttpRequest, body) {
        const [method, address] = (!signal.aborted && opened.get(this)) || [];
        const request = method && outgoing(method, address, body);
        if (!request) return send.call(this, body);
        const admitted = checkpoint.approach().admit(request, this);
        if (!admitted) return void setTimeout(() => abortUnsent(this));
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
        const admitted = request && checkpoint.approach().admit(request);
        // A page that is told that its beacon was not queued sends it another way.
        if (request && !admitted) return true;
        if (admitted) admitted.report({ status: 'cancelled' });
        return sendBeacon.call(this, address, body);
      },
  );
}

/** The messages that each socket has yet to answer, oldest first. */
const unanswered = new WeakMap<WebSocket, Admitted[]>();

/** A socket does not say which message it answers, so each is taken to be answered in its turn, or not at all. */
function awaitReply(socket: WebSocket, admitted: Admitted): void {
  const queue = unanswered.get(socket) ?? [];
  const waiting = new AbortController();
  const end = (progress: Progress): void => {
    if (waiting.signal.aborted) return;
    waiting.abort();
    // The listener of the next in turn must not take this reply too.
    setTimeout(() => queue.splice(queue.indexOf(admitted), 1));
    admitted.report(progress);
  };
  const onMessage = ({ data }: MessageEvent): void => {
    if (queue[0] === admitted && !(typeof data === 'string' && data.length < 5)) end({ status: 200, isRead: true });
  };
  unanswered.set(socket, queue);
  queue.push(admitted);
  listen(socket, 'message', onMessage, { signal: waiting.signal });
  listen(socket, 'close', () => end({ status: 'cut' }), { signal: waiting.signal });
  setTimeout(() => end({ status: 204 }), REPLY_MS);
}

function tapSocket(signal: AbortSignal, checkpoint: Checkpoint): void {
  patchUntil(
    signal,
    WebSocket.prototype,
    'send',
    (send) =>
      function (this: WebSocket, data) {
        const request = !signal.aborted && outgoing('socket', this.url, data);
        const admitted = request && checkpoint.approach().admit(request);
        if (request && !admitted) return;
        send.call(this, data);
        if (admitted && admitted !== UNWATCHED) awaitReply(this, admitted);
      },
  );
}

export function tapRequests(signal: AbortSignal, checkpoint: Checkpoint): void {
  for (const tap of [tapFetch, tapXhr, tapBeacon, tapSocket]) tap(signal, checkpoint);
}
