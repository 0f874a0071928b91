import type { Observation } from '../inspect/observe.js';
import { Routes } from './routes.js';

export interface Lead {
  url: URL;
  kind: Observation['leads'][number]['kind'];
}

const PAGES_PER_ROUTE = 2;
const MOST_WAITING = 5000;

/** The addresses still to visit. Every route gets a first page before any gets a second. */
export class Frontier {
  readonly routes = new Routes();
  readonly #seen = new Set<string>();
  readonly #taken: URL[] = [];
  #waiting: Lead[] = [];

  add({ url, kind }: Lead): void {
    if (!/^#!?\//.test(url.hash)) url.hash = '';
    this.routes.learn(url, kind === 'result');
    if (this.#waiting.length < MOST_WAITING && this.claim(url)) this.#waiting.push({ url, kind });
  }

  /** Notes an address as dealt with, and says whether it was new. */
  claim({ href }: URL): boolean {
    return this.#seen.size < this.#seen.add(href).size;
  }

  /** Whether a route is left that has had no visit. */
  get hasNewRoute(): boolean {
    const visits = this.#visits();
    return this.#waiting.some(({ url }) => !visits.has(this.routes.routeOf(url)));
  }

  take(): Lead | undefined {
    const visits = this.#visits();
    const visitsOf = ({ url }: Lead): number => visits.get(this.routes.routeOf(url)) ?? 0;
    this.#waiting = this.#waiting.filter((lead) => visitsOf(lead) < PAGES_PER_ROUTE);
    const [next] = this.#waiting.splice(
      Math.max(
        this.#waiting.findIndex((lead) => visitsOf(lead) === 0),
        0,
      ),
      1,
    );
    if (next) this.#taken.push(next.url);
    return next;
  }

  /** Counted afresh, because routes merge as more addresses are seen. */
  #visits(): Map<string, number> {
    const visits = new Map<string, number>();
    for (const route of this.#taken.map((url) => this.routes.routeOf(url)))
      visits.set(route, (visits.get(route) ?? 0) + 1);
    return visits;
  }
}
