import { listen, queryAll, tagOf } from '../dom/node.js';

const WATCHED: MutationObserverInit = {
  subtree: true,
  childList: true,
  attributeFilter:
    'class style hidden open href action method type name role disabled aria-label aria-expanded data-wcc toolname as for paths description'.split(
      ' ',
    ),
};
/** The gate replaces the page's `setTimeout`, and would take our timers for an effect of a call. */
const setOwnTimeout = setTimeout;
const SOON_MS = 50;
/** A page that never rests is scanned for at most one part in this many of its time. */
const REST_FACTOR = 120;
const LONGEST_REST_MS = 30_000;
const LARGE_PAGE = 15_000;

export interface Scanned {
  roots: (Document | ShadowRoot)[];
  elements: number;
  costMs: number;
  /** Whether the scan found anything new. */
  wasFruitful: boolean;
}

/**
 * Asks for a scan when the page changes. After the first change it stops listening until that scan, so a busy page
 * costs no more than a calm one. A quiet page has no timer.
 */
export class Watcher {
  readonly #observer = new MutationObserver(() => this.#changed());
  readonly #awaited = new Set<string>();
  #roots: Node[] = [document];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #restUntil = 0;
  #fruitless = 0;
  #quietSince = Infinity;

  constructor(
    private readonly rescan: () => void,
    private readonly signal: AbortSignal,
  ) {
    const addressNow = (): string => location.pathname + location.search;
    let address = addressNow();
    const onRoute = (): void => {
      if (address !== (address = addressNow())) this.hurry();
    };
    listen(window, 'popstate', onRoute, { signal });
    listen<PageTransitionEvent>(window, 'pageshow', ({ persisted }) => persisted && this.hurry(), { signal });
    if (globalThis.navigation instanceof EventTarget) listen(navigation, 'currententrychange', onRoute, { signal });
    const release = (): void => {
      this.#roots = [];
      this.listen();
    };
    signal.addEventListener('abort', release, { once: true });
  }

  /** How long the page is known to have stayed as it is. */
  get quietMs(): number {
    return Math.max(performance.now() - this.#quietSince, 0);
  }

  /** Call as a scan begins, so that changes made during it are noticed. */
  listen(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#quietSince = Math.min(this.#quietSince, performance.now());
    this.#observer.disconnect();
    for (const root of this.#roots) this.#observer.observe(root, WATCHED);
  }

  scanned({ roots, elements, costMs, wasFruitful }: Scanned): void {
    if (this.signal.aborted) return;
    this.#roots = roots;
    this.#fruitless = wasFruitful ? 0 : this.#fruitless + 1;
    const factor = elements > LARGE_PAGE ? REST_FACTOR : Math.min(2 ** this.#fruitless, REST_FACTOR);
    this.#restUntil = performance.now() + Math.min(costMs * factor, LONGEST_REST_MS);
    if (this.#timer) this.#changed();
    else for (const root of roots) this.#observer.observe(root, WATCHED);
    // An element that gains its shadow root when it is defined causes no mutation.
    for (const name of new Set(queryAll(document, ':not(:defined)').map(tagOf))) {
      if (!name.includes('-') || this.#awaited.has(name)) continue;
      this.#awaited.add(name);
      customElements.whenDefined(name).then(
        () => this.hurry(),
        () => undefined,
      );
    }
  }

  hurry(): void {
    this.#restUntil = this.#fruitless = 0;
    this.#changed();
  }

  #changed(): void {
    if (this.signal.aborted) return;
    this.#quietSince = Infinity;
    this.#observer.disconnect();
    clearTimeout(this.#timer);
    this.#timer = setOwnTimeout(this.rescan, Math.max(this.#restUntil - performance.now(), SOON_MS));
  }
}
