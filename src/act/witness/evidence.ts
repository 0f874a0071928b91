import { wantsResults, type Ask, type Trace } from '../../model/ask.js';
import { fault, isGood, type Outcome, type Reply } from './outcome.js';
import type { Sight } from './sight.js';

/** All that a call is judged by. */
export interface Evidence {
  ask: Ask;
  before: Trace;
  after: Sight;
  replies: Reply[];
}

/** Whether the page states an outcome: some results, or that there are none. */
export const isConclusive = ({ count, saysEmpty }: Pick<Sight, 'count' | 'saysEmpty'>): boolean =>
  count > 0 || saysEmpty;

export const hasNewRows = ({ before, after }: Evidence): boolean => after.count > 0 && after.rows !== before.rows;

/** The same rows, drawn again, are no change. */
export const resultsChanged = ({ before, after }: Evidence): boolean => after.results !== before.results;

export const wasAnswered = ({ replies }: Evidence): boolean =>
  replies.some((reply) => reply.isProof && (isGood(reply) || reply.status === 404));

/** A failure that says what the page shows instead. */
export function unmet({ ask, after }: Evidence, why: string, field?: string): Outcome {
  const count = after.total ?? after.count;
  const shown = `It shows ${count === 1 ? '1 result' : `${count} results`}${after.page ? `, on page ${after.page}` : ''}.`;
  const parts = [
    why,
    wantsResults(ask) && isConclusive(after) && after.where !== 'ahead' && shown,
    wantsResults(ask) && after.hasFrame && 'It may show others in its frame.',
  ];
  return fault('effect_not_observed', parts.filter(Boolean).join(' '), field);
}

export const UNCHANGED = 'The page took the input, but its results did not change.';
