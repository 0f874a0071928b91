// What became of a write: by the page's notices and the server's replies, in place or on the page that followed.
import type { Page } from '../../detect/page.js';
import { attribute, queryAll } from '../../dom/node.js';
import { mentions } from '../../lexicon/match.js';
import { READING } from '../../lexicon/words/reading.js';
import type { Submission } from '../../model/answer.js';
import type { Memory, Submitted } from '../../model/memory.js';
import { digest } from '../../model/text.js';
import { headlineOf, noticesOf, type Notices } from '../../read/notices.js';
import { actionAddress, navigationApi } from '../gate/loads.js';
import type { Outcome } from '../judge/outcome.js';
import { witness, type WriteObservations } from '../judge/write.js';
import { asksToSignIn } from './sign-in.js';

/** A page's clock starts as its load does, so a later one is not the answer to our submission. */
const ARRIVAL_MS = 5000;
const MOST_REJECTIONS = 20;

export function arrivalOf(): { status: number; wasRedirected: boolean; address: string; isNew: boolean } {
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    status: timing?.responseStatus || 200,
    wasRedirected: Boolean(timing?.redirectCount),
    address: timing?.name.replace(/#.*/, '') ?? '',
    isNew: timing?.type !== 'back_forward',
  };
}

/** Tells a form again on another page, by where it goes and what it sends. */
export function identityOfForm(form: Element): string {
  const names = queryAll(form, 'input:not([type=hidden i]),textarea,select').map((field) => attribute(field, 'name'));
  return digest(`${actionAddress(form).pathname} ${names.join()}`);
}

/** The digests of the notices that stand on a page whatever is submitted. One that has rejected a write is not among them. */
export function standingNotices(memory: Memory, page: Page): string[] {
  const { rejections = [] } = memory.get();
  const all = [...Object.values(noticesOf(page)).flat(), headlineOf(page)].map(digest);
  return all.filter((notice) => !rejections.includes(notice));
}

export function newNotices(page: Page, standing: string[]): Notices {
  const isNew = (text: string): boolean => !standing.includes(digest(text));
  const { errors, warnings, confirmations, remarks } = noticesOf(page);
  const thanks = [headlineOf(page)].filter(
    (text) => mentions(text, READING.success) && !mentions(text, READING.failure),
  );
  return {
    errors: errors.filter(isNew),
    warnings: warnings.filter(isNew),
    confirmations: (confirmations.length + errors.length > 0 ? confirmations : thanks).filter(isNew),
    remarks: remarks.filter(isNew),
  };
}

/** Has the witness judge a write, and settles its run in the record once the outcome is known. */
export function judgeWrite(memory: Memory, run: string, seen: WriteObservations): Outcome {
  const verdict = witness(seen);
  const { status, error } = verdict;
  const { runs, rejections = [] } = memory.get();
  const objections = error ? [...(seen.errors ?? []), ...(seen.warnings ?? [])].map(digest) : [];
  const effect = status === 'succeeded' ? 'The site accepted the submission' : undefined;
  memory.update({
    runs: runs.map((each) => (each.id === run ? { ...each, status, errorCode: error?.code, effect } : each)),
    rejections: [...objections, ...rejections].slice(0, MOST_REJECTIONS),
  });
  return verdict;
}

export function submissionOf(tool: string, { isError: _, ...outcome }: Outcome): Submission {
  return { tool, ...outcome };
}

function observeArrival(page: Page, { standing, form, replies }: Submitted): WriteObservations {
  const { status, wasRedirected } = arrivalOf();
  const notices = newNotices(page, standing);
  return {
    kind: 'write',
    // A server that has taken a form sends the browser on. One that serves a page at once may be showing it again.
    replies: replies ?? [{ status: wasRedirected ? 303 : status, isProof: wasRedirected && status < 400 }],
    // A page that thanks the visitor may have a box for signing in too.
    asksToSignIn: (wasRedirected || replies !== undefined) && asksToSignIn(page, notices.confirmations.length === 0),
    isAtForm: page.inventory.forms.some((each) => identityOfForm(each) === form),
    ...notices,
  };
}

/** The outcome of the write that has loaded this page, if one has. The first look at the page decides it. */
export function settleSubmission(memory: Memory, page: Page): Submission | undefined {
  const { departure } = memory.get();
  const submitted = departure?.submitted;
  if (!submitted || departure.from === performance.timeOrigin) return undefined;
  if (submitted.outcome && submitted.outcome.error?.code !== 'outcome_unknown') return submitted.outcome;
  const activation = navigationApi()?.activation;
  const isItsAnswer =
    arrivalOf().isNew &&
    performance.timeOrigin - departure.at < ARRIVAL_MS &&
    (!activation || !departure.entry || activation.from?.key === departure.entry);
  const seen: WriteObservations = isItsAnswer
    ? observeArrival(page, submitted)
    : { kind: 'write', replies: submitted.replies ?? [] };
  const outcome = submissionOf(submitted.tool, judgeWrite(memory, submitted.run, seen));
  memory.update({ departure: { ...departure, submitted: { ...submitted, outcome } } });
  return outcome;
}
