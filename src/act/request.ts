import { parseAddress } from '../dom/address.js';

export type Response =
  | { kind: 'page'; status: number; url: URL; document: Document }
  | { kind: 'status'; status: number }
  | { kind: 'file' }
  /** Too slow, too large, blocked or on another origin: only going there will tell. */
  | { kind: 'unreadable' };

const TIMEOUT_MS = 3000;
const MOST_BYTES = 10_000_000;

function get(
  url: string,
  responseType: 'document' | 'text',
  signal: AbortSignal,
  onHeaders?: (request: XMLHttpRequest) => void,
): Promise<XMLHttpRequest> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open('GET', url);
    request.responseType = responseType;
    request.timeout = TIMEOUT_MS;
    request.setRequestHeader('Accept', responseType === 'text' ? 'text/css' : 'text/html,application/xhtml+xml');
    request.onreadystatechange = () => request.readyState === request.HEADERS_RECEIVED && onHeaders?.(request);
    request.onprogress = ({ loaded }) => loaded > MOST_BYTES && request.abort();
    request.onloadend = () => resolve(request);
    signal.addEventListener('abort', () => request.abort(), { once: true });
    request.send();
  });
}

/** Gets a page as an inert document: it runs no script, loads nothing, and needs no Trusted Types policy. */
export async function requestPage(url: URL, signal: AbortSignal): Promise<Response> {
  let early: Response | undefined;
  const request = await get(url.href, 'document', signal, (started) => {
    const { status, responseURL } = started;
    const header = (name: string): string => started.getResponseHeader(name) ?? '';
    if (parseAddress(responseURL)?.origin !== url.origin || header('refresh')) early = { kind: 'unreadable' };
    else if (status >= 400 || status === 204 || status === 205) early = { kind: 'status', status };
    else if (/^\s*attachment/i.test(header('content-disposition')) || !/html|^$/i.test(header('content-type')))
      early = { kind: 'file' };
    if (early) started.abort();
  });
  const reached = parseAddress(request.responseURL);
  if (early || !reached || !request.response) return early ?? { kind: 'unreadable' };
  reached.hash = url.hash;
  return { kind: 'page', status: request.status, url: reached, document: request.response as Document };
}

export async function requestStyleSheet(url: URL, signal: AbortSignal): Promise<string | undefined> {
  const request = await get(url.href, 'text', signal);
  // A sheet that is missing hides nothing from the visitor either.
  return request.status === 200 ? request.responseText : request.status === 404 ? '' : undefined;
}
