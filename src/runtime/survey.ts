import { classify } from '../classify/classify.js';
import type { Offer, Policy } from '../classify/offer.js';
import type { Verdict } from '../classify/verdict.js';
import type { Steps } from '../dom/steps.js';
import { liveView, type View } from '../dom/view.js';
import type { SeenLists } from '../scan/list/result-list.js';
import { scanPage } from '../scan/page.js';
import { currentKit } from './kit.js';
import { faultIn } from './settings-fault.js';

/** Scans and classifies a page: the live one, unless a view of another is given. */
export function* survey(policy: Policy, seenLists: SeenLists, view?: View): Steps<Offer> {
  const fault = faultIn(policy.settings);
  const { widgets, composer } = currentKit();
  const page = yield* scanPage(view ?? liveView(fault ? ['body'] : policy.settings.exclude), widgets, seenLists);
  if (!fault) return yield* classify(page, { ...policy, composer });
  const closed: Verdict = { code: 'invalid_setting', sideEffect: 'none', message: `${fault}. Nothing is registered.` };
  return { page, searches: [], filters: [], writes: [], withheld: [], closed };
}
