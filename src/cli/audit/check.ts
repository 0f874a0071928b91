// What a check is, and what checks share.
import { groupBy } from '../../model/collections.js';
import type { Crawl, Visit } from '../crawl/crawl.js';
import type { Published } from '../published.js';
import type { Level } from './format.js';

export interface Site extends Crawl {
  published: Published;
}

export interface Evidence {
  text: string;
  /** Markup that mends it. */
  hint?: string;
  /** The routes on which it was seen, and one page of those. */
  routes?: string[];
  page?: string;
}

export interface Check {
  id: string;
  level: Level;
  /** What holds when it passes, and what is wrong when it does not. */
  title: string;
  problem: string;
  /** What to do about a failure. `SITE` stands for the target, and `MANIFEST` for the manifest's file. */
  fix: string;
  /** The evidence of failure. It is undefined where the check does not apply, and `unknown` where the site did not say. */
  run(site: Site): (Evidence | string)[] | undefined | 'unknown';
}

type Found = Evidence | string;

/** What many routes share, such as a link in the header, is one line. */
export function onPages(
  visits: Visit[],
  find: (visit: Visit) => Found[] | Found | false,
  keyOf = (text: string): string => text,
): Evidence[] {
  const all = visits.flatMap((visit) =>
    [find(visit) || []].flat().map((each) => ({ visit, ...(typeof each === 'string' ? { text: each } : each) })),
  );
  return [...groupBy(all, ({ text }) => keyOf(text)).values()].map((like) => {
    const [{ visit, ...first }] = like;
    return {
      ...first,
      page: visit.url.replace(visit.address.origin, ''),
      routes: [...new Set(like.map((each) => each.visit.route))],
    };
  });
}

export const refusals = ({ refused }: Visit, codes: RegExp): string[] =>
  refused.filter(({ code }) => codes.test(code)).map(({ label, message }) => `${label}: ${message}`);
