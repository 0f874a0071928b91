import { decode } from '../../dom/address.js';
import type { Lead } from './lead.js';

/** With this many names in one place, they are taken for things of one kind. */
const MANY = 8;
/** Sections and folders have names of their own, so it takes far more of them. */
const MANY_FOLDERS = 30;
const MULTITUDE = 100;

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

/** Counts the names under a parent, as far as the count matters. */
function noteName(names: Map<string, Set<string>>, parent: string, name: string): number {
  const own = names.get(parent) ?? new Set<string>();
  if (own.size < MULTITUDE) names.set(parent, own.add(name));
  return own.size;
}

/** Learns from a site's addresses which of them are alike, such as the pages of its products. */
export class Routes {
  /** The last segments that were seen under each parent. */
  readonly #leaves = new Map<string, Set<string>>();
  readonly #collections = new Set<string>();

  /** The same for folders. */
  readonly #folders = new Map<string, Set<string>>();
  /** Short names that a page links to, such as `/about-us`, which stay apart from a multitude beside them. */
  readonly #sections = new Set<string>();

  learn(url: URL, kind: Lead['kind']): void {
    const segments = segmentsOf(url);
    const leaf = segments.pop();
    if (leaf === undefined) return;
    for (const [index, folder] of segments.entries())
      if (!isId(folder)) noteName(this.#folders, this.#parentOf(segments.slice(0, index)), folder);
    const parent = this.#parentOf(segments);
    const count = isId(leaf) && holdsSections(parent) ? 0 : noteName(this.#leaves, parent, leaf);
    const [isResult, isTitle] = [kind === 'result', leaf.split('-').length > 2];
    if (kind !== 'listed' && !isResult && !isTitle) this.#sections.add(`${parent}/${leaf}`);
    if (holdsSections(parent) ? isResult && (isTitle || parent !== '') : isResult || count >= MANY)
      this.#collections.add(parent);
  }

  /** The pattern of an address's path, such as `/products/*`. */
  patternOf(url: URL): string {
    const segments = segmentsOf(url);
    const leaf = segments.pop();
    if (leaf === undefined) return url.pathname;
    const parent = this.#parentOf(segments);
    const isListed = this.#collections.has(parent) && !isScript(leaf) && (!holdsSections(parent) || leaf.includes('-'));
    const isOfMultitude =
      (this.#leaves.get(parent)?.size ?? 0) >= MULTITUDE && !this.#sections.has(`${parent}/${leaf}`);
    return `${parent}/${isId(leaf) || isListed || isOfMultitude ? '*' : decode(leaf)}${/\/index\.html?$/.exec(url.pathname)?.[0] ?? ''}`;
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
    return segments.reduce((parent, segment) => {
      const isOfMany = (this.#folders.get(parent)?.size ?? 0) >= (holdsSections(parent) ? MULTITUDE : MANY_FOLDERS);
      return `${parent}/${isId(segment) || isOfMany ? '*' : decode(segment)}`;
    }, '');
  }
}
