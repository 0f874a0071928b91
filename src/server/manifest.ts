import type { IncomingMessage, ServerResponse } from 'node:http';
import { manifestText } from '../manifest/build.js';
import { MANIFEST } from '../manifest/format.js';
import { MANIFEST_PATH } from '../model/settings.js';
import { parseStored } from '../model/stored.js';
import { digest, messageOf } from '../model/text.js';

/** A manifest as parsed JSON, or as the text or bytes of its file. */
export type ManifestSource = object | string | Uint8Array;

interface Reply {
  status: number;
  headers: Record<string, string>;
  body?: Uint8Array<ArrayBuffer>;
}

function textOf(source: ManifestSource): string {
  const text =
    source instanceof Uint8Array
      ? new TextDecoder().decode(source)
      : typeof source === 'string'
        ? source
        : JSON.stringify(source);
  try {
    return manifestText(parseStored(MANIFEST, text));
  } catch (cause) {
    throw new TypeError(`The manifest cannot be served: ${messageOf(cause)}. Pass the file's content, not its path.`, {
      cause,
    });
  }
}

function replier(source: ManifestSource): (method: string, ifNoneMatch: string) => Reply {
  const text = textOf(source);
  const body = new TextEncoder().encode(text);
  const tag = `"${digest(text)}-${body.length}"`;
  // `no-cache` has clients ask each time, so that a withdrawn approval takes effect at once.
  const headers = { 'Access-Control-Allow-Origin': '*', 'Cache-Control': 'no-cache', ETag: tag };
  const content = {
    'Content-Type': 'application/json',
    'Content-Length': String(body.length),
    'X-Content-Type-Options': 'nosniff',
  };
  return (method, ifNoneMatch): Reply => {
    if (method === 'OPTIONS') return { status: 204, headers: { ...headers, 'Access-Control-Allow-Headers': '*' } };
    if (method !== 'GET' && method !== 'HEAD') return { status: 405, headers: { Allow: 'GET, HEAD, OPTIONS' } };
    if (ifNoneMatch === '*' || ifNoneMatch.includes(tag)) return { status: 304, headers };
    return { status: 200, headers: { ...headers, ...content }, body: method === 'GET' ? body : undefined };
  };
}

/** A Fetch API handler, to mount at `/.well-known/webmcp`. Throws if the manifest is invalid. */
export function manifestHandler(manifest: ManifestSource): (request: Request) => Response {
  const reply = replier(manifest);
  return (request) => {
    const { body, ...init } = reply(request.method, request.headers.get('If-None-Match') ?? '');
    return new Response(body, init);
  };
}

/** Node or Express middleware that answers `/.well-known/webmcp`, and passes on the rest. Throws if the manifest is invalid. */
export function manifestMiddleware(
  manifest: ManifestSource,
): (request: IncomingMessage, response: ServerResponse, next?: () => void) => void {
  const reply = replier(manifest);
  return (request, response, next = () => void response.writeHead(404).end()) => {
    // Express takes the mount point off `url`.
    const { originalUrl = request.url } = request as { originalUrl?: string };
    if (originalUrl?.split('?')[0] !== MANIFEST_PATH) return next();
    const { status, headers, body } = reply(request.method ?? 'GET', request.headers['if-none-match'] ?? '');
    response.writeHead(status, headers).end(body);
  };
}
