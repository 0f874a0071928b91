// A `find_` tool succeeds only if the page that it has reached shows the list with everything that was asked for.
import { fold } from '../../lexicon/match.js';
import { failed } from '../../model/answer.js';
import type { Ask, Sought } from '../../model/ask.js';
import { namesOrder } from '../../model/learned.js';
import { isConclusive, resultsChanged, unmet, type Evidence } from './evidence.js';
import { isContradicted } from './is-filtered.js';
import { isAbout, shareHolding } from './is-found.js';
import { SUCCEEDED, type Outcome } from './outcome.js';

const MOST_ALLOWED = 20;

function faultIn(evidence: Evidence, { name, value, unshown }: Sought): Outcome | undefined {
  const { after } = evidence;
  const labels = after.offered?.[name];
  const others = (labels ?? []).filter((label) => fold(label) !== fold(String(value)));
  if (!labels && !unshown)
    return unmet(evidence, `The page shows no ${name}, so nothing says that it was applied.`, name);
  if (typeof value === 'string' && others.length > 0 && others.length === labels?.length)
    return failed('not_found', `The page does not offer that ${name}.`, {
      field: name,
      allowed: others.slice(0, MOST_ALLOWED),
    }).answer;
  const effect = namesOrder(name) ? 'orders' : 'narrows';
  if (!after.held[name] || isContradicted(after, { value, effect, others }, false))
    return unmet(evidence, `The page did not apply the value of ${name}.`, name);
  // With no control to show it, a choice must stand somewhere on the page.
  const isSaid = fold([...after.said, ...after.texts].join(' ')).includes(fold(String(value)));
  return labels || effect === 'orders' || value === true || isSaid
    ? undefined
    : unmet(evidence, `Nothing on the page shows that ${name} was applied.`, name);
}

export function isListed(evidence: Evidence, { place, query, page, sought }: Ask & { to: 'find' }): Outcome {
  const { before, after } = evidence;
  if (after.place !== place) return unmet(evidence, 'The site led to another page than this list.');
  const fault = sought.map((each) => faultIn(evidence, each)).find(Boolean);
  if (fault) return fault;
  const speaksOfIt = query !== undefined && (isAbout(after, query) || shareHolding(after, query) > 0.5);
  if (!isConclusive(after) && !speaksOfIt)
    return unmet(evidence, 'The page shows neither results nor that there are none.');
  if (query !== undefined && !speaksOfIt && !after.saysEmpty)
    return unmet(evidence, 'Nothing shows that the list answers the query.', 'query');
  if (page !== undefined && after.count > 0 && (after.page ?? page) !== page)
    return unmet(evidence, `The list has no page ${page}.`, 'page');
  const isUnmoved = after.where === 'in place' && after.address !== before.address && !resultsChanged(evidence);
  return isUnmoved ? { ...SUCCEEDED, message: 'The results are the same as before.' } : SUCCEEDED;
}
