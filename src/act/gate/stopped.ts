import { endpointOf, operationIn } from '../../dom/request-log.js';
import { lineage } from '../../tree/structure.js';
import type { Aim } from './aim.js';
import type { Outgoing } from './outgoing.js';

const MOST_STOPPED = 200;
/** What was stopped for no known cause may be the page's own, so it is held only for as long as clients retry. */
const UNEXPLAINED_MS = 60_000;

interface Entry {
  endpoint: string;
  content: string;
  /** Whether any request to that endpoint counts as the same. Otherwise many things may share it. */
  coversEndpoint: boolean;
  until: number;
  controls: WeakRef<Element>[];
}

const keyOf = ({ method, url, body }: Outgoing): string =>
  `${endpointOf(method, url)} ${operationIn(body + url.search)}`;
const contentOf = ({ url, body }: Outgoing): string => body + url.search;

/** The requests that were stopped, and that stay so when the page tries them again. */
export class StoppedRequests {
  #entries: Entry[] = [];

  get isEmpty(): boolean {
    return !this.#entries.some(({ until }) => performance.now() < until);
  }

  /** Says whether it is new. `isWrite` where its method or its words say so, whatever it holds. */
  add(request: Outgoing, aim: Aim | undefined, isWrite: boolean, suspects: Aim[]): boolean {
    if (this.has(request)) return false;
    const isNameless = request.method === 'get' || (request.method === 'socket' && !operationIn(request.body));
    const coversEndpoint = aim !== undefined && isWrite && !isNameless;
    const until = aim ? Infinity : performance.now() + UNEXPLAINED_MS;
    const controls = suspects.flatMap((suspect) => suspect.controls ?? []).map((control) => new WeakRef(control));
    this.#entries = [
      ...this.#entries,
      { endpoint: keyOf(request), content: contentOf(request), coversEndpoint, until, controls },
    ].slice(-MOST_STOPPED);
    return true;
  }

  has(request: Outgoing): boolean {
    const key = keyOf(request);
    return this.#entries.some(
      ({ endpoint, content, coversEndpoint, until }) =>
        endpoint === key && performance.now() < until && (coversEndpoint || content === contentOf(request)),
    );
  }

  /** Whether the element is, or is in, a control from which such a request was stopped. */
  cameFrom(request: Outgoing, element: Element): boolean {
    const path = new Set<unknown>(lineage(element));
    return this.#entries.some(
      ({ endpoint, controls }) => endpoint === keyOf(request) && controls.some((control) => path.has(control.deref())),
    );
  }

  /** The visitor has done that thing themselves. */
  free(request: Outgoing): void {
    this.#entries = this.#entries.filter(({ endpoint }) => endpoint !== keyOf(request));
  }
}
