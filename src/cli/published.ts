import type { APIRequestContext } from 'playwright-core';
import { MANIFEST, type Manifest } from '../manifest/format.js';
import { MANIFEST_PATH } from '../model/settings.js';
import { parseStored } from '../model/stored.js';
import { causeOf } from './cause.js';
import { wasTurnedAway } from './crawl/coverage.js';
import type { Crawl } from './crawl/crawl.js';

export interface Published {
  /** False where the site neither serves a manifest nor points to one. */
  isExpected: boolean;
  manifest?: Manifest;
  problems: string[];
  /** Set where the server was too busy to say. */
  isUnknown?: true;
}

/** Fetches the site's manifest. A folder has no headers of its own, so there only the content is checked. */
export async function fetchPublished(
  request: APIRequestContext,
  { site, visits, coverage }: Crawl,
  isFolder: boolean,
): Promise<Published> {
  const advertised = visits[0]?.manifestLink;
  const url = new URL(
    advertised?.startsWith(`${site.origin}/`)
      ? advertised
      : (isFolder ? coverage.scope.slice(0, -1) : '') + MANIFEST_PATH,
    site,
  );
  const problems: string[] = [];
  let isExpected = advertised !== undefined;
  if (wasTurnedAway(coverage)) return { isExpected, problems, isUnknown: true };
  try {
    const response = await request.get(url.href, { maxRedirects: 0, timeout: 10_000 });
    const { 'content-type': type = 'none', 'access-control-allow-origin': origins, location } = response.headers();
    if (response.status() === 429) return { isExpected, problems, isUnknown: true };
    if (response.status() !== 200) {
      isExpected ||= response.status() >= 500 || /webmcp/.test(location?.split('?')[0] ?? '');
      return { isExpected, problems: [`${url.pathname} answers ${response.status()}, not 200`] };
    }
    const text = await response.text();
    if (/^\s*</.test(text)) return { isExpected, problems: [`${url.pathname} answers with an HTML page`] };
    isExpected = true;
    if (!isFolder && !/^application\/json\b/i.test(type))
      problems.push(`Content-Type is ${type}, not application/json`);
    if (!isFolder && origins !== '*') problems.push('Access-Control-Allow-Origin: * is missing');
    return { isExpected, problems, manifest: parseStored(MANIFEST, text) };
  } catch (error) {
    return { isExpected, problems: [...problems, `${url.pathname} cannot be read: ${causeOf(error)}`] };
  }
}
