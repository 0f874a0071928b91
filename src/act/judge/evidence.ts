import { wantsResults, type Ask, type Trace } from '../../model/ask.js';
import { fault, isGood, type Outcome, type Reply } from './outcome.js';

/** How a page came to be seen. */
export interface Circumstances {
  /** `ahead` is an inert copy, whose scripts have not run. `arrived` is the same page once the tab is there. */
  where: 'in place' | 'ahead' | 'arrived';
  /** Whether the page was still at work when time ran out. */
  isLoading?: boolean;
  /** Whether it is at another path than the action was meant for. */
  wasRedirected?: boolean;
}

export interface Sight extends Trace, Circumstances {
  /** The first rows' words, folded. */
  texts: string[];
  /** What it says outside its rows: the start of the content, and its notices. */
  said: string[];
  /** Those of them that are drawn as notices. */
  notices: string[];
  /** Its title and first heading, and what its search boxes hold. */
  heading: string;
  params: [string, string][];
  /** Whether each control that was asked for holds its value. One that the page does not show is missing. */
  held: Record<string, boolean>;
  /** For a `find_` tool: a digest of the address without its parameters, and the choices of each filter that the page has. */
  place?: string;
  offered?: Record<string, string[]>;
  /** Whether the control that was pressed says that it is open or current. */
  isOn?: boolean;
  /** The names of the filters that it shows as not in force. */
  idle: string[];
  /** Whether the numbers in the column that it marks as sorted run both ways. */
  isOutOfOrder: boolean;
  hasNext?: boolean;
  hasPrevious?: boolean;
  saysEmpty: boolean;
  /** Whether its list is clearly one of results. */
  isClear: boolean;
  isBusy: boolean;
  hasScripts: boolean;
  hasFrame: boolean;
  asksToSignIn: boolean;
}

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
