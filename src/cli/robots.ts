import { XMLParser } from 'fast-xml-parser';
import type { APIRequestContext } from 'playwright-core';
import robotsParser from 'robots-parser';

const AGENT = 'wcc-capabilities';
const MOST_SITEMAPS = 10;
const TIMEOUT_MS = 10_000;

/** What a site tells crawlers. */
export interface Robots {
  allows(url: URL): boolean;
  delayMs: number;
  /** The addresses in its sitemaps. */
  listed: URL[];
}

type Entries = Record<string, { loc?: unknown }[] | undefined>;

const sitemapParser = new XMLParser({ removeNSPrefix: true, isArray: (name) => name === 'url' || name === 'sitemap' });

/** A built folder names the host that it will be published on, so `isMoved` takes its addresses as ours. */
export async function readRobots(request: APIRequestContext, site: URL, isMoved: boolean): Promise<Robots> {
  const get = async (url: URL): Promise<string> => {
    const response = await request.get(url.href, { timeout: TIMEOUT_MS, maxRedirects: 3 }).catch(() => undefined);
    return response?.ok() ? response.text() : '';
  };
  const own = (addresses: unknown[]): URL[] =>
    addresses
      .flatMap((address) => (typeof address === 'string' && URL.canParse(address) ? new URL(address) : []))
      .flatMap((url) =>
        isMoved || url.origin === site.origin ? new URL(site.origin + url.pathname + url.search) : [],
      );

  const address = new URL('/robots.txt', site);
  const rules = (robotsParser as unknown as typeof robotsParser.default)(address.href, await get(address));
  const sitemaps = own([...new Set([...rules.getSitemaps(), new URL('/sitemap.xml', site).href])]);
  const listed: URL[][] = [];
  for (let index = 0; index < Math.min(sitemaps.length, MOST_SITEMAPS); index++) {
    const parsed = await get(sitemaps[index] as URL)
      .then((xml) => sitemapParser.parse(xml) as Record<string, Entries | undefined>)
      .catch(() => undefined);
    sitemaps.push(...own(parsed?.sitemapindex?.sitemap?.slice(0, MOST_SITEMAPS).map(({ loc }) => loc) ?? []));
    listed.push(own(parsed?.urlset?.url?.map(({ loc }) => loc) ?? []));
  }
  return {
    allows: (url) => !rules.isDisallowed(url.href, AGENT),
    delayMs: (rules.getCrawlDelay(AGENT) ?? 0) * 1000,
    listed: listed.flat(),
  };
}
