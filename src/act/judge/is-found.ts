// `search` succeeds only if the query was sent and answered, or the results changed to ones that hold it.
import { fold } from '../../lexicon/match.js';
import { share } from '../../model/collections.js';
import { isConclusive, resultsChanged, UNCHANGED, unmet, wasAnswered, type Evidence, type Sight } from './evidence.js';
import { hasContent } from './is-shown.js';
import { SUCCEEDED, type Outcome } from './outcome.js';

const wordsIn = (query: string): string[] => fold(query).split(' ').filter(Boolean);

export const allHold = ({ texts }: Sight, query: string): boolean =>
  texts.length > 0 && texts.every((text) => wordsIn(query).every((word) => text.includes(word)));

/** The share of the rows that have one of the words, with any ending. */
export const shareHolding = ({ texts }: Sight, query: string): number =>
  share(texts, (text) => wordsIn(query).some((word) => text.includes(word.slice(0, Math.max(word.length - 2, 4)))));

/** Whether what is shown is evidently what was asked for. */
export const isRelevant = ({ ask, after }: Evidence): boolean =>
  ask.to === 'search' ? allHold(after, ask.query) : ask.to === 'open' && hasContent(after);

/** A word that only some rows of a clear list hold does not show that the server has seen it. */
export const isAbout = (after: Sight, query: string): boolean =>
  after.isClear
    ? allHold(after, query) || fold([after.heading, ...after.said].join(' ')).includes(fold(query))
    : shareHolding(after, query) > 0;

/** A site may answer a search that has one hit with that hit's own page. */
export const isOnlyHit = ({ ask, after }: Evidence): boolean =>
  ask.to === 'search' &&
  after.where !== 'in place' &&
  Boolean(after.wasRedirected) &&
  !after.params.some(([key, value]) => key !== '' || /search/i.test(value)) &&
  !after.saysEmpty &&
  after.total === undefined &&
  !(after.isClear && after.count > 1 && !wordsIn(ask.query).some((word) => fold(after.heading).includes(word)));

function wasSent(evidence: Evidence, query: string): boolean {
  const { before, after } = evidence;
  const isInAddress = after.params.some(([, value]) => fold(value) === fold(query));
  // A server that sends the tab elsewhere may have dropped the query on the way.
  if (after.wasRedirected && after.where !== 'in place' && !isInAddress)
    return wasAnswered(evidence) && isAbout(after, query);
  return wasAnswered(evidence) || (isInAddress && after.address !== before.address);
}

/** A page may search words that its rows do not show. A list that turns by itself keeps its length. */
function hasReacted({ before, after }: Evidence, query: string): boolean {
  if (after.list !== before.list) return before.count === 0 || shareHolding(after, query) > 0;
  const [had, has] = [before.total ?? before.count, after.total ?? after.count];
  return has < had || (before.query !== undefined && has !== had);
}

export function isFound(evidence: Evidence, query: string): Outcome {
  const { before, after } = evidence;
  const isSent = wasSent(evidence, query);
  const isRepeat = fold(before.query ?? '') === fold(query);
  if (isOnlyHit(evidence) || (isRepeat && isConclusive(after))) return SUCCEEDED;
  if (after.count === 0) {
    // One more mention is only the query in its box.
    const speaksOfIt = after.words !== before.words && (after.path !== before.path || after.echoes > before.echoes + 1);
    const isEmptyAgain = before.query !== undefined || (isSent && (after.saysEmpty || after.where !== 'in place'));
    return resultsChanged(evidence) || speaksOfIt || isEmptyAgain ? SUCCEEDED : unmet(evidence, UNCHANGED);
  }
  if (wordsIn(query).length > 0 && allHold(after, query)) return SUCCEEDED;
  // A search that is ignored may still go back to the first page.
  const isAsLong =
    !before.query &&
    after.list === before.list &&
    after.total !== undefined &&
    after.total === before.total &&
    shareHolding(after, query) < 0.75;
  if (query.trim() && (before.unsearched?.includes(after.results) || isAsLong)) return unmet(evidence, UNCHANGED);
  if (!resultsChanged(evidence)) {
    // Two queries may have the same hits. A whole list that stays as it was has not been searched.
    const isPlausible =
      isSent && before.query !== undefined && (wasAnswered(evidence) || shareHolding(after, query) > 0);
    return isPlausible ? { ...SUCCEEDED, message: 'The results are the same as before.' } : unmet(evidence, UNCHANGED);
  }
  return isSent || !query.trim() || shareHolding(after, query) > 0.5 || hasReacted(evidence, query)
    ? SUCCEEDED
    : unmet(evidence, 'The list changed, but nothing shows that it answers the query.');
}
