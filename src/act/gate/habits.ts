// What the page's earlier requests say about it.
import { parseAddress } from '../../dom/address.js';
import { endpointOf, MOST_LOGGED, operationIn, requestLog, UNREAD } from '../../dom/request-log.js';
import type { Intent } from './intent.js';
import type { Outgoing } from './outgoing.js';

/** How often the page has sent this method, path and operation with no prompt. A socket's message needs a name for that. */
export function timesUnprompted(
  { method, url, body }: Outgoing,
  { isMutation, saysChange, hasOperation }: Intent,
): number {
  const operation = operationIn(body);
  const times = (name: string): number => requestLog().sent.get(`${endpointOf(method, url)} ${name}`)?.unprompted ?? 0;
  if (method === 'socket') return operation ? times(operation) : 0;
  return times(operation) + (isMutation || (hasOperation && saysChange) ? 0 : times(UNREAD));
}

const hasSent = (method: string, url: URL): boolean =>
  [...requestLog().sent.keys()].some((key) => key.startsWith(`${endpointOf(method, url)} `));

/** A POST to a URL that the page reads by GET adds to what is there. Frameworks post to the page's own for anything. */
export const isReadByGet = (url: URL): boolean => url.pathname !== location.pathname && hasSent('get', url);

/** Whether the browser's timeline has a `fetch` that went round our wrapper, so that the gate cannot see all. */
export function isBypassed(): boolean {
  const { since, sent } = requestLog();
  const seen = new Set([...sent.keys()].map((key) => key.split(' ')[1]));
  const isUnseen = ({ name, startTime, initiatorType }: PerformanceResourceTiming): boolean => {
    const url = initiatorType === 'fetch' && startTime > since + 1 ? parseAddress(name) : undefined;
    return url !== undefined && !seen.has(url.origin + url.pathname);
  };
  return (
    sent.size < MOST_LOGGED && (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).some(isUnseen)
  );
}

/** The URLs to which the page has sent anything but a GET since a given time. */
export const postedSince = (time: number): URL[] =>
  [...requestLog().sent].flatMap(
    ([key, { lastAt }]) => (lastAt >= time && !key.startsWith('get ') && parseAddress(key.split(' ')[1] ?? '')) || [],
  );
