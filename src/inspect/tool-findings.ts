import type { Offer } from '../offer/offer.js';
import { describeOffer } from '../tools/built-in.js';
import type { Finding } from '../tools/tool.js';

/** What each tool has found in an offer, by the tool's name, in the order of the definitions. */
export function findingsByTool(offer: Offer): Map<string, Finding> {
  const descriptors = describeOffer(offer);
  return new Map(descriptors.flatMap(({ name, finding }) => (finding ? [[name, finding]] : [])));
}
