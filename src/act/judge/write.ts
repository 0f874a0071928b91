// Turns what was seen of a write, or of an application's own function, into a status. Reads are judged in `postcondition.ts`.
import {
  decide,
  fault,
  faultOf,
  isBad,
  isDenial,
  isGood,
  isOpen,
  PENDING,
  quoting,
  signIn,
  SUCCEEDED,
  type Finding,
  type Outcome,
  type Reply,
} from './outcome.js';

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

const unknown = (why: string, said?: string[]): Outcome =>
  fault('outcome_unknown', `${why} Do not submit it again; check the page or ask the visitor. ${quoting(said)}`.trim());

const isRejection = ({ status }: Reply): boolean => Number(status) >= 400 && Number(status) < 500 && status !== 408;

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

export function witness(seen: WriteObservations | FunctionObservations): Outcome {
  return (seen.kind === 'write' ? decide(WRITING, seen) : decide(CALLING, seen)) as Outcome;
}
