import type { Offer } from '../offer/offer.js';
import { choose } from './choose/find.js';
import { DEFINITIONS, isBuiltIn, type ToolName } from './definitions.js';
import { describe, type Descriptor } from './descriptor.js';
import { filter } from './filter/find.js';
import { describeListing, listingsOf } from './find/describe.js';
import { goToPage } from './go-to-page/find.js';
import { navigate } from './navigate/find.js';
import { openResult } from './open-result/find.js';
import { search } from './search/find.js';
import type { Finder, Finding, Tool } from './tool.js';
import { describeWrite } from './write/describe.js';

const ON_EVERY_PAGE: Finding = { evidence: ['Every page can be read'] };

const FINDERS: Record<ToolName, Finder> = {
  search,
  filter,
  go_to_page: goToPage,
  open_result: openResult,
  navigate,
  choose,
  read_results: {
    find: ({ page: { list } }) => [{ ...ON_EVERY_PAGE, grounds: list?.grounds, element: list?.container }],
  },
  read_page: { find: () => [ON_EVERY_PAGE] },
  describe_page: { find: () => [ON_EVERY_PAGE] },
};

export const BUILT_IN: Tool[] = Object.keys(DEFINITIONS)
  .filter(isBuiltIn)
  .map((name) => ({ name, ...DEFINITIONS[name], ...FINDERS[name] }));

/** The built-in tool that runs a descriptor, also where an owner has named it. */
export const toolOf = ({ kind, name }: Descriptor): Tool | undefined =>
  BUILT_IN.find((tool) => tool.name === (kind === 'fixed' ? name : kind));

/** The script tag registers these in full before any scan, and keeps them, so that what an agent has listed stays good. */
export const STANDING: Descriptor[] = BUILT_IN.filter(
  ({ name }) => name === 'go_to_page' || name === 'open_result',
).map((tool) => describe(tool, { evidence: [] }));

/** The tools that have something to act on, in the order in which they are worth keeping. */
export function describeOffer(offer: Offer): Descriptor[] {
  if (offer.closed) return [];
  const all = BUILT_IN.flatMap((tool) => tool.find(offer).map((finding) => describe(tool, finding)));
  return [
    ...all.filter(({ finding }) => !finding?.isSpare),
    ...offer.writes.map(describeWrite),
    ...listingsOf(offer.page).map(describeListing),
    ...all.filter(({ finding }) => finding?.isSpare),
  ];
}
