// A `find_` tool succeeds only if the page that it has reached shows the list with everything that was asked for.
import { fold } from '../../lexicon/match.js';
import type { Ask } from '../../model/ask.js';
import { namesOrder } from '../../model/learned.js';
import { isConclusive, resultsChanged, unmet, type Evidence } from './evidence.js';
import { isAbout, shareHolding } from './is-found.js';
import { fault, SUCCEEDED, type Outcome } from './outcome.js';

export function isListed(evidence: Evidence, { place, query, page, values, unshown }: Ask & { to: 'find' }): Outcome {
  const { before, after } = evidence;
  if (after.place !== place) return unmet(evidence, 'The site led to another page than this list.');
  const [gone, allowed] = Object.entries(after.instead ?? {})[0] ?? [];
  if (gone && allowed?.length) {
    const { error, ...outcome } = fault('not_found', `The page does not offer that ${gone}.`, gone);
    return { ...outcome, error: error && { ...error, allowed } };
  }
  if (gone) return unmet(evidence, `The page shows no ${gone}, so nothing says that it was applied.`, gone);
  const lost = Object.keys(values).find((name) => after.held[name] === false);
  if (lost) return unmet(evidence, `The page did not apply the value of ${lost}.`, lost);
  // With no control to show it, a choice must stand somewhere on the page. An order need not.
  const words = fold([...after.said, ...after.texts].join(' '));
  const unsaid = unshown.find(
    (name) => !namesOrder(name) && values[name] !== true && !words.includes(fold(String(values[name]))),
  );
  if (unsaid) return unmet(evidence, `Nothing on the page shows that ${unsaid} was applied.`, unsaid);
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
