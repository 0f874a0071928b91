// An address's parameters, in its query or in its fragment, where the name is written with a `#` before it.
import type { Params } from '../model/learned.js';
import { parseAddress } from './address.js';

/** A fragment is a route and a query, a query alone, or only a place in the page. */
function partsOf({ hash }: URL): [route: string, query: string] {
  const [, route = '', query] = /^#?([^?]*)(?:\?(.*))?$/s.exec(hash) ?? [];
  return query === undefined && /^[^/]*=/.test(route) ? ['', route] : [route, query ?? ''];
}

/** Whether the fragment names a view of an application. */
export const hasHashRoute = ({ hash }: URL): boolean => /^#(!?\/|[^/:]*=)/.test(hash);

/** The address without any parameter. */
export const placeIn = (url: URL): string =>
  url.pathname.replace(/\/$/, '') + (hasHashRoute(url) ? `#${partsOf(url)[0]}` : '');

export function paramsIn(url: URL): Params {
  const inHash = [...new URLSearchParams(partsOf(url)[1])].map(([name, value]) => [`#${name}`, value]);
  return Object.fromEntries([...url.searchParams, ...inHash]) as Params;
}

/** A parameter that is `undefined` is taken out. */
export function withParams(from: URL, params: Record<string, string | undefined>): URL {
  const url = parseAddress(from) as URL;
  const [route, query] = partsOf(url);
  const inHash = new URLSearchParams(query);
  for (const [name, value] of Object.entries(params)) {
    const [held, key] = name.startsWith('#') ? [inHash, name.slice(1)] : [url.searchParams, name];
    if (value === undefined) held.delete(key);
    else held.set(key, value);
  }
  // A script that reads the fragment may not take `+` for a space.
  if (Object.keys(params).some((name) => name.startsWith('#')))
    url.hash = [route, String(inHash).replaceAll('+', '%20')].filter(Boolean).join('?');
  return url;
}
