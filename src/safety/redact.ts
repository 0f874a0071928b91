import { decode } from '../dom/address.js';
import { MARKUP } from '../lexicon/markup.js';
import { digest, shorten } from '../model/text.js';
import { looksLikeToken } from './address-rules.js';

const BEFORE_TOKEN = /^(reset|token|verify|confirm|invite|invitation|activate|magic|session|unsubscribe|auth)/i;

export const hiddenValueDigest = (name: string, value: string): string => digest(`${name}=${value}`);

/**
 * An address as an agent may see it: without tokens, and without the origin if that is the page's.
 * `hiddenValues` are digests of the hidden fields of GET forms, which a search puts into the address.
 */
export function publicAddress(url: URL, here: URL, hiddenValues: ReadonlySet<string> = new Set()): string {
  const isPrivate = (pair: string): boolean => {
    const [key = '', value = ''] = pair.split(/=(.*)/s).map((part) => decode(part.replaceAll('+', ' ')));
    const nests = /[?&]/.test(value) && value.split(/[?&]/).slice(1).some(isPrivate);
    return (
      MARKUP.tokenKey.test(key) ||
      looksLikeToken(value || key) ||
      nests ||
      (hiddenValues.has(hiddenValueDigest(key, value)) && !/^(-?\d{0,9}|.{0,3})$/.test(value))
    );
  };
  const publicPairs = (pairs: string): string =>
    pairs
      .split('&')
      // Without its id, an address would pass for another page's, so the gap is marked.
      .flatMap((pair) => (isPrivate(pair) ? (/^id=/.test(pair) ? 'id=…' : []) : pair || []))
      .join('&');
  const path = url.pathname
    .replace(/;[^/]*/g, '')
    .split('/')
    .map((segment, index, all) =>
      looksLikeToken(segment) || (BEFORE_TOKEN.test(all[index - 1] ?? '') && /\d/.test(segment) && segment.length > 11)
        ? '…'
        : segment,
    )
    .join('/')
    // By itself, a path that begins with two slashes is read as another site's address.
    .replace(/^(?=\/\/)/, url.origin === here.origin ? '/.' : '');
  const query = publicPairs(url.search.slice(1));
  const fragment = url.hash.slice(1).split('?').map(publicPairs).filter(Boolean).join('?');
  return shorten(
    `${url.origin === here.origin ? '' : url.origin}${path}${query && `?${query}`}${fragment && `#${fragment}`}`,
    200,
  );
}
