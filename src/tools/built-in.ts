import type { Offer } from '../classify/offer.js';
import * as catalogue from './catalogue.js';
import { describe, type Descriptor } from './descriptor.js';
import type { Tool } from './tool.js';

export const BUILT_IN: Tool[] = Object.values(catalogue).sort((a, b) => a.rank - b.rank);

export const isBuiltIn = (name: string): boolean => BUILT_IN.some((tool) => tool.name === name);

/** Whether a name is one that the `tools` setting may list. */
export const isListable = (name: string): boolean =>
  isBuiltIn(name) || BUILT_IN.some((tool) => tool.hasVariants && name.startsWith(`${tool.name}_`));

/** The built-in tool that runs a descriptor, also where an owner has named it. */
export const toolOf = ({ kind, name }: Descriptor): Tool | undefined =>
  BUILT_IN.find((tool) => tool.name === (kind === 'fixed' ? name : kind));

/** The tools that have something to act on, in the order in which they are worth keeping. */
export function describeOffer(offer: Offer, writes: Descriptor[]): Descriptor[] {
  if (offer.closed) return [];
  const all = BUILT_IN.flatMap((tool) => tool.find(offer).map((finding) => describe(tool, finding)));
  return [
    ...all.filter(({ finding }) => !finding?.isSpare),
    ...writes,
    ...all.filter(({ finding }) => finding?.isSpare),
  ];
}
