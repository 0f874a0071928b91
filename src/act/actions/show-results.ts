// The end of a search, filter or page turn: waits for its results, and answers with them.
import { runsScripts } from '../../dom/scripts.js';
import type { Answer } from '../../model/answer.js';
import type { Offer } from '../../offer/offer.js';
import { answerWithText } from '../answer-with-text.js';
import { answerWithResults } from '../answers.js';
import type { Answerer, Attempt } from '../attempt.js';
import { combineLoads } from '../gate/loads.js';
import { resultsChanged } from '../judge/evidence.js';
import { isOnlyHit } from '../judge/is-found.js';
import type { Settled } from '../witness/settle.js';
import { isConclusive, resultsDiffer, type Snapshot } from '../witness/snapshot.js';

const PATIENCE_MS = 2000;
/** For a page that is already as it should be, so that no change is to be expected. */
const SHORT_PATIENCE_MS = 700;
/** A request by a `fetch` that the page kept shows only when it ends, so a page that gives no sign gets this much longer. */
const UNSEEN_PATIENCE_MS = 3500;

export const hasNewResults = (attempt: Attempt, now: Snapshot): boolean =>
  resultsDiffer(attempt.stage.before, now) && isConclusive(now) && attempt.holds(now);

export function isRepeat({ ask, before }: Attempt): boolean {
  return ask.to === 'search'
    ? ask.query === before.query
    : ask.to === 'filter' && ask.wanted.every(({ wasInForce }) => wasInForce);
}

/** The rows for the first of two values meet the postcondition too. Several requests, or a socket's messages, bring the rows in parts. */
function mayBeInterim({ ask, stage }: Attempt): boolean {
  const { exchanges } = stage.gate.traffic;
  const moves = ask.to === 'filter' ? ask.wanted.filter(({ wasInForce }) => !wasInForce).length : 1;
  return (
    moves > 1 ||
    exchanges.filter(({ isPing }) => !isPing).length > 1 ||
    exchanges.some(({ request }) => request.method === 'socket')
  );
}

export function awaitResults(attempt: Attempt, patience = PATIENCE_MS): Promise<Settled> {
  return attempt.stage.settle({
    isMet: (now) => hasNewResults(attempt, now),
    isProof: true,
    mayBeInterim: () => mayBeInterim(attempt),
    patience: isRepeat(attempt) ? Math.min(patience, SHORT_PATIENCE_MS) : patience,
  });
}

function givesNoSign(attempt: Attempt, { snapshot, isLoading }: Settled): boolean {
  const evidence = attempt.evidence(snapshot);
  const isSilent = !resultsChanged(evidence) && evidence.after.words === evidence.before.words;
  return (
    !isLoading && evidence.replies.length === 0 && !attempt.holds(snapshot) && (isSilent || evidence.after.echoes > 0)
  );
}

interface Options {
  /** The first item to report, after "load more". */
  offset?(now: Snapshot): number;
  /** Another address to go on to, where one action takes several loads. */
  onward?(offer: Offer): URL | undefined;
}

export async function showResults(
  attempt: Attempt,
  settled: Settled,
  { offset, onward }: Options = {},
): Promise<Answer> {
  const { stage, ask } = attempt;
  const { call, gate } = stage;
  // Where no list is found, the agent gets the page's own words and can judge for itself.
  const answer: Answerer = (now, extras, evidence) => {
    const { where, isLoading } = evidence.after;
    if (isOnlyHit(evidence)) return answerWithText(call, now.offer.page);
    return isConclusive(now)
      ? answerWithResults(call, now, { offset: where === 'in place' ? offset?.(now) : 0, extras, isLoading })
      : answerWithText(call, now.offer.page, { maxChars: 700 }, { ...extras, results: { onPage: 0, items: [] } });
  };
  const mayBeUnseen = !stage.isInterrupted && runsScripts(document) && givesNoSign(attempt, settled);
  const last = mayBeUnseen ? await awaitResults(attempt, UNSEEN_PATIENCE_MS) : settled;
  const load = ask.to === 'filter' ? combineLoads(gate.held, stage.before.offer.page.tree.url) : gate.held.at(-1);
  return load ? attempt.cross(load, answer, onward) : attempt.conclude(last, answer);
}
