import { decode } from '../dom/address.js';
import { MARKUP } from '../lexicon/markup.js';
import { digest, shorten } from '../model/text.js';
import { looksLikeToken } from './address-rules.js';

const BEFORE_TOKEN = /^(reset|token|verify|confirm|invite|invitation|activate|magic|session|unsubscribe|auth)/i;
/** Under one of these, whoever knows the address has the right to what is there. */
const GRANTS =
  /reset|token|verif|confirm|invit|activat|magic|session|subscri|auth|login|sign|pass|secret|key|share|feed|ical|calendar|hook|download|private|access|order|checkout|cart|invoice|receipt|pay|booking|ticket|^[a-z]?$/i;
/** A token may look the same, so such an id is public only under a word that says what it names, or in a hash route. */
const HEX_ID = /^([\da-f]{24}|[\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/;
const NAMES_ID =
  /^(id|sha|rev|ref|tree|blob|(commit|revision|run|build|job|trace|issue|product|item|post|article)(s|.?id)?)$/i;
/** A form's hidden field may hold a number or a plain word, such as a list's state. That is no secret. */
const PLAIN = /^(-?\d{0,9}|.{0,3}|[a-z]{1,12})$/;
const MOST_CHARS = 300;

function publicPath(path: string, isRoute = false): string {
  return path
    .replace(/;[^/]*/g, '')
    .split('/')
    .map((segment, index, all) => {
      const [before = ''] = all.slice(index - 1, index);
      const isId =
        HEX_ID.test(segment) &&
        (isRoute || NAMES_ID.test(before)) &&
        !all.slice(1, index).some((part) => /\D/.test(part) && GRANTS.test(part));
      const isToken =
        (looksLikeToken(segment) && !isId) || (BEFORE_TOKEN.test(before) && /\d/.test(segment) && segment.length > 11);
      return isToken ? '…' : segment;
    })
    .join('/');
}

export const hiddenValueDigest = (name: string, value: string): string => digest(`${name}=${value}`);

/**
 * An address as an agent may see it: without tokens, and without the origin if that is the page's.
 * `hiddenValues` are digests of the hidden fields of GET forms, which a search puts into the address.
 */
export function publicAddress(url: URL, here: URL, hiddenValues: ReadonlySet<string> = new Set()): string {
  const partsOf = (pair: string): string[] => pair.split(/=(.*)/s).map((part) => decode(part.replaceAll('+', ' ')));
  const isPrivate = (pair: string): boolean => {
    const [key = '', value = ''] = partsOf(pair);
    const nests = /[?&]/.test(value) && value.split(/[?&]/).slice(1).some(isPrivate);
    const isId = HEX_ID.test(value) && NAMES_ID.test(key);
    return (
      MARKUP.tokenKey.test(key) ||
      (looksLikeToken(value || key) && !isId) ||
      nests ||
      (hiddenValues.has(hiddenValueDigest(key, value)) && !PLAIN.test(value))
    );
  };
  // Without a parameter that may say what is shown, an address would pass for another page's, so the gap is marked.
  const masked = (pair: string): string[] => {
    const [key = '', value] = partsOf(pair);
    return MARKUP.tokenKey.test(key) || !value || looksLikeToken(key) ? [] : [`${pair.split('=')[0]}=…`];
  };
  const publicPairs = (pairs: string): string =>
    pairs
      .split('&')
      .flatMap((pair) => (isPrivate(pair) ? masked(pair) : pair || []))
      .join('&');
  // By itself, a path that begins with two slashes is read as another site's address.
  const path = publicPath(url.pathname).replace(/^(?=\/\/)/, url.origin === here.origin ? '/.' : '');
  const query = publicPairs(url.search.slice(1));
  const fragment = url.hash
    .slice(1)
    .split('?')
    .map((part) =>
      /^!?\/[^=]*$/.test(part)
        ? publicPath(part.replace('!', ''), true).replace(/^/, part.startsWith('!') ? '!' : '')
        : publicPairs(part),
    )
    .filter(Boolean)
    .join('?');
  return shorten(
    `${url.origin === here.origin ? '' : url.origin}${path}${query && `?${query}`}${fragment && `#${fragment}`}`,
    MOST_CHARS,
  );
}
