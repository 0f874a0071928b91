// A `find_` tool succeeds only if the page that it has reached shows the list with everything that was asked for.
import { fold, UNSPACED } from '../../lexicon/match.js';
import { failed } from '../../model/answer.js';
import type { Ask, Sought } from '../../model/ask.js';
import { namesOrder } from '../../model/learned.js';
import { isConclusive, resultsChanged, unmet, type Evidence } from './evidence.js';
import { isContradicted } from './is-filtered.js';
import { shareHolding } from './is-found.js';
import { SUCCEEDED, type Outcome } from './outcome.js';

const MOST_ALLOWED = 20;

/** In whole words, so that "Cart" does not speak of "art". */
const says = (lines: string[], text: string): boolean =>
  UNSPACED.test(text)
    ? fold(lines.join(' ')).includes(fold(text))
    : ` ${fold(lines.join(' '))} `.includes(` ${fold(text)} `);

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
  if (after.held[name] === false || isContradicted(after, { value, effect, others }, false))
    return unmet(evidence, `The page did not apply the value of ${name}.`, name);
  // With no control to show it, a choice must stand somewhere on the page.
  const isSaid = says([...after.said, ...after.texts], String(value));
  return labels || effect === 'orders' || value === true || isSaid
    ? undefined
    : unmet(evidence, `Nothing on the page shows that ${name} was applied.`, name);
}

export function isListed(evidence: Evidence, { place, query, page, sought }: Ask & { to: 'find' }): Outcome {
  const { before, after } = evidence;
  if (after.place !== place) return unmet(evidence, 'The site led to another page than this list.');
  const fault = sought.map((each) => faultIn(evidence, each)).find(Boolean);
  if (fault) return fault;
  const speaksOfIt =
    query !== undefined && (says([after.heading, ...after.said], query) || shareHolding(after, query) > 0.5);
  if (!isConclusive(after) && !speaksOfIt)
    return unmet(evidence, 'The page shows neither results nor that there are none.');
  if (query !== undefined && !speaksOfIt && !after.saysEmpty)
    return unmet(evidence, 'Nothing shows that the list answers the query.', 'query');
  const isOnPage =
    page === undefined || after.count === 0 || (after.page ? after.page === page : page === 1 || after.hasPrevious);
  if (!isOnPage) return unmet(evidence, `The list has no page ${page}.`, 'page');
  if (after.where === 'in place' && after.address !== before.address && !resultsChanged(evidence))
    return { ...SUCCEEDED, message: 'The results are the same as before.' };
  const isUnseen = ({ name, value }: Sought): boolean =>
    after.held[name] === undefined && (namesOrder(name) || value === true || after.offered?.[name] !== undefined);
  const unseen = [
    ...sought.filter(isUnseen).map(({ name }) => name),
    ...(page && page > 1 && !after.page ? ['page'] : []),
  ];
  return unseen[0] ? { ...SUCCEEDED, message: `Only the address shows ${unseen.join(', ')}.` } : SUCCEEDED;
}
