// One sitemap, in XML or plain text, gzipped or not. It is read as a stream, so that its size costs no memory.
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { SaxesParser } from 'saxes';

/** The protocol's limits for one file, once it is unzipped. */
const MOST_ADDRESSES = 50_000;
const MOST_BYTES = 50 * 1024 * 1024;
const LONGEST_ADDRESS = 2048;

export interface Sitemap {
  pages: string[];
  /** The sitemaps that an index lists. */
  sitemaps: string[];
  /** Why a part of it was not read. */
  fault?: string;
}

async function unzipped(body: AsyncIterable<Uint8Array>): Promise<AsyncIterable<Uint8Array>> {
  const rest = body[Symbol.asyncIterator]();
  const first = (await rest.next()).value as Uint8Array | undefined;
  async function* whole(): AsyncGenerator<Uint8Array> {
    if (first) yield first;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  // The file's own first byte tells, because servers give a zipped sitemap any name and type.
  return first?.[0] === 0x1f ? pipeline(Readable.from(whole()), createGunzip(), () => undefined) : whole();
}

/** Takes a sitemap's text piece by piece. `null` ends it. */
type Reader = (text: string | null) => void;

function xmlReader(found: Sitemap): Reader {
  const parser = new SaxesParser();
  const open: string[] = [];
  let text = '';
  const collect = (part: string): void => void (text = (text + part).slice(0, LONGEST_ADDRESS));
  parser.on('opentag', ({ name }) => ((text = ''), open.push(name.replace(/.*:/, ''))));
  parser.on('text', collect);
  parser.on('cdata', collect);
  parser.on('closetag', () => {
    if (open.pop() === 'loc' && open.length === 2)
      found[open[1] === 'sitemap' ? 'sitemaps' : 'pages'].push(text.trim());
  });
  parser.on('error', ({ message }) => (found.fault ??= `is not well-formed XML (${message})`));
  return (part) => void parser.write(part);
}

function lineReader({ pages }: Sitemap): Reader {
  let unfinished = '';
  return (part) => {
    const lines = (unfinished + (part ?? '\n')).split(/[\r\n]/);
    unfinished = (lines.pop() ?? '').slice(0, LONGEST_ADDRESS);
    for (const line of lines) if (/^\s*https?:/.test(line)) pages.push(line.trim());
  };
}

export async function parseSitemap(body: AsyncIterable<Uint8Array>): Promise<Sitemap> {
  const found: Sitemap = { pages: [], sitemaps: [] };
  const decoder = new TextDecoder();
  let read: Reader | undefined;
  let bytes = 0;
  for await (const chunk of await unzipped(body)) {
    if ((bytes += chunk.length) > MOST_BYTES)
      return { ...found, fault: 'is over the limit of 50 MB, so the rest was not read' };
    const decoded = decoder.decode(chunk, { stream: true });
    const text = read ? decoded : decoded.trimStart();
    // A site that answers every address with its own page has no sitemap there.
    if (!read && /^<(!doctype html|html|!--[^]*?-->\s*<!doctype html)/i.test(text)) return found;
    if (text) (read ??= (text.startsWith('<') ? xmlReader : lineReader)(found))(text);
    if (found.pages.length + found.sitemaps.length > MOST_ADDRESSES)
      return { ...found, fault: 'is over the limit of 50,000 addresses, so the rest was not read' };
  }
  read?.(null);
  return found;
}
