import { parseAddress } from '../../dom/address.js';

export type Response =
  | { kind: 'page'; status: number; url: URL; document: Document }
  | { kind: 'status'; status: number }
  | { kind: 'file' }
  /** It ended with no answer. A policy or a redirect to another origin ends a request in the same way. */
  | { kind: 'broken' }
  /** Too slow, too large, blocked or on another origin: only going there will tell. */
  | { kind: 'unreadable' };

const TIMEOUT_MS = 3000;
const MOST_BYTES = 10_000_000;

// These are taken before the gate wraps them, so that our own requests are not taken for the page's.
const { open, send } = XMLHttpRequest.prototype;
const fetch = window.fetch.bind(window);

function get(
  url: string,
  responseType: 'document' | 'text',
  signal: AbortSignal,
  onHeaders?: (request: XMLHttpRequest) => void,
): Promise<{ request: XMLHttpRequest; isBroken: boolean }> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    open.call(request, 'GET', url, true);
    request.responseType = responseType;
    request.timeout = TIMEOUT_MS;
    request.setRequestHeader('Accept', responseType === 'text' ? 'text/css' : 'text/html,application/xhtml+xml');
    request.onreadystatechange = () => request.readyState === request.HEADERS_RECEIVED && onHeaders?.(request);
    request.onprogress = ({ loaded }) => loaded > MOST_BYTES && request.abort();
    request.onerror = () => resolve({ request, isBroken: true });
    request.onloadend = () => resolve({ request, isBroken: false });
    signal.addEventListener('abort', () => request.abort(), { once: true });
    send.call(request);
  });
}

/** Gets a page as an inert document: it runs no script, loads nothing, and needs no Trusted Types policy. */
export async function requestPage(url: URL, signal: AbortSignal): Promise<Response> {
  let early: Response | undefined;
  const { request, isBroken } = await get(url.href, 'document', signal, (started) => {
    const { status, responseURL } = started;
    const header = (name: string): string => started.getResponseHeader(name) ?? '';
    if (parseAddress(responseURL)?.origin !== url.origin || header('refresh')) early = { kind: 'unreadable' };
    // A page with the status 404 may still be a list with no hits, or an application that works.
    else if (status === 404 && /html/i.test(header('content-type'))) return;
    else if (status >= 400 || status === 204 || status === 205) early = { kind: 'status', status };
    else if (/^\s*attachment/i.test(header('content-disposition')) || !/html|^$/i.test(header('content-type')))
      early = { kind: 'file' };
    if (early) started.abort();
  });
  const reached = parseAddress(request.responseURL);
  if (early || !reached || !request.response) return early ?? { kind: isBroken ? 'broken' : 'unreadable' };
  reached.hash = url.hash;
  return { kind: 'page', status: request.status, url: reached, document: request.response as Document };
}

/** Whether the server gives any whole answer at all, with no redirect followed. */
export async function isReachable(url: URL, signal: AbortSignal): Promise<boolean> {
  try {
    const options = { redirect: 'manual', signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) } as const;
    await (await fetch(url.href, { ...options, headers: { accept: 'text/html' } })).blob();
    return true;
  } catch (error) {
    return !(error instanceof TypeError);
  }
}

export async function requestStyleSheet(url: URL, signal: AbortSignal): Promise<string | undefined> {
  const { request } = await get(url.href, 'text', signal);
  // A sheet that is missing hides nothing from the visitor either.
  return request.status === 200 ? request.responseText : request.status === 404 ? '' : undefined;
}
