// A script's request as plain data, and what it holds.
import { decode } from '../../dom/address.js';
import { fold } from '../../lexicon/match.js';

export interface Outgoing {
  /** In lower case. A WebSocket's message has `socket`. */
  method: string;
  url: URL;
  /** Empty where there is none, or it cannot be read. */
  body: string;
  /** Whether it has a body that we cannot read, such as a stream. */
  isUnread?: boolean;
  /** Whether it is sent in a way that expects no answer. */
  isBeacon: boolean;
}

type Pair = [name: string, value: string];

export const MOST_BODY_CHARS = 1_000_000;
const MOST_DEPTH = 12;
/** Socket.IO puts a packet's type and namespace before its JSON, and SignalR a separator after it. */
// eslint-disable-next-line no-control-regex
const FRAMING = /^\d+(\/[^,]*,\d*)?(?=[{[])|\x1e$/g;
const FORM_ENCODED = /^[\w%[\].$-]+=/;

/** The text of the kinds of body that can be read at once. Files are left out. */
export function textOfBody(body: unknown): string {
  if (typeof body === 'string') return body;
  if (body instanceof URLSearchParams) return String(body);
  if (body instanceof FormData)
    return String(new URLSearchParams([...body].filter((entry): entry is Pair => typeof entry[1] === 'string')));
  const isBytes = body instanceof ArrayBuffer || ArrayBuffer.isView(body);
  return isBytes && body.byteLength <= MOST_BODY_CHARS ? new TextDecoder().decode(body) : '';
}

/** False for an empty form or buffer. */
export function hasContent(body: unknown): boolean {
  if (body instanceof URLSearchParams || body instanceof FormData) return [...body].length > 0;
  const { size, byteLength } = body as Partial<Blob & ArrayBuffer>;
  return (size ?? byteLength) !== 0;
}

function leavesOf(name: string, value: unknown, depth: number): Pair[] {
  if (typeof value !== 'object') return [[name, typeof value === 'string' ? value : JSON.stringify(value)]];
  if (!value || depth > MOST_DEPTH) return [];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(Array.isArray(value) ? name : key, inner, depth + 1));
}

/** The fields of a JSON or form-encoded text. */
function fieldsIn(framed: string): Pair[] {
  if (framed.length > MOST_BODY_CHARS) return [];
  const text = framed.replace(FRAMING, '');
  try {
    return /^\s*[{[]/.test(text)
      ? leavesOf('', JSON.parse(text), 0)
      : [...new URLSearchParams(FORM_ENCODED.test(text) ? text : '')];
  } catch {
    return [];
  }
}

export function fieldsOf({ url, body }: Pick<Outgoing, 'url' | 'body'>): Pair[] {
  const inBody = fieldsIn(body);
  return [...url.searchParams, ...(inBody.length > 0 || !body ? inBody : [['', body] as Pair])];
}

/**
 * Whether a request holds a value whole: as a field, a field within a field, a segment of its path or a quoted text.
 * A draft that only mentions the value does not carry it.
 */
export function carries(request: Pick<Outgoing, 'url' | 'body'>, value: string): boolean {
  const wanted = fold(value);
  const fields = fieldsOf(request).map(([, text]) => text);
  const nested = fields.flatMap(fieldsIn).map(([, text]) => text);
  const isWanted = (text: string): boolean =>
    text.includes(`"${value}"`) || (text.length < value.length * 2 + 20 && fold(text) === wanted);
  return wanted !== '' && [...fields, ...nested, ...request.url.pathname.split('/').map(decode)].some(isWanted);
}

/** Whether a request holds a value anywhere, as a search's does inside a longer expression. */
export const mentionsValue = (request: Pick<Outgoing, 'url' | 'body'>, value: string): boolean =>
  carries(request, value) || fieldsOf(request).some(([, text]) => fold(decode(text)).includes(fold(value)));

/** Any request may hold a value such as "1" or "on" by chance. */
export const isTelling = (value: string): boolean =>
  !/^(.?|[\d.]{1,3}|on|off|true|false|all|any|yes|no)$/i.test(value.trim());
