import { decode } from '../dom/address.js';

/** With this many names in one place, they are taken for things of one kind. */
const MANY = 8;

const segmentsOf = ({ pathname }: URL): string[] =>
  pathname
    .replace(/\/index\.html?$/, '/')
    .split('/')
    .filter(Boolean);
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
    // At the top level, the many names are the site's sections, unless they read like titles.
    const isTitle = leaf.split('-').length > 2;
    if (parent ? isResult || leaves.size >= MANY : isResult && isTitle) this.#collections.add(parent);
  }

  /** The pattern of an address's path, such as `/products/*`. */
  patternOf(url: URL): string {
    const segments = segmentsOf(url);
    const leaf = segments.pop();
    if (leaf === undefined) return url.pathname;
    const parent = this.#parentOf(segments);
    const isListed =
      this.#collections.has(parent) && !/\.(php|aspx?|jsp|cgi)$/.test(leaf) && (parent !== '' || leaf.includes('-'));
    return `${parent}/${isId(leaf) || isListed ? '*' : decode(leaf)}${/\/index\.html?$/.exec(url.pathname)?.[0] ?? ''}`;
  }

  /** The same, with the query's names and a hash route, since some sites route by those. */
  routeOf(url: URL): string {
    const keys = [...new Set(url.searchParams.keys())].sort().map((key) => `${key}=*`);
    const hash = /^#!?\//.test(url.hash)
      ? `#${url.hash
          .slice(1)
          .replace(/\?.*/, '')
          .split('/')
          .map((part) => (isId(part) ? '*' : part))
          .join('/')}`
      : '';
    return `${this.patternOf(url)}${keys.length > 0 ? `?${keys.join('&')}` : ''}${hash}`;
  }

  #parentOf(segments: string[]): string {
    return segments.map((segment) => `/${isId(segment) ? '*' : decode(segment)}`).join('');
  }
}
