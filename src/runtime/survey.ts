import { classify, type Offer, type Policy } from '../classify/offer.js';
import type { Verdict } from '../classify/verdict.js';
import { isValidSelector } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { liveView, type View } from '../dom/view.js';
import { isBuiltIn, TOOL_NAME } from '../model/opt-in.js';
import type { Settings } from '../model/settings.js';
import { scanPage } from '../scan/page.js';
import type { SeenLists } from '../scan/result-list.js';

/** What is wrong with the settings, where that is bad enough to register nothing. */
function faultIn({ exclude, prefix, tools = [] }: Settings): Verdict | undefined {
  const selector = exclude.find((each) => !isValidSelector(each));
  const unknown = tools.find((tool) => !isBuiltIn(tool) && !tool.startsWith('search_'));
  const fault =
    (selector && `exclude is not a valid CSS selector: ${selector}`) ||
    (prefix && !TOOL_NAME.test(prefix) && 'prefix may hold only letters, digits, "_", "-" and "."') ||
    (unknown && `tools names a tool that does not exist: ${unknown}`);
  return fault
    ? { code: 'invalid_setting', sideEffect: 'none', message: `${fault}. Nothing is registered.` }
    : undefined;
}

/** Scans and classifies a page: the live one, unless a view of another is given. */
export function* survey(policy: Policy, seenLists: SeenLists, view?: View): Steps<Offer> {
  const fault = faultIn(policy.settings);
  const page = yield* scanPage(view ?? liveView(fault ? ['body'] : policy.settings.exclude), seenLists);
  return fault
    ? { page, searches: [], filters: [], writes: [], withheld: [], closed: fault }
    : yield* classify(page, policy);
}
