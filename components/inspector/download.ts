import { create, fromDocument } from '../../src/dom/node.js';
import { recordingOf, type MadeCall } from '../../src/inspect/errand.js';
import { buildManifest, manifestText, onlyReads } from '../../src/manifest/build.js';
import { runningRuntime } from '../../src/runtime/shared.js';

function download(name: string, json: string): void {
  Object.assign(create('a'), { href: `data:application/json,${encodeURIComponent(json)}`, download: name }).click();
}

export function downloadErrand(calls: MadeCall[]): void {
  download('errand.json', `${JSON.stringify(recordingOf(calls, location.origin), null, 2)}\n`);
}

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
  download('webmcp.json', manifestText(manifest));
}
