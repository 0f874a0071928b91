// robots.txt, by RFC 9309.
import robotsParser from 'robots-parser';
import { causeOf } from '../cause.js';
import type { Fetcher } from './fetcher.js';

const AGENT = 'wcc-capabilities';
const MOST_BYTES = 512 * 1024;

/** What a site tells crawlers. */
export interface Robots {
  allows(url: URL): boolean;
  delayMs: number;
  sitemaps: string[];
  /** Why the file could not be had, in which case it allows nothing. */
  fault?: string;
}

/** `/%70rivate` and `/private` are one path. */
const withPlainLetters = (text: string): string =>
  text.replace(
    /%([\da-f]{2})/gi,
    (escape, hex: string) => /[\w.~-]/.exec(String.fromCharCode(parseInt(hex, 16)))?.[0] ?? escape,
  );

async function textOf(fetcher: Fetcher, address: URL): Promise<string | { fault: string }> {
  const response = await fetcher.get(address).catch((error: unknown) => {
    if (!/redirect count/.test(causeOf(error))) throw error;
  });
  if (response && (response.status >= 500 || response.status === 429)) return { fault: `answers ${response.status}` };
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (response?.ok && response.body) || []) {
    chunks.push(chunk as Uint8Array);
    if ((bytes += (chunk as Uint8Array).length) > MOST_BYTES) break;
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Throws if the server cannot be reached. */
export async function readRobots(fetcher: Fetcher, site: URL): Promise<Robots> {
  const address = new URL('/robots.txt', site);
  const text = await textOf(fetcher, address);
  if (typeof text !== 'string') return { allows: () => false, delayMs: 0, sitemaps: [], ...text };
  const rules = (robotsParser as unknown as typeof robotsParser.default)(address.href, withPlainLetters(text));
  return {
    allows: ({ pathname, search }) => !rules.isDisallowed(site.origin + withPlainLetters(pathname + search), AGENT),
    delayMs: (rules.getCrawlDelay(AGENT) ?? 0) * 1000,
    sitemaps: rules.getSitemaps(),
  };
}
