import { create, fromDocument } from '../../src/dom/node.js';
import { buildManifest, manifestText, onlyReads } from '../../src/manifest/build.js';
import { runningRuntime } from '../../src/runtime/shared.js';

/** Saves a manifest of this page's tools that only read. */
export function downloadManifest(): void {
  const runtime = runningRuntime();
  const path = location.pathname;
  const route = path.replace(/[^/]*\d[^/]*/g, '*');
  const sightings = runtime
    ?.findings()
    .candidates.map((tool) => ({ ...tool, name: runtime.nameOf(tool.name), path, route }));
  const manifest = buildManifest(
    { name: fromDocument(document, 'title'), homepage: `${location.origin}/` },
    sightings?.filter(onlyReads) ?? [],
  );
  const href = `data:application/json,${encodeURIComponent(manifestText(manifest))}`;
  Object.assign(create('a'), { href, download: 'webmcp.json' }).click();
}
