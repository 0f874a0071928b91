// What a crawl saw and what it did not. Every report, comparison and exit status is worked out from this.

import { groupBy } from '../../model/collections.js';
import { matchesPath } from '../../model/paths.js';
import { note } from '../terminal.js';

export interface Gap {
  reason:
    | 'max-pages'
    | 'max-time'
    | 'robots'
    | 'throttled'
    | 'error'
    | 'redirect'
    | 'blocked-post'
    | 'sitemap'
    | 'first-page';
  /** Whether the site may have routes or tools that the crawl should have found, and did not. */
  isPartial: boolean;
  route?: string;
  detail: string;
}

export interface Coverage {
  isComplete: boolean;
  /** The path below which the crawl stayed. */
  scope: string;
  /** The routes of which a page was seen. */
  seen: string[];
  gaps: Gap[];
}

const MOST_NOTES = 8;

const pathOf = (route: string): string => route.replace(/[?#].*/, '');

/** Routes are learnt anew in each crawl, so one may be named by a pattern in one and by an address in another. */
export const overlap = (route: string, other: string): boolean =>
  route === other ||
  (route.slice(pathOf(route).length) === other.slice(pathOf(other).length) &&
    pathOf(route).replace(/\/$/, '').split('/').length === pathOf(other).replace(/\/$/, '').split('/').length &&
    ![route, other].some((each) => pathOf(each) === '/') &&
    (matchesPath(pathOf(route), pathOf(other)) || matchesPath(pathOf(other), pathOf(route))));

/**
 * Whether the crawl can say what is on a route, or that it is gone. `earlier` are the routes that were seen before: one
 * of those that is closed now may hold the only links to another.
 */
export function hasChecked(
  { isComplete, scope, seen, gaps }: Coverage,
  route: string,
  earlier: string[] = [],
): boolean {
  if (!`${route}/`.startsWith(scope)) return false;
  const covers = (other: string): boolean =>
    route === other || route === pathOf(other) || (other.includes('*') && overlap(route, other));
  const own = gaps.filter((gap) => gap.route !== undefined && (covers(gap.route) || overlap(route, gap.route)));
  if (seen.some(covers)) return !own.some(({ isPartial }) => isPartial);
  const isClosed = (old: string): boolean => !seen.includes(old) && gaps.some((gap) => gap.route === old);
  return isComplete && own.length === 0 && !earlier.some(isClosed);
}

/** Whether the site itself cut the crawl short, which no flag has asked for. */
export const wasTurnedAway = ({ gaps }: Coverage): boolean => gaps.some(({ reason }) => reason === 'throttled');

/** What was not checked, in a few lines. */
export function gapLines({ gaps }: Coverage): string[] {
  const lines = [...groupBy(gaps, ({ detail }) => detail)].map(([detail, like]) => {
    const routes = [...new Set(like.flatMap(({ route }) => route ?? []))];
    const more = routes.length > 3 ? ` and ${routes.length - 3} more` : '';
    return routes.length > 0 ? `${routes.slice(0, 3).join(', ')}${more}: ${detail}.` : `${detail}.`;
  });
  return lines.length > MOST_NOTES ? [...lines.slice(0, MOST_NOTES), `And ${lines.length - MOST_NOTES} more.`] : lines;
}

export function noteGaps(coverage: Coverage): void {
  for (const line of gapLines(coverage)) note(`Not checked: ${line}`);
}
