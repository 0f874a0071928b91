import type { SeenLists } from '../detect/list/result-list.js';
import { scanPage } from '../detect/page.js';
import type { Steps } from '../dom/steps.js';
import { classify } from '../offer/classify.js';
import type { Offer, Policy } from '../offer/offer.js';
import type { Verdict } from '../safety/verdict.js';
import { isBuiltIn } from '../tools/definitions.js';
import { liveTree, type PageTree } from '../tree/page-tree.js';
import { faultIn } from './settings-fault.js';

/** Scans and classifies a page: the live one, unless a view of another is given. */
export function* survey(policy: Policy, seenLists: SeenLists, tree?: PageTree): Steps<Offer> {
  const fault = faultIn(policy.settings);
  const seen = tree ?? liveTree(fault ? { exclude: ['body'], excludePaths: [] } : policy.settings);
  const page = yield* scanPage(seen, seenLists, policy.settings.hints, policy.learned);
  if (!fault) return yield* classify(page, policy, isBuiltIn);
  const closed: Verdict = { code: 'invalid_setting', sideEffect: 'none', message: `${fault}. Nothing is registered.` };
  return { page, searches: [], filters: [], writes: [], withheld: [], closed };
}
