// The one place that turns what was observed into a status. It is pure: the first finding that applies decides.
import { EarlyAnswer, failed, type Answer, type ErrorCode } from '../../model/answer.js';
import { shorten } from '../../model/text.js';

/** How the server answered one of the action's own requests, or its page load. */
export interface Reply {
  status: number | 'open' | 'cut';
  /** Whether it was redirected to signing in. */
  isSignIn?: boolean;
  /** Whether it is surely the request that does the work, so that its success is the action's. */
  isProof?: boolean;
}

/** What was seen after an action that only reads, or by a reader. */
export interface ReadObservations {
  kind: 'read';
  replies: Reply[];
  /**
   * `fresh` is other results or another page. `restated` is the same results drawn again, or word that there are none.
   * `none` is no sign that the page has answered.
   */
  change: 'fresh' | 'restated' | 'none';
  /** Whether what is shown is evidently what was asked for, such as results that all hold the query. */
  isRelevant?: boolean;
  /** Whether the page was already as asked, so that no change is to be expected. */
  isRepeat?: boolean;
  /** Whether the page was still at work when time ran out, or has scripts that are yet to run. */
  isLoading?: boolean;
  asksToSignIn?: boolean;
  /** What the page newly says has gone wrong. */
  complaint?: string;
  /** A property whose value the page did not keep or did not send. */
  lostValue?: string;
  /** The total that the page states, where no result could be read. */
  unreadTotal?: number;
  /** What to say if nothing came of it. */
  silence?: string;
}

/** What was seen after a submission that the visitor allowed. The texts are those that are new. */
export interface WriteObservations {
  kind: 'write';
  replies: Reply[];
  asksToSignIn?: boolean;
  /** Whether the form is still, or again, on the page. */
  isAtForm?: boolean;
  errors?: string[];
  warnings?: string[];
  confirmations?: string[];
  remarks?: string[];
}

/** What was seen of an application's own function. */
export interface FunctionObservations {
  kind: 'function';
  writes: boolean;
  thrown?: string;
}

export type Observations = ReadObservations | WriteObservations | FunctionObservations;

export type Outcome = Pick<Answer, 'status' | 'isError' | 'error' | 'message'>;

type Finding<Seen> = (seen: Seen) => Outcome | false | '' | undefined;

const SUCCEEDED: Outcome = { status: 'succeeded' };
const PENDING: Outcome = { status: 'pending' };

const fault = (code: ErrorCode, message: string, field?: string): Outcome =>
  failed(code, message, field ? { field } : {}).answer;
const quoting = (texts: string[] = []): string =>
  texts.length > 0 ? `The site says: ${shorten(texts.join(' '), 300)}` : '';
const unknown = (why: string, said?: string[]): Outcome =>
  fault('outcome_unknown', `${why} Do not submit it again; check the page or ask the visitor. ${quoting(said)}`.trim());
const signIn = (): Outcome => fault('auth_required', 'The site asks the visitor to sign in first.');

const isOpen = ({ status }: Reply): boolean => status === 'open';
const isGood = ({ status, isSignIn }: Reply): boolean => typeof status === 'number' && status < 400 && !isSignIn;
const isBad = (reply: Reply): boolean => !isOpen(reply) && !isGood(reply);
const isDenial = ({ status, isSignIn }: Reply): boolean => status === 401 || Boolean(isSignIn);
const isRejection = ({ status }: Reply): boolean => Number(status) >= 400 && Number(status) < 500 && status !== 408;

function faultOf(reply: Reply): Outcome {
  if (isDenial(reply)) return signIn();
  const { status } = reply;
  return fault(
    'http_error',
    status === 'cut' ? 'The connection to the server was lost.' : `The server answered ${status}.`,
  );
}

const READING: Finding<ReadObservations>[] = [
  ({ asksToSignIn }) => asksToSignIn && signIn(),
  // New results outweigh one failed request only if something else speaks for them.
  ({ replies, change, isRelevant }) => {
    const bad = replies.findLast(isBad);
    return bad && !(change === 'fresh' && (isRelevant || replies.some(isGood))) && faultOf(bad);
  },
  ({ complaint, change, isRelevant }) =>
    complaint && !(change === 'fresh' && isRelevant) && fault('http_error', quoting([complaint])),
  ({ replies, isLoading, change }) => (isLoading || replies.some(isOpen)) && change !== 'fresh' && PENDING,
  ({ lostValue }) =>
    lostValue && fault('effect_not_observed', `The page did not apply the value of ${lostValue}.`, lostValue),
  ({ unreadTotal }) =>
    Boolean(unreadTotal) &&
    fault(
      'effect_not_observed',
      `The page states ${unreadTotal} results, but they could not be read. Read its text instead.`,
    ),
  ({ change, isRelevant, isRepeat }) => (change !== 'none' || isRelevant || isRepeat) && SUCCEEDED,
  ({ replies }) => replies.some((reply) => reply.isProof && isGood(reply)) && SUCCEEDED,
  ({ silence = 'Nothing came of it.' }) => fault('effect_not_observed', silence),
];

const WRITING: Finding<WriteObservations>[] = [
  ({ replies }) => replies.some(isOpen) && PENDING,
  ({ replies, asksToSignIn }) => (asksToSignIn || (replies.some(isDenial) && !replies.some(isGood))) && signIn(),
  ({ replies, errors = [] }) => {
    const [first] = replies;
    if (!first || !replies.every(isRejection)) return false;
    const isAboutInput = [400, 409, 422].includes(Number(first.status));
    return errors.length > 0 ? fault(isAboutInput ? 'invalid_input' : 'http_error', quoting(errors)) : faultOf(first);
  },
  // A server may fail, or a connection break, after the data was saved.
  ({ replies, errors }) => {
    const bad = replies.find(isBad);
    return bad && unknown(`${faultOf(bad).error?.message} It may have taken effect.`, errors);
  },
  ({ errors = [], confirmations = [], isAtForm }) =>
    errors.length > 0 && confirmations.length === 0 && isAtForm && fault('invalid_input', quoting(errors)),
  ({ errors = [], warnings = [], confirmations = [], isAtForm }) => {
    const doubts = confirmations.length > 0 ? (isAtForm ? errors : []) : [...errors, ...(isAtForm ? warnings : [])];
    return doubts.length > 0 && unknown('It was submitted, but the page does not show that it was accepted.', doubts);
  },
  ({ replies, confirmations = [] }) =>
    replies.length > 0 && confirmations.length > 0 && { ...SUCCEEDED, message: quoting(confirmations) },
  ({ replies, warnings = [], remarks = [] }) =>
    replies.some((reply) => reply.isProof) && {
      ...SUCCEEDED,
      message: `The server accepted it, and the page shows no error. ${quoting([...warnings, ...remarks])}`.trim(),
    },
  ({ confirmations = [], remarks = [] }) =>
    unknown('It was submitted, but nothing shows whether it took effect.', [...confirmations, ...remarks]),
];

const CALLING: Finding<FunctionObservations>[] = [
  ({ thrown }) => thrown === undefined && SUCCEEDED,
  ({ thrown, writes }) =>
    writes &&
    fault(
      'outcome_unknown',
      `The function failed: ${thrown} It may have taken effect; do not call it again without checking.`,
    ),
  ({ thrown }) => fault('effect_not_observed', `The function failed: ${thrown}`),
];

const decide = <Seen>(findings: Finding<Seen>[], seen: Seen): Outcome =>
  findings.map((finding) => finding(seen)).find(Boolean) as Outcome;

export function witness(seen: Observations): Outcome {
  if (seen.kind === 'read') return decide(READING, seen);
  return seen.kind === 'write' ? decide(WRITING, seen) : decide(CALLING, seen);
}

/** Ends the call if the witness finds a fault. Otherwise says whether the effect was seen, or is still owed. */
export function isWitnessed(seen: Observations): boolean {
  const verdict = witness(seen);
  if (verdict.isError) throw new EarlyAnswer(verdict);
  return verdict.status === 'succeeded';
}
