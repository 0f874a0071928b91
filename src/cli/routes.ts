import { decode } from '../dom/address.js';

/** With this many names in one place, they are taken for things of one kind. */
const MANY = 8;

const segmentsOf = ({ pathname }: URL): string[] =>
  pathname
    .replace(/\/index\.html?$/, '/')
    .split('/')
    .filter(Boolean);
const isScript = (path: string): boolean => /^\/$|\.(php|aspx?|jsp|cgi)$/.test(path);
/** At the top level, or after an id, names are sections and actions, such as `/basket` and `/7/history`. */
const holdsSections = (parent: string): boolean => parent === '' || parent.endsWith('*');
const isId = (segment: string): boolean =>
  /^\d|\d{3}|-\d+(\.\w+)?$|^[\da-f]*\d[\da-f-]{5,}$|^(?=.*\d).{20,}/i.test(segment);

/** Learns from a site's addresses which of them are alike, such as the pages of its products. */
export class Routes {
  /** The last segments that were seen under each parent. */
  readonly #leaves = new Map<string, Set<string>>();
  readonly #collections = new Set<string>();

  learn(url: URL, isResult: boolean): void {
    const segments = segmentsOf(url);
    const [leaf, parent] = [segments.pop(), this.#parentOf(segments)];
    if (leaf === undefined) return;
    const leaves = (this.#leaves.get(parent) ?? new Set()).add(leaf);
    this.#leaves.set(parent, leaves);

    const isTitle = leaf.split('-').length > 2;
    if (holdsSections(parent) ? isResult && (isTitle || parent !== '') : isResult || leaves.size >= MANY)
      this.#collections.add(parent);
  }

  /** The pattern of an address's path, such as `/products/*`. */
  patternOf(url: URL): string {
    const segments = segmentsOf(url);
    const leaf = segments.pop();
    if (leaf === undefined) return url.pathname;
    const parent = this.#parentOf(segments);
    const isListed = this.#collections.has(parent) && !isScript(leaf) && (!holdsSections(parent) || leaf.includes('-'));
    return `${parent}/${isId(leaf) || isListed ? '*' : decode(leaf)}${/\/index\.html?$/.exec(url.pathname)?.[0] ?? ''}`;
  }

  /** The same, with a hash route, and with the query's first name where one script serves many kinds of page. */
  routeOf(url: URL): string {
    const [key] = isScript(url.pathname) ? url.searchParams.keys() : [];
    const hash = /^#!?\//.test(url.hash)
      ? `#${url.hash
          .slice(1)
          .replace(/\?.*/, '')
          .split('/')
          .map((part) => (isId(part) ? '*' : part))
          .join('/')}`
      : '';
    return `${this.patternOf(url)}${key ? `?${key}=*` : ''}${hash}`;
  }

  #parentOf(segments: string[]): string {
    return segments.map((segment) => `/${isId(segment) ? '*' : decode(segment)}`).join('');
  }
}
