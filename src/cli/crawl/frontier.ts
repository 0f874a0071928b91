import type { Lead } from './lead.js';
import { Routes } from './routes.js';

const PAGES_PER_ROUTE = 2;
/** Some may turn out to be gone. */
const LISTED_PER_ROUTE = 4;

/** The addresses still to visit. Every route gets a first page before any gets a second. */
export class Frontier {
  readonly routes = new Routes();
  readonly #seen = new Set<string>();
  readonly #taken: URL[] = [];
  readonly #struck: URL[] = [];
  #waiting: Lead[] = [];
  #listed: string[] = [];

  add(lead: Lead): void {
    const { url, kind } = lead;
    if (!/^#!?\//.test(url.hash)) url.hash = '';
    this.routes.learn(url, kind);
    if (this.claim(url)) this.#waiting.push(lead);
  }

  /** Of a long list, only a few addresses of each route wait. `admit` is asked about no more than it takes to find those. */
  addListed(addresses: string[], admit: (url: URL) => boolean): void {
    this.#listed = addresses;
    // What the first pass learns about folders changes what their pages are counted under.
    for (let pass = 0; pass < 2; pass++) for (const address of addresses) this.routes.learn(new URL(address), 'listed');
    const counts = new Map<string, number>();
    for (const address of addresses) {
      const url = new URL(address);
      const route = this.routes.routeOf(url);
      if ((counts.get(route) ?? 0) >= LISTED_PER_ROUTE || !admit(url)) continue;
      counts.set(route, (counts.get(route) ?? 0) + 1);
      this.add({ url, kind: 'listed' });
    }
  }

  /** Has another page of its route take the place of one that turned out to be none. */
  strike(url: URL): void {
    if (this.#struck.filter((each) => this.routes.routeOf(each) === this.routes.routeOf(url)).length >= PAGES_PER_ROUTE)
      return;
    this.#struck.push(...this.#taken.splice(this.#taken.indexOf(url), 1));
  }

  /** Notes an address as dealt with, and says whether it was new. */
  claim({ href }: URL): boolean {
    return this.#seen.size < this.#seen.add(href).size;
  }

  /** The routes that are owed a visit, and whether each has had one. */
  get left(): Map<string, boolean> {
    const visits = this.#visits();
    const routes = this.#waiting.map(({ url }) => this.routes.routeOf(url));
    return new Map(
      routes.filter((route) => (visits.get(route) ?? 0) < PAGES_PER_ROUTE).map((route) => [route, visits.has(route)]),
    );
  }

  /** The addresses that were found, and not opened. */
  untaken(): URL[] {
    const taken = new Set([...this.#taken, ...this.#struck].map(({ href }) => href));
    return [...new Set([...this.#seen, ...this.#listed])].flatMap((href) => (taken.has(href) ? [] : new URL(href)));
  }

  take(): Lead | undefined {
    const visits = this.#visits();
    const visitsOf = ({ url }: Lead): number => visits.get(this.routes.routeOf(url)) ?? 0;
    this.#waiting = this.#waiting.filter((lead) => lead.isOwed || visitsOf(lead) < PAGES_PER_ROUTE);
    const [next] = this.#waiting.splice(
      Math.max(
        this.#waiting.findIndex((lead) => lead.isOwed || visitsOf(lead) === 0),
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
