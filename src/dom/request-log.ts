// Where the page sends requests, noted from the start. The gate needs it to tell an autosave from what a call causes.
// Other scripts can read the log, so it holds no query and no body.
import { REQUESTS_KEY } from '../model/keys.js';
import { baseAddress, parseAddress } from './address.js';

export interface RequestLog {
  /** When the log began. */
  since: number;
  /** By method, origin and path, and operation, with a space between them. */
  sent: Map<string, { unprompted: number; lastAt: number }>;
  /** Nothing counts as unprompted before this time. */
  promptedUntil: number;
  /** What `window.fetch` leads to. The gate goes in here, so it also sees a copy that a library has kept. */
  fetch: typeof fetch;
  opened: WeakMap<XMLHttpRequest, [method: string, address: unknown]>;
}

export const MOST_LOGGED = 1000;
/** The operation of a body that is not plain text. Reading one could cost the page much. */
export const UNREAD = '*';

const PROMPT_MS = 2000;
const OPERATION = /"(operationName|action|method|type)":"[\w.$:/-]*|\baction=[\w-]*|\bmutation ?\w*|^\d+\["[^"]*/;

/** What tells apart the requests that share one URL. */
export const operationIn = (body: string): string => OPERATION.exec(body.slice(0, 2000))?.[0] ?? '';

export const endpointOf = (method: string, url: URL): string => `${method.toLowerCase()} ${url.origin}${url.pathname}`;

/** A proxy keeps the function's name, length and source. */
function listenTo<Owner>(
  owner: Owner,
  key: keyof Owner,
  hear: (self: never, given: never) => unknown,
  instead?: () => unknown,
): void {
  owner[key] = new Proxy(owner[key] as object, {
    apply(original, self, given) {
      try {
        hear(self as never, given as never);
      } catch {
        // The browser says what is wrong with a request.
      }
      return Reflect.apply((instead?.() ?? original) as () => unknown, self, given) as unknown;
    },
  }) as never;
}

function beginLog(): RequestLog {
  const log: RequestLog = { since: performance.now(), sent: new Map(), promptedUntil: 0, fetch, opened: new WeakMap() };
  const note = (method: string, address: unknown, body?: unknown): void => {
    const operation = typeof body === 'object' && body ? UNREAD : operationIn((body as string | undefined) ?? '');
    const key = `${endpointOf(method, parseAddress(String(address), baseAddress()) as URL)} ${operation}`;
    const lastAt = performance.now();
    const unprompted = (log.sent.get(key)?.unprompted ?? 0) + Number(lastAt > log.promptedUntil);
    if (log.sent.size < MOST_LOGGED) log.sent.set(key, { unprompted, lastAt });
  };
  const onFetch = (_: unknown, [target, options]: [Partial<Request>, RequestInit?]): void =>
    note(options?.method ?? target.method ?? 'get', target.url ?? target, options?.body ?? (target.url && target));
  const { prototype } = XMLHttpRequest;
  listenTo(window, 'fetch', onFetch, () => log.fetch);
  listenTo(prototype, 'open', (xhr: XMLHttpRequest, [method, address]: [string, unknown]) =>
    log.opened.set(xhr, [method, address]),
  );
  listenTo(prototype, 'send', (xhr: XMLHttpRequest, [body]: [unknown]) => note(...log.opened.get(xhr)!, body));
  listenTo(WebSocket.prototype, 'send', ({ url }: WebSocket, [data]: [unknown]) => note('socket', url, data));
  Object.defineProperty(document, Symbol.for(REQUESTS_KEY), { value: log });
  return log;
}

/** The page's one log, begun if need be. */
export const requestLog = (): RequestLog =>
  (Reflect.get(document, Symbol.for(REQUESTS_KEY)) as RequestLog | undefined) ?? beginLog();

/** What the page sends soon after the visitor has acted is no autosave or poll. */
export function notePrompt(): void {
  const log = requestLog();
  log.promptedUntil = Math.max(log.promptedUntil, performance.now() + PROMPT_MS);
}
