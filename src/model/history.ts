// A release finds more on a page than the one before it, and names some of it better. What an owner pinned down with
// the earlier one must still hold, so a live tool is put in that release's terms before the two are compared.
import { typesOf, type LooseSchema, type PropertyTypes } from './contract.js';

/** Stored with a manifest, an audit or a recorded run. The first release's files have none. */
export const SCAN_VERSION = 2;

export interface Former {
  name: string;
  /** As a contract writes it. */
  type: string;
  /** For one checkbox of a set. */
  choice?: string;
}

/** How a tool stands to what the first release made of the same page. */
export interface ToolHistory {
  /** That release offered no such tool. */
  isRecent?: boolean;
  /** For each property that it may have named otherwise, or missed. */
  formerly?: Record<string, Former[]>;
}

export const isFromEarlierScan = ({ scanVersion = 1 }: { scanVersion?: number }): boolean => scanVersion < SCAN_VERSION;

/** The entries of `agreed` that stand for one live property: itself, or what it formerly was. */
export function agreedFor(agreed: PropertyTypes, name: string, type: string, { formerly = {} }: ToolHistory): Former[] {
  const isAgreed = (each: Former): boolean => Object.hasOwn(agreed, each.name) && agreed[each.name] === each.type;
  const formers = Object.hasOwn(formerly, name) ? (formerly[name] ?? []) : [];
  return isAgreed({ name, type }) ? [{ name, type }] : formers.filter(isAgreed);
}

/** Live properties under their agreed names. With `isEarlier`, those that the earlier scan may have missed are left out. */
export function inAgreedTerms(
  agreed: PropertyTypes,
  live: PropertyTypes,
  history: ToolHistory,
  isEarlier: boolean,
): PropertyTypes {
  const entries = Object.entries(live).flatMap(([name, type]) => {
    const known = agreedFor(agreed, name, type, history);
    const mayBeMissed = isEarlier && Object.hasOwn(history.formerly ?? {}, name) && !Object.hasOwn(agreed, name);
    return known.length > 0 || mayBeMissed ? known : { name, type };
  });
  return Object.fromEntries(entries.map(({ name, type }) => [name, type]));
}

/** Whether the first release may have offered no such tool, because it found none of its properties. */
export function isAllRecent(inputSchema: LooseSchema, history: ToolHistory): boolean {
  const names = Object.keys(typesOf(inputSchema));
  return history.isRecent ?? (names.length > 0 && names.every((name) => Object.hasOwn(history.formerly ?? {}, name)));
}
