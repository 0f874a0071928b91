// The root of the chunk that loads only where the owner has given hints.

import type { Corrector } from '../classify/offer.js';
import { HintedFilter } from './fields.js';
import { faultOf } from './given.js';
import { PageHints } from './page-hints.js';

export function correctorOf(given: unknown[]): Corrector {
  let hints: PageHints;
  return {
    hintsOn: (view, inventory) => (hints = new PageHints(given, view, inventory)),
    *amend(offer, composer) {
      if (offer.closed) return offer;
      const filter = new HintedFilter(offer, composer);
      for (const hint of [...hints.ofKind('field'), ...hints.ofKind('safe')]) {
        const elements = hints.matching(hint);
        const problem = elements.length > 0 && filter.add(hint, elements);
        if (problem) hints.faults.push(faultOf(hint, problem));
        yield;
      }
      filter.finish();
      return { ...offer, faults: hints.faults };
    },
  };
}
