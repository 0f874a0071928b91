// The ways in which a page changes something with no request that the gate could see.
import { OWN_MESSAGE } from '../../dom/steps.js';
import { REQUEST_MARKUP } from '../../lexicon/markup.js';
import { foldCode } from '../../lexicon/match.js';
import { patchUntil } from './patch.js';

export type Keeping = 'local storage' | 'a cookie' | 'a database in the browser' | 'a worker' | 'the clipboard';

type Method = (this: unknown, ...given: unknown[]) => unknown;
type Methods = Record<string, Method>;

/** Whether a message's kind, such as `{ type: 'LOG_EVENT' }`, names it as analytics. */
function onlyMeasures(message: unknown): boolean {
  const { type, kind = type } = message as Record<string, unknown>;
  return (
    typeof kind === 'string' && (REQUEST_MARKUP.measures.test(foldCode(kind)) || /^log ?event/.test(foldCode(kind)))
  );
}

function patchAccessor(
  signal: AbortSignal,
  owner: object,
  key: string,
  wrap: (original: Required<PropertyDescriptor>) => PropertyDescriptor,
): void {
  const original = Object.getOwnPropertyDescriptor(owner, key);
  if (!original?.get || !Reflect.defineProperty(owner, key, wrap(original as Required<PropertyDescriptor>))) return;
  signal.addEventListener('abort', () => Reflect.defineProperty(owner, key, original));
}

interface Keeper {
  /** Whether the running code may keep nothing. */
  isWatched(): boolean;
  onStop(what: Keeping): void;
}

/** Until the signal aborts, code that is watched makes no such change. */
export function tapKeeping(signal: AbortSignal, { isWatched, onStop }: Keeper): void {
  const stops = (what: Keeping): boolean => isWatched() && (onStop(what), true);
  const owners = globalThis as unknown as Record<string, { prototype: Methods } | undefined>;
  const tap = (owner: string, names: string[], instead: (original: Method) => Method): void =>
    names.forEach((name) => patchUntil(signal, owners[owner]?.prototype, name, instead));
  const dropping =
    (what: Keeping, counts: Method = () => true, result?: () => unknown) =>
    (original: Method): Method =>
      function (...given) {
        return counts.apply(this, given) && stops(what) ? result?.() : original.apply(this, given);
      };

  // Routers keep their scroll positions in `sessionStorage`, which ends with the tab.
  const changes: Method = function (key, value) {
    const store = this as Storage;
    const held = key === undefined ? store.length || null : store.getItem(key as string);
    return store !== sessionStorage && held !== (value ?? null);
  };
  tap('Storage', ['setItem', 'removeItem', 'clear'], dropping('local storage', changes));
  // `localStorage.theme = 'dark'` calls no method, so it is undone before any other code runs.
  let isComparing = false;
  const undoChanges = (store: Storage): void => {
    const before: Record<string, string> = { ...store };
    isComparing = true;
    queueMicrotask(() => {
      isComparing = false;
      const changed = Object.keys({ ...before, ...store }).filter(
        (key) => store.getItem(key) !== (before[key] ?? null),
      );
      for (const key of changed)
        void (key in before ? Reflect.set(store, key, before[key]) : Reflect.deleteProperty(store, key));
      if (changed[0] !== undefined) onStop('local storage');
    });
  };
  patchAccessor(signal, window, 'localStorage', ({ get }) => ({
    get(): Storage {
      const store = get.call(window) as Storage;
      if (!isComparing && isWatched()) undoChanges(store);
      return store;
    },
  }));

  const resolved = (): Promise<void> => Promise.resolve();
  patchAccessor(signal, Document.prototype, 'cookie', ({ set }) => ({ set: dropping('a cookie')(set) }));
  tap('CookieStore', ['set', 'delete'], dropping('a cookie', undefined, resolved));
  tap('Clipboard', ['write', 'writeText'], dropping('the clipboard', undefined, resolved));

  // Its caller waits on the request, so that is made, and then its transaction fails.
  const doomed = new WeakSet<IDBTransaction>();
  const aborting = (original: Method): Method =>
    function (...given) {
      const request = original.apply(this, given) as IDBRequest;
      const { transaction } = request;
      if (transaction && stops('a database in the browser') && !doomed.has(transaction))
        void Promise.resolve(doomed.add(transaction))
          .then(() => transaction.abort())
          .catch(() => undefined);
      return request;
    };
  tap('IDBObjectStore', ['add', 'put', 'delete', 'clear'], aborting);
  tap('IDBCursor', ['update', 'delete'], aborting);
  // This has no transaction, so its caller gets the request for a database that does not exist.
  tap(
    'IDBFactory',
    ['deleteDatabase'],
    (original) =>
      function (name) {
        return original.call(this, stops('a database in the browser') ? `wcc-${Math.random()}` : name);
      },
  );
  tap(
    'IDBTransaction',
    ['commit'],
    (original) =>
      function () {
        return doomed.has(this as IDBTransaction) ? undefined : original.call(this);
      },
  );

  // A worker has a `fetch` and sockets of its own. Schedulers post empty messages to themselves.
  const saysSomething: Method = (message) =>
    Boolean(message) && typeof message !== 'number' && message !== OWN_MESSAGE && !onlyMeasures(message);
  for (const owner of ['Worker', 'ServiceWorker', 'MessagePort'])
    tap(owner, ['postMessage'], dropping('a worker', saysSomething));
}
