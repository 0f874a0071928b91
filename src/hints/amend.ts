import type { Offer } from '../classify/offer.js';
import type { Steps } from '../dom/steps.js';
import { HintedFilter } from './fields.js';
import { faultOf } from './given.js';
import type { PageHints } from './page-hints.js';

/** Adds the hinted fields to the finished offer, and says which hints are at fault. */
export function* amend(offer: Offer, hints: PageHints): Steps<Offer> {
  const filter = new HintedFilter(offer);
  for (const hint of [...hints.ofKind('field'), ...hints.ofKind('safe')]) {
    const elements = hints.matching(hint);
    const problem = elements.length > 0 && filter.add(hint, elements);
    if (problem) hints.faults.push(faultOf(hint, problem));
    yield;
  }
  filter.finish();
  return { ...offer, faults: hints.faults };
}
