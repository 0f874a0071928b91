import { causeOf } from '../cause.js';
import type { Gap } from './coverage.js';
import type { Fetcher } from './fetcher.js';
import type { Pace } from './pace.js';
import { parseSitemap } from './sitemap.js';

const MOST_SITEMAPS = 200;
const MOST_ADDRESSES = 300_000;

interface Request {
  fetcher: Fetcher;
  pace: Pace;
  /** Those that robots.txt names, and those that are only guessed. */
  declared: string[];
  guessed: string[];
  /** An address as it is on the crawled site, if it is on it. */
  own(address: string): URL | undefined;
}

/** The addresses in a site's sitemaps, and what kept any of them from being read. */
export async function readListed({
  fetcher,
  pace,
  declared,
  guessed,
  own,
}: Request): Promise<{ listed: string[]; gaps: Gap[] }> {
  const onSite = (addresses: string[]): string[] => addresses.flatMap((address) => own(address)?.href ?? []);
  const known = new Set(onSite(declared));
  const waiting = new Set([...known, ...guessed]);
  const [listed, gaps]: [string[], Gap[]] = [[], []];
  if (declared.some((address) => !own(address)))
    gaps.push({
      reason: 'sitemap',
      isPartial: false,
      detail: 'A sitemap that robots.txt names is on another site, and was not read',
    });
  let count = 0;
  for (const address of waiting) {
    const url = new URL(address);
    const noteFault = (fault: string): unknown =>
      gaps.push({ reason: 'sitemap', isPartial: true, detail: `The sitemap ${url.pathname} ${fault}` });
    if (count++ >= MOST_SITEMAPS || listed.length >= MOST_ADDRESSES || pace.isOverIn() || pace.isTurnedAway) {
      if (known.has(address))
        noteFault(
          `and any after it were not read. A crawl reads ${MOST_SITEMAPS} sitemaps and ${MOST_ADDRESSES} addresses, while it has time`,
        );
      break;
    }
    try {
      const { ok, status, body } = await fetcher.get(url);
      const { pages = [], sitemaps = [], fault = undefined } = ok && body ? await parseSitemap(body) : {};
      if (!ok) await body?.cancel();
      if (fault) noteFault(fault);
      else if (status >= 500 || status === 429) noteFault(`answers ${status}`);
      else if (!ok && known.has(address))
        gaps.push({ reason: 'sitemap', isPartial: false, detail: `The sitemap ${url.pathname} answers ${status}` });
      for (const page of onSite(pages)) listed.push(page);
      for (const sitemap of onSite(sitemaps)) [known, waiting].forEach((set) => set.add(sitemap));
    } catch (error) {
      // A site may send every unknown address round in circles.
      if (known.has(address) || !/redirect count/.test(causeOf(error))) noteFault(`cannot be read: ${causeOf(error)}`);
    }
  }
  return { listed, gaps };
}
