import type { Offer } from '../classify/offer.js';
import { describeOffer } from '../tools/built-in.js';
import type { Finding } from '../tools/tool.js';
import { describeWrite } from '../tools/write/describe.js';

/** What each tool has found in an offer, by the tool's name, lowest rank first. */
export function findingsByTool(offer: Offer): Map<string, Finding> {
  const descriptors = describeOffer(offer, offer.writes.map(describeWrite));
  return new Map(descriptors.flatMap(({ name, finding }) => (finding ? [[name, finding]] : [])));
}
