import { classify } from '../classify/classify.js';
import type { Offer, Policy } from '../classify/offer.js';
import type { Verdict } from '../classify/verdict.js';
import type { Steps } from '../dom/steps.js';
import { liveView, type View } from '../dom/view.js';
import { amend } from '../hints/amend.js';
import { PageHints } from '../hints/page-hints.js';
import type { SeenLists } from '../scan/list/result-list.js';
import { scanPage } from '../scan/page.js';
import { isBuiltIn } from '../tools/definitions.js';
import { WIDGETS } from '../widgets/all.js';
import { faultIn } from './settings-fault.js';

/** Scans and classifies a page: the live one, unless a view of another is given. */
export function* survey(policy: Policy, seenLists: SeenLists, view?: View): Steps<Offer> {
  const fault = faultIn(policy.settings);
  const { hints } = policy.settings;
  const seen = view ?? liveView(fault ? { exclude: ['body'], excludePaths: [] } : policy.settings);
  const page = yield* scanPage(seen, WIDGETS, seenLists, (inventory) =>
    hints.length > 0 ? new PageHints(hints, seen, inventory) : undefined,
  );
  if (!fault) {
    const offer = yield* classify(page, policy, isBuiltIn);
    return page.hints instanceof PageHints && !offer.closed ? yield* amend(offer, page.hints) : offer;
  }
  const closed: Verdict = { code: 'invalid_setting', sideEffect: 'none', message: `${fault}. Nothing is registered.` };
  return { page, searches: [], filters: [], writes: [], withheld: [], closed };
}
