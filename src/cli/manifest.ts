import { buildManifest, manifestText, onlyReads, type Sighting } from '../manifest/build.js';
import { driftOf, type Drift } from '../manifest/compare.js';
import { MANIFEST, type Manifest } from '../manifest/format.js';
import { crawl, noteGaps, sightingsOf, type Crawl, type CrawlOptions } from './crawl.js';
import { readStored, save } from './files.js';
import { withSite } from './site.js';
import { isLoopback, type Target } from './target.js';
import { counted, print, printJson, table } from './terminal.js';

export interface ManifestOptions extends CrawlOptions {
  out?: string;
  check?: string;
  includeWrites?: boolean;
  json?: boolean;
}

/** A manifest lists what anybody gets, so this crawl is never signed in. */
async function crawlSignedOut(target: string | Target, options: CrawlOptions): Promise<Crawl> {
  const result = await withSite(target, { markup: options.markup }, (context, site) => crawl(context, site, options));
  noteGaps(result);
  return result;
}

/** A manifest that leaves writes out says nothing about new ones. It does about a listed tool that has begun to write. */
export function driftFrom(manifest: Manifest, result: Crawl, includeWrites = false): Drift[] {
  const listsWrites = includeWrites || manifest.tools.some(({ risk }) => (risk?.level ?? 'low') !== 'low');
  const counts = (tool: Sighting): boolean =>
    listsWrites || onlyReads(tool) || manifest.tools.some(({ name }) => name === tool.name);
  return driftOf(manifest, sightingsOf(result).filter(counts));
}

/** `earlier` lends what an owner has written at the top of the file. */
export async function generateManifest(
  target: string | Target,
  options: ManifestOptions,
  earlier?: Manifest,
): Promise<Manifest> {
  const result = await crawlSignedOut(target, options);
  const [home] = result.visits;
  const homepage = isLoopback(result.site) ? '/' : `${result.site.origin}/`;
  const { tools: _, formatVersion: __, ...kept } = earlier ?? { tools: [] };
  const site = {
    name: home?.title || 'Site',
    description: home?.description || 'Tools for browser agents on this site.',
    version: '1.0.0',
    homepage,
    documentation: homepage,
    ...kept,
  };
  return buildManifest(
    site,
    sightingsOf(result).filter((tool) => options.includeWrites || onlyReads(tool)),
  );
}

async function check(target: string, file: string, options: ManifestOptions): Promise<number> {
  const manifest = await readStored(MANIFEST, file);
  const drift = driftFrom(manifest, await crawlSignedOut(target, options), options.includeWrites);
  if (options.json) printJson({ drift });
  else if (drift.length === 0) print(`${file} agrees with the site: ${counted(manifest.tools.length, 'tool')}.`);
  else
    print(
      ...table(drift.map(({ change, name, detail }) => [change, name, detail])),
      '',
      `If this is intended, approve it with --out ${file}.`,
    );
  return Number(drift.length > 0);
}

export async function run(target: string, options: ManifestOptions): Promise<number> {
  if (options.check !== undefined) return check(target, options.check, options);
  const { out } = options;
  const earlier =
    out === undefined
      ? undefined
      : await readStored(MANIFEST, out).catch((error: Error) => {
          // A newer format may hold what this release would lose.
          if (error.cause instanceof RangeError) throw error;
          return undefined;
        });
  const manifest = await generateManifest(target, options, earlier);
  if (out !== undefined) await save(out, manifestText(manifest));
  if (out === undefined || options.json) printJson(manifest);
  else
    print(
      `Wrote ${counted(manifest.tools.length, 'tool')} to ${out}: ${manifest.tools.map(({ name }) => name).join(', ')}.`,
    );
  return 0;
}
