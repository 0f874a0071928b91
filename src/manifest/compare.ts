import { groupBy } from '../model/collections.js';
import {
  byName,
  contractOf,
  excessOver,
  isRiskier,
  lossesFrom,
  typesOf,
  type Contract,
  type LooseSchema,
} from '../model/contract.js';
import { matchesPath } from '../model/paths.js';
import type { Sighting } from './build.js';
import type { Manifest, ManifestTool } from './format.js';

export interface Drift {
  name: string;
  change: 'added' | 'removed' | 'changed' | 'riskier';
  detail: string;
}

/** A crawl's entry has routes, and agrees to what it saw there. One for every page may agree to whatever a page has. */
const isOpen = ({ routes, inputSchema }: ManifestTool): boolean =>
  !routes && inputSchema?.additionalProperties === true;

function contractsAt(tool: ManifestTool, path: string, live: LooseSchema): Contract[] {
  const { routes, inputSchema = {}, propertiesByRoute = {}, risk } = tool;
  const listed = { ...(isOpen(tool) && typesOf(live)), ...typesOf(inputSchema) };
  // Taking a property out of the schema by hand takes it out of every route.
  const typesOn = (route: string): Contract['properties'] =>
    Object.fromEntries(
      Object.entries(propertiesByRoute[route] ?? listed).filter(([name]) => Object.hasOwn(listed, name)),
    );
  return (routes ?? ['*'])
    .filter((route) => matchesPath(route, path))
    .map((route) => ({ properties: typesOn(route), risk: risk?.level ?? 'low' }));
}

/** What the manifest agrees to for a tool of this name, on a path. There is one for each route that matches. */
export function contractsFor({ tools }: Manifest, name: string, path: string, live: LooseSchema): Contract[] {
  const isFurtherSearch = (tool: ManifestTool): boolean =>
    tool.name === 'search' && isOpen(tool) && name.startsWith('search_');
  return tools
    .filter((tool) => tool.name === name || isFurtherSearch(tool))
    .flatMap((tool) => contractsAt(tool, path, live));
}

/** How a live tool departs from the manifest, or undefined if the manifest covers it. */
function departureOf(manifest: Manifest, live: Sighting): Drift | undefined {
  const {
    name,
    inputSchema,
    risk: { level },
  } = live;
  const agreed = contractsFor(manifest, name, live.path, inputSchema);
  const [least] = agreed
    .map((each) => excessOver(each, contractOf(inputSchema, level)))
    .sort((a, b) => a.length - b.length);
  if (!least) return { name, change: 'added', detail: `is new on ${live.route}` };
  if (least.length === 0) return undefined;
  return {
    name,
    change: agreed.every(({ risk }) => isRiskier(level, risk)) ? 'riskier' : 'changed',
    detail: least.join(' and '),
  };
}

function lossOf({ name, inputSchema = {} }: ManifestTool, sightings: Sighting[]): Drift[] {
  const live = sightings.filter((sighting) => sighting.name === name);
  if (live.length === 0) return [{ name, change: 'removed', detail: 'is no longer offered' }];
  const offered = live.map((each) => typesOf(each.inputSchema));
  return lossesFrom(typesOf(inputSchema), offered).map((detail) => ({ name, change: 'changed', detail }));
}

/** One entry for each tool and kind of change. Only a tool that `isSeen` can have lost something. */
export function driftOf(manifest: Manifest, sightings: Sighting[], isSeen: (tool: ManifestTool) => boolean): Drift[] {
  const all = [
    ...sightings.flatMap((live) => departureOf(manifest, live) ?? []),
    ...manifest.tools.filter(isSeen).flatMap((tool) => lossOf(tool, sightings)),
  ];
  return [...groupBy(all, ({ name, change }) => `${name} ${change}`).values()]
    .map((group) => ({ ...group[0], detail: [...new Set(group.map(({ detail }) => detail))].join('; ') }))
    .sort(byName);
}
