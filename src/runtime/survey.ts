import { classify } from '../classify/classify.js';
import type { Offer, Policy } from '../classify/offer.js';
import type { Verdict } from '../classify/verdict.js';
import type { Steps } from '../dom/steps.js';
import { liveView, type View } from '../dom/view.js';
import type { SeenLists } from '../scan/list/result-list.js';
import { scanPage } from '../scan/page.js';
import { correctorOf, currentKit } from './kit.js';
import { faultIn } from './settings-fault.js';

/** Scans and classifies a page: the live one, unless a view of another is given. */
export function* survey(policy: Policy, seenLists: SeenLists, view?: View): Steps<Offer> {
  const fault = faultIn(policy.settings);
  const { widgets, composer } = currentKit();
  const { exclude, hints } = policy.settings;
  const corrector = hints.length > 0 ? correctorOf?.(hints) : undefined;
  const page = yield* scanPage(view ?? liveView(fault ? ['body'] : exclude), widgets, seenLists, corrector?.hintsOn);
  if (!fault) {
    const offer = yield* classify(page, { ...policy, composer });
    return corrector ? yield* corrector.amend(offer, composer) : offer;
  }
  const closed: Verdict = { code: 'invalid_setting', sideEffect: 'none', message: `${fault}. Nothing is registered.` };
  return { page, searches: [], filters: [], writes: [], withheld: [], closed };
}
