import { groupBy } from '../model/collections.js';
import { byName, isRiskier, sortedByKey, typesOf } from '../model/contract.js';
import type { Risk } from '../model/risk.js';
import type { InputSchema, PropertySchema } from '../model/schema.js';
import { MANIFEST, type Manifest, type ManifestTool } from './format.js';

/** A tool as one page offers it. */
export interface Sighting {
  name: string;
  description: string;
  inputSchema: InputSchema;
  annotations: Record<string, unknown>;
  risk: Risk;
  source?: 'learned';
  /** The page's path, and the pattern that covers it and its like. */
  path: string;
  route: string;
}

export type SiteFacts = Pick<Manifest, 'name' | 'description' | 'version' | 'homepage' | 'documentation'>;

export const onlyReads = ({ risk }: Pick<Sighting, 'risk'>): boolean => risk.level === 'low';

function mergeProperty(all: [PropertySchema, ...PropertySchema[]]): PropertySchema {
  const [first] = all;
  const choices = all.every((each) => each.enum) ? [...new Set(all.flatMap((each) => each.enum ?? []))] : undefined;
  const [items, ...moreItems] = all.flatMap((each) => each.items ?? []);
  return { ...first, enum: choices, items: first.items && items && mergeProperty([items, ...moreItems]) };
}

function mergeSchemas(sightings: [Sighting, ...Sighting[]]): InputSchema {
  const schemas = sightings.map(({ inputSchema }) => inputSchema);
  const entries = groupBy(
    schemas.flatMap(({ properties }) => Object.entries(properties)),
    ([name]) => name,
  );
  const merged = [...entries].map(
    ([name, [[, first], ...rest]]) => [name, mergeProperty([first, ...rest.map(([, each]) => each)])] as const,
  );
  const { inputSchema } = sightings[0];
  const required = inputSchema.required?.filter((name) => schemas.every((schema) => schema.required?.includes(name)));
  return { ...inputSchema, properties: sortedByKey(Object.fromEntries(merged)), required };
}

function toolOf(sightings: [Sighting, ...Sighting[]]): ManifestTool {
  const { name, description, annotations, risk, source } = sightings.reduce((worst, each) =>
    isRiskier(each.risk.level, worst.risk.level) ? each : worst,
  );
  const inputSchema = mergeSchemas(sightings);
  const byRoute = [...groupBy(sightings, ({ route }) => route)].map(
    ([route, here]) => [route, typesOf(mergeSchemas(here))] as const,
  );
  const partial = byRoute.filter(([, types]) => JSON.stringify(types) !== JSON.stringify(typesOf(inputSchema)));
  const routes = byRoute.map(([route]) => route).sort();
  const propertiesByRoute = partial.length > 0 ? sortedByKey(Object.fromEntries(partial)) : undefined;
  return JSON.parse(
    JSON.stringify({ name, description, inputSchema, annotations, risk, source, routes, propertiesByRoute }),
  ) as ManifestTool;
}

/** One entry for each name, whatever order the pages were seen in. */
export function buildManifest(site: SiteFacts, sightings: Sighting[]): Manifest {
  const ordered = sightings.toSorted((a, b) => byName(a, b) || byName({ name: a.path }, { name: b.path }));
  return {
    formatVersion: MANIFEST.version,
    ...site,
    tools: [...groupBy(ordered, ({ name }) => name).values()].map(toolOf),
  };
}

export const manifestText = (manifest: Manifest): string => `${JSON.stringify(manifest, null, 2)}\n`;
