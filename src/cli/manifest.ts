import { buildManifest, manifestText, onlyReads, type Sighting } from '../manifest/build.js';
import { driftOf, type Drift } from '../manifest/compare.js';
import { MANIFEST, type Manifest, type ManifestTool } from '../manifest/format.js';
import { riskOf } from '../model/risk.js';
import { keepingOnly, type InputSchema } from '../model/schema.js';
import { hasChecked, overlap, wasTurnedAway, type Coverage } from './crawl/coverage.js';
import { crawl, sightingsOf, type Crawl, type CrawlOptions } from './crawl/crawl.js';
import { Failure } from './failure.js';
import { readEarlier, readStored, requireWritable, save } from './files.js';
import { crawlFlags, printable } from './rerun.js';
import { withSite } from './site.js';
import { isLoopback, type Target } from './target.js';
import { commandLine, counted, print, printJson, table } from './terminal.js';

export interface ManifestOptions extends CrawlOptions {
  out?: string;
  check?: string;
  includeWrites?: boolean;
  json?: boolean;
}

/** A manifest lists what anybody gets, so this crawl is never signed in. */
function crawlSignedOut(target: string | Target, options: CrawlOptions): Promise<Crawl> {
  const { markup, learned, insecure } = options;
  return withSite(target, { markup, learned, insecure }, (context, site) => crawl(context, site, options));
}

/** Whether the crawl has seen all that an entry speaks of. A second page that it left out may be the one that has the tool. */
function isChecked(coverage: Coverage, route: string, { tools }: Manifest): boolean {
  const isLeftOut = coverage.gaps.some(
    (gap) => gap.reason.startsWith('max-') && gap.route && overlap(gap.route, route),
  );
  if (route === '*') return coverage.isComplete && coverage.scope === '/';
  return (
    hasChecked(
      coverage,
      route,
      tools.flatMap(({ routes = [] }) => routes),
    ) && !isLeftOut
  );
}

/**
 * A manifest that leaves writes out says nothing about new ones. It does about a listed tool that has begun to write.
 * A tool that seems to have lost something is `unchecked` unless all its routes were seen.
 */
export function driftFrom(
  manifest: Manifest,
  result: Crawl,
  includeWrites = false,
): { drift: Drift[]; unchecked: string[] } {
  const listsWrites = includeWrites || manifest.tools.some(({ risk }) => (risk?.level ?? 'low') !== 'low');
  const counts = (tool: Sighting): boolean =>
    listsWrites || onlyReads(tool) || manifest.tools.some(({ name }) => name === tool.name);
  const isSeen = ({ routes = ['*'] }: ManifestTool): boolean =>
    routes.every((route) => isChecked(result.coverage, route, manifest));
  return {
    drift: driftOf(manifest, sightingsOf(result).filter(counts), isSeen),
    unchecked: manifest.tools.filter((tool) => !isSeen(tool)).map(({ name }) => name),
  };
}

/** What an earlier manifest says about routes that this crawl could not speak for, such as those outside its folder. */
function carriedOver(manifest: Manifest, coverage: Coverage): Sighting[] {
  return manifest.tools.flatMap(({ routes = ['*'], propertiesByRoute = {}, inputSchema, risk, ...tool }) =>
    routes
      .filter((route) => !isChecked(coverage, route, manifest))
      .map((route) => {
        const schema = { type: 'object', properties: {}, ...inputSchema } as InputSchema;
        const keeps = (name: string): boolean => Object.hasOwn(propertiesByRoute[route] ?? schema.properties, name);
        return {
          ...tool,
          risk: risk ?? riskOf('local'),
          inputSchema: keepingOnly(schema, keeps),
          route,
          path: route,
        } as Sighting;
      }),
  );
}

/** The keys at the top of a manifest that are not the owner's. */
const GENERATED = ['tools', 'formatVersion', 'scanVersion'];

/** `earlier` lends what an owner has written at the top of the file. */
function manifestOf(result: Crawl, options: ManifestOptions, earlier?: Manifest): Manifest {
  const [home] = result.visits;
  const homepage = isLoopback(result.site) ? '/' : `${result.site.origin}/`;
  const kept = Object.fromEntries(Object.entries(earlier ?? {}).filter(([key]) => !GENERATED.includes(key)));
  const site = {
    name: home?.title || 'Site',
    description: home?.description || 'Tools for browser agents on this site.',
    version: '1.0.0',
    homepage,
    documentation: homepage,
    ...kept,
  };
  const live = sightingsOf(result).filter((tool) => options.includeWrites || onlyReads(tool));
  return buildManifest(site, [...live, ...(earlier ? carriedOver(earlier, result.coverage) : [])]);
}

export const generateManifest = async (target: Target, options: ManifestOptions): Promise<Manifest> =>
  manifestOf(await crawlSignedOut(target, options), options);

async function check(target: string, file: string, options: ManifestOptions): Promise<number> {
  const manifest = await readStored(MANIFEST, file);
  const result = await crawlSignedOut(target, options);
  const { coverage } = result;
  const { drift, unchecked } = driftFrom(manifest, result, options.includeWrites);
  const agrees = coverage.isComplete
    ? `${file} agrees with the site${unchecked.length > 0 ? ', as far as it was checked' : ''}: ${counted(manifest.tools.length - unchecked.length, 'tool')}.`
    : `The crawl was partial, so it cannot tell whether ${file} agrees with the site.`;
  const flags = [...crawlFlags(options), ...(options.includeWrites ? ['--include-writes'] : [])];
  const renewal = commandLine('manifest', printable(target), ...flags, '--out', file);
  if (options.json) printJson({ drift, unchecked, coverage });
  else
    print(
      ...table([
        ...drift.map(({ change, name, detail }) => [change, name, detail]),
        ...unchecked.map((name) => ['not checked', name, 'some of its routes were not seen']),
      ]),
      drift.length > 0 ? `If this is intended, approve it: ${renewal}` : agrees,
    );
  return drift.length > 0 ? 1 : coverage.isComplete ? 0 : 2;
}

export async function run(target: string, options: ManifestOptions): Promise<number> {
  if (options.check !== undefined) return check(target, options.check, options);
  const { out } = options;
  await requireWritable(out);
  const earlier = out === undefined ? undefined : await readEarlier(MANIFEST, out);
  const result = await crawlSignedOut(target, options);
  if (wasTurnedAway(result.coverage) || (earlier && !result.coverage.isComplete))
    throw new Failure(`The crawl was partial, so ${earlier ? `${out} was left as it is` : 'nothing was written'}.`);
  const manifest = manifestOf(result, options, earlier);
  if (out !== undefined) await save(out, manifestText(manifest));
  if (out === undefined || options.json) printJson(manifest);
  else
    print(
      `Wrote ${counted(manifest.tools.length, 'tool')} to ${out}: ${manifest.tools.map(({ name }) => name).join(', ')}.`,
    );
  return 0;
}
