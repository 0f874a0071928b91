import type { RiskLevel } from './risk.js';
import { CLEAR, ROWS, WHOLE } from './schema.js';

/** Each property's type by its name. A list is written as `string[]`. */
export type PropertyTypes = Record<string, string>;

/** What must stay the same for a tool to be the same tool. Choices, bounds and wording may change. */
export interface Contract {
  properties: PropertyTypes;
  risk: RiskLevel;
}

/** Any JSON Schema: ours, another script's or one that was written by hand. */
export interface LooseSchema {
  properties?: Record<string, { type?: unknown; description?: unknown; items?: { type?: unknown } }>;
}

export const RISK_ORDER = ['low', 'medium', 'high', 'critical'] as const satisfies RiskLevel[];

export const isRiskier = (level: RiskLevel, than: RiskLevel): boolean =>
  RISK_ORDER.indexOf(level) > RISK_ORDER.indexOf(than);

export const byName = <Entry extends { name: string }>(a: Entry, b: Entry): number =>
  Number(a.name > b.name) - Number(a.name < b.name);

export function sortedByKey<Value>(record: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
}

const OWN = new Map(Object.entries({ clear: CLEAR, whole: WHOLE, ...ROWS }));

/** Our own properties, such as `clear`, are no part of a contract. */
export function typesOf({ properties = {} }: LooseSchema): PropertyTypes {
  const nameOf = (type: unknown): string => (typeof type === 'string' ? type : 'any');
  const types = Object.entries(properties)
    .filter(([name, { description }]) => !OWN.has(name) || description !== OWN.get(name)?.description)
    .map(([name, { type, items }]) => [name, type === 'array' ? `${nameOf(items?.type)}[]` : nameOf(type)] as const);
  return sortedByKey(Object.fromEntries(types));
}

export const contractOf = (inputSchema: LooseSchema, risk: RiskLevel): Contract => ({
  properties: typesOf(inputSchema),
  risk,
});

/** What a contract had that the live ones all lack, in words. */
export function lossesFrom(agreed: PropertyTypes, live: PropertyTypes[]): string[] {
  return Object.keys(agreed)
    .filter((name) => !live.some((properties) => Object.hasOwn(properties, name)))
    .map((name) => `has lost the property ${name}`);
}

/** Every way in which a tool differs from a contract, in words. */
export function changesFrom(agreed: Contract, live: Contract): string[] {
  return [...excessOver(agreed, live), ...lossesFrom(agreed.properties, [live.properties])];
}

/** How a tool goes beyond a contract, in words. A property that is missing exposes nothing, so it is not listed. */
export function excessOver(agreed: Contract, live: Contract): string[] {
  const properties = Object.entries(live.properties).flatMap(([name, type]) => {
    if (!Object.hasOwn(agreed.properties, name)) return `has a new property ${name}`;
    return agreed.properties[name] === type ? [] : `takes ${type} for ${name}, not ${agreed.properties[name]}`;
  });
  return [...properties, ...(live.risk === agreed.risk ? [] : [`has ${live.risk} risk, not ${agreed.risk}`])];
}
