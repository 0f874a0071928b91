// The commands that we tell an owner to run next. Each must see the same site as the run that prints it.
import { CRAWL_LIMITS } from '../model/limits.js';
import { publicAddress } from '../safety/redact.js';
import type { CrawlOptions } from './crawl/crawl.js';

/** A target as it may be printed: a folder as it was given, and a URL without its password or secrets. */
export function printable(target: string): string {
  const url = /^https?:\/\//i.test(target) && URL.canParse(target) ? new URL(target) : undefined;
  return url ? url.origin + publicAddress(url, url) : target;
}

/** The flags without which another crawl would see another site. */
export function crawlFlags(options: CrawlOptions & { storageState?: string }): string[] {
  const { markup, learned, storageState, insecure, ignoreRobots, maxPages, maxTime } = options;
  return [
    markup !== undefined && ['--markup', markup],
    learned !== undefined && ['--learned', learned],
    storageState !== undefined && ['--storage-state', storageState],
    insecure && '--insecure',
    ignoreRobots && '--ignore-robots',
    maxPages !== CRAWL_LIMITS.maxPages && ['--max-pages', String(maxPages)],
    maxTime !== CRAWL_LIMITS.maxTime && ['--max-time', String(maxTime)],
  ].flatMap((flag) => flag || []);
}
