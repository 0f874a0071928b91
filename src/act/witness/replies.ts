// From the page's requests to the replies that the judges weigh.
import { parseAddress } from '../../dom/address.js';
import { carries, fieldsOf, mentionsValue } from '../gate/outgoing.js';
import { timedRequest, unprompted, type Exchange } from '../gate/traffic.js';
import type { Reply } from '../judge/outcome.js';
import { isSignInAddress } from './sign-in.js';

const isAnswered = ({ status }: Exchange): boolean => typeof status === 'number' && status < 400;

const endpointOf = ({ request: { method, url } }: Exchange): string => `${method} ${url.origin}${url.pathname}`;

function replyTo({ status, redirect, request, carriesValue }: Exchange, isProof: boolean): Reply {
  const reached = redirect ? parseAddress(redirect) : undefined;
  const isSignIn = reached !== undefined && isSignInAddress(reached) && !isSignInAddress(request.url);
  // A page that gives up on its request, and sends no other, has had no answer.
  return {
    status: status === 'cancelled' ? 'cut' : status,
    isSignIn,
    isProof,
    carriesValue,
    path: request.url.pathname,
    fields: fieldsOf(request),
  };
}

/** The action's own requests, without those that the page has tried again or replaced. */
function standing(exchanges: readonly Exchange[]): Exchange[] {
  const own = exchanges.filter(({ isOwn }) => isOwn);
  const latest = new Map(own.map((exchange) => [endpointOf(exchange), exchange]));
  return own.filter((exchange) =>
    exchange.status === 'cancelled'
      ? exchange === own.at(-1)
      : isAnswered(exchange) || exchange.status === 'open' || latest.get(endpointOf(exchange)) === exchange,
  );
}

/** For a search, a request without its `query` proves nothing. */
export function repliesToRead(exchanges: readonly Exchange[], query?: string): Reply[] {
  const own = standing(exchanges);
  const isSecondary = (exchange: Exchange): boolean =>
    exchange.intent.saysSuggest && own.some(({ intent }) => !intent.saysSuggest);
  const main = own.filter((exchange) => !isSecondary(exchange));
  // Beside an answered request, one without our value that stays open is a poll or a stream.
  const isPoll = ({ status, carriesValue }: Exchange): boolean =>
    status === 'open' && !carriesValue && main.some(isAnswered);
  // Beside one that has brought what was asked for, it is about something else.
  const hasResults = main.some((exchange) => exchange.carriesValue && exchange.isRead && isAnswered(exchange));
  return main
    .filter((exchange) => !isPoll(exchange) && (exchange.carriesValue || !hasResults))
    .map((exchange) => {
      const { isRead, carriesValue, intent } = exchange;
      const holdsQuery = carriesValue || (query !== undefined && mentionsValue(exchange.request, query));
      return replyTo(exchange, Boolean(isRead) && !intent.saysSuggest && (holdsQuery || !query));
    });
}

/** Of what a submission sent, the request with the form's values or to its address is the write. */
export function repliesToWrite(exchanges: readonly Exchange[], action: URL | undefined, hasValues: boolean): Reply[] {
  const own = standing(exchanges).filter(({ intent }) => !intent.saysRead || intent.saysChange || intent.isMutation);
  const sent = own.filter(({ intent }) => intent.method !== 'get');
  const goesToAction = ({ request }: Exchange): boolean => request.url.pathname === action?.pathname;
  const isIts = (exchange: Exchange): boolean => exchange.carriesValue || goesToAction(exchange);
  // A check of one field, or another company's form tracker, carries the values too.
  const canProve = (exchange: Exchange): boolean =>
    goesToAction(exchange) || (sent.length > 0 && exchange.intent.isSameSite);
  const candidates = sent.length > 0 ? sent : own;
  return candidates.some(isIts)
    ? candidates.filter(isIts).map((exchange) => replyTo(exchange, canProve(exchange)))
    : candidates.map((exchange) => replyTo(exchange, !hasValues && canProve(exchange)));
}

/** The requests by which a page that has just loaded has asked for the results that its address names. */
export function repliesOnArrival(url: URL): Reply[] {
  const values = [...url.searchParams.values()].filter((value) => value.length > 2);
  const exchanges = performance.getEntriesByType('resource').flatMap((entry): Exchange | [] => {
    const [request, progress] = timedRequest(entry) ?? [];
    if (!request || !progress || !values.some((value) => carries(request, value))) return [];
    const kind = unprompted(request);
    return { ...kind, ...progress, isOwn: !kind.isPing, carriesValue: true };
  });
  return repliesToRead(exchanges);
}
