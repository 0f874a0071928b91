// What the judges of reads and of writes have in common.
import { EarlyAnswer, failed, type Answer, type ErrorCode } from '../../model/answer.js';
import { shorten } from '../../model/text.js';

/** How the server answered one of the action's own requests, or its page load. */
export interface Reply {
  status: number | 'open' | 'cut';
  /** Whether it was redirected to signing in. */
  isSignIn?: boolean;
  /** Whether it is surely the request that does the work, so that its success is the action's. */
  isProof?: boolean;
  isLoad?: boolean;
  /** Whether the request held a value that the call has set. */
  carriesValue?: boolean;
  /** Where the request went, and the names and values that it held. */
  path?: string;
  fields?: [string, string][];
}

export type Outcome = Pick<Answer, 'status' | 'isError' | 'error' | 'message' | 'notice'>;

export type Finding<Seen> = (seen: Seen) => Outcome | false | '' | undefined;

export const SUCCEEDED: Outcome = { status: 'succeeded' };
export const PENDING: Outcome = { status: 'pending' };

export const fault = (code: ErrorCode, message: string, field?: string): Outcome =>
  failed(code, message, field ? { field } : {}).answer;
export const quoting = (texts: string[] = []): string =>
  texts.length > 0 ? `The site says: ${shorten(texts.join(' '), 300)}` : '';
export const signIn = (): Outcome => fault('auth_required', 'The site asks the visitor to sign in first.');

export const isOpen = ({ status }: Reply): boolean => status === 'open';
export const isGood = ({ status, isSignIn }: Reply): boolean => typeof status === 'number' && status < 400 && !isSignIn;
export const isBad = (reply: Reply): boolean => !isOpen(reply) && !isGood(reply);
export const isDenial = ({ status, isSignIn }: Reply): boolean => status === 401 || Boolean(isSignIn);

export function faultOf(reply: Reply): Outcome {
  if (isDenial(reply)) return signIn();
  const { status } = reply;
  return fault(
    'http_error',
    status === 'cut' ? 'The connection to the server was lost.' : `The server answered ${status}.`,
  );
}

/** The first finding that applies decides. */
export function decide<Seen>(findings: Finding<Seen>[], seen: Seen): Outcome | undefined {
  for (const finding of findings) {
    const outcome = finding(seen);
    if (outcome) return outcome;
  }
  return undefined;
}

/** Ends the call if the outcome is a fault. */
export function unlessFailed(outcome: Outcome): Outcome {
  if (outcome.isError) throw new EarlyAnswer(outcome);
  return outcome;
}
