import { groupBy } from '../model/collections.js';
import { byName, contractOf, excessOver, isRiskier, lossesFrom, typesOf, type Contract } from '../model/contract.js';
import { matchesPath } from '../model/paths.js';
import type { Sighting } from './build.js';
import type { Manifest, ManifestTool } from './format.js';

export interface Drift {
  name: string;
  change: 'added' | 'removed' | 'changed' | 'riskier';
  detail: string;
}

function contractsAt(
  { routes = ['*'], inputSchema = {}, propertiesByRoute = {}, risk }: ManifestTool,
  path: string,
): Contract[] {
  const listed = typesOf(inputSchema);
  // Taking a property out of the schema by hand takes it out of every route.
  const typesOn = (route: string): Contract['properties'] =>
    Object.fromEntries(
      Object.entries(propertiesByRoute[route] ?? listed).filter(([name]) => Object.hasOwn(listed, name)),
    );
  return routes
    .filter((route) => matchesPath(route, path))
    .map((route) => ({ properties: typesOn(route), risk: risk?.level ?? 'low' }));
}

/** How a live tool departs from the manifest, or undefined if the manifest covers it. */
export function departureOf(
  { tools }: Manifest,
  live: Pick<Sighting, 'name' | 'inputSchema' | 'risk' | 'path' | 'route'>,
): Drift | undefined {
  const { name } = live;
  const agreed = tools.filter((tool) => tool.name === name).flatMap((tool) => contractsAt(tool, live.path));
  const contract = contractOf(live.inputSchema, live.risk.level);
  const [least] = agreed.map((each) => excessOver(each, contract)).sort((a, b) => a.length - b.length);
  if (!least) return { name, change: 'added', detail: `is new on ${live.route}` };
  if (least.length === 0) return undefined;
  return {
    name,
    change: agreed.every(({ risk }) => isRiskier(contract.risk, risk)) ? 'riskier' : 'changed',
    detail: least.join(' and '),
  };
}

function lossOf({ name, inputSchema = {} }: ManifestTool, sightings: Sighting[]): Drift[] {
  const live = sightings.filter((sighting) => sighting.name === name);
  if (live.length === 0) return [{ name, change: 'removed', detail: 'is no longer offered' }];
  const offered = live.map((each) => typesOf(each.inputSchema));
  return lossesFrom(typesOf(inputSchema), offered).map((detail) => ({ name, change: 'changed', detail }));
}

/** One entry for each tool and kind of change. */
export function driftOf(manifest: Manifest, sightings: Sighting[]): Drift[] {
  const all = [
    ...sightings.flatMap((live) => departureOf(manifest, live) ?? []),
    ...manifest.tools.flatMap((tool) => lossOf(tool, sightings)),
  ];
  return [...groupBy(all, ({ name, change }) => `${name} ${change}`).values()]
    .map((group) => ({ ...group[0], detail: [...new Set(group.map(({ detail }) => detail))].join('; ') }))
    .sort(byName);
}
