import { failed, type Answer, type Submission } from '../model/answer.js';
import { shorten } from '../model/text.js';
import { noticesOf, type Notices } from '../read/notices.js';
import type { Page } from '../scan/page.js';
import type { Call } from './call.js';
import { asksToSignIn, failureFor, signInNeeded } from './sign-in.js';

/** A departure older than this belongs to a page that the visitor has long moved on from. */
const ARRIVAL_MS = 60_000;

const said = (texts: string[]): string => shorten(texts.join(' '), 300);

/** What the signs after a submission amount to. `wasAccepted` is evidence from the server's response. */
export function outcomeOf(
  { errors, confirmations, remarks }: Notices,
  status: number | undefined,
  wasAccepted: boolean,
): Answer {
  if (errors.length > 0)
    return failed(
      status && status > 400 && status !== 409 && status !== 422 ? 'http_error' : 'invalid_input',
      `The site says: ${said(errors)}`,
    ).answer;
  if (status && status >= 400) return failureFor(status).answer;
  if (confirmations.length > 0) return { status: 'succeeded', message: `The site says: ${said(confirmations)}` };
  const remark = remarks.length > 0 ? ` The site says: ${said(remarks)}` : '';
  if (wasAccepted)
    return { status: 'succeeded', message: `The server accepted it, and the page shows no error.${remark}` };
  return failed(
    'outcome_unknown',
    `It was submitted, but nothing shows whether it took effect. Do not submit it again; check the page or ask the visitor.${remark}`,
  ).answer;
}

/** The first read after a `pending` load says how that went. Throws if it went wrong and there is nothing to read. */
export function arrival(call: Call, page: Page): { submission?: Submission } {
  const { departure } = call.memory.get();
  if (!departure || departure.from === performance.timeOrigin) return {};
  call.memory.update({ departure: undefined });
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (performance.timeOrigin - departure.at > ARRIVAL_MS) return {};
  const [status, wasRedirected] = [timing?.responseStatus, Boolean(timing?.redirectCount)];
  const needsSignIn = wasRedirected && asksToSignIn(page, true);
  if (departure.submittedBy) {
    const { isError: _, ...outcome } = needsSignIn
      ? signInNeeded().answer
      : outcomeOf(noticesOf(page), status, wasRedirected);
    return { submission: { tool: departure.submittedBy, ...outcome } };
  }
  if (status && status >= 400) throw failureFor(status);
  if (needsSignIn) throw signInNeeded();
  return {};
}
