// What a check is, and what checks share.
import type { Flaw } from '../../inspect/mendable.js';
import { groupBy } from '../../model/collections.js';
import type { Crawl, Visit } from '../crawl/crawl.js';
import type { Published } from '../published.js';
import type { Level } from './format.js';

export interface Site extends Crawl {
  published: Published;
}

export interface Evidence {
  text: string;
  /** Where a hint may mend it: how it shows on each page. */
  flaws?: (Flaw & { visit: Visit })[];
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

/** What many routes share, such as a link in the header, is one line. */
function evidenceOf(like: [{ text: string; visit: Visit }, ...{ visit: Visit }[]]): Evidence {
  const [{ text, visit }] = like;
  return {
    text,
    page: visit.url.replace(visit.address.origin, ''),
    routes: [...new Set(like.map((each) => each.visit.route))],
  };
}

export function onPages(visits: Visit[], find: (visit: Visit) => string[] | string | false): Evidence[] {
  const all = visits.flatMap((visit) => [find(visit) || []].flat().map((text) => ({ text, visit })));
  return [...groupBy(all, ({ text }) => text).values()].map(evidenceOf);
}

export function flawsOn(visits: Visit[], kind: Flaw['kind']): Evidence[] {
  const all = visits.flatMap((visit) => visit.flaws.flatMap((flaw) => (flaw.kind === kind ? { ...flaw, visit } : [])));
  return [...groupBy(all, ({ key }) => key).values()].map((flaws) => ({ ...evidenceOf(flaws), flaws }));
}

export const refusals = ({ refused }: Visit, codes: RegExp): string[] =>
  refused.filter(({ code }) => codes.test(code)).map(({ label, message }) => `${label}: ${message}`);
