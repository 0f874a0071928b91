// An action that was answered with `pending` is still owed. The readers say nothing of the page until it is settled.
import { withoutFragment } from '../../dom/address.js';
import { runsScripts } from '../../dom/scripts.js';
import { EarlyAnswer, type Answer } from '../../model/answer.js';
import type { Departure } from '../../model/memory.js';
import { digest } from '../../model/text.js';
import { readTitle } from '../../read/titles.js';
import type { Call, Reader } from '../call.js';
import { complaintOf } from './complaint.js';
import { repliesOnArrival } from './replies.js';
import { asksToSignIn } from './sign-in.js';
import { isConclusive, unreadTotalOf, type Snapshot } from './snapshot.js';
import { arrivalOf, settleSubmission } from './submission.js';
import { isWitnessed, type ReadObservations } from './witness.js';

/** A page that began to load this long after we left is one that the visitor has moved on to. */
const ARRIVAL_MS = 60_000;
/** A page with more text than this is about something, whatever its words. */
const NOTICE_CHARS = 300;

export function pending(call: Call, reader: Reader, why = 'A new page is loading.'): Answer {
  return { status: 'pending', message: `${why} Call ${call.registeredName(reader) ?? reader} next.` };
}

/** A reader's answer while the page still shows what it showed before the action. */
export function stillOwed(call: Call, reader: Reader, why = 'The page is still loading.'): Answer {
  const results = { onPage: 0, loading: true as const, items: [] };
  return { ...pending(call, reader, why), ...(reader === 'read_results' && { results }) };
}

/** The load of ours that has brought the tab to this page, if one has and is not settled yet. */
function departureHere({ memory }: Pick<Call, 'memory'>): Departure | undefined {
  const { departure } = memory.get();
  const isHere =
    departure && departure.from !== performance.timeOrigin && performance.timeOrigin - departure.at < ARRIVAL_MS;
  return isHere ? departure : undefined;
}

/** A server that has served a page to our reading ahead, and then refused it to the tab, serves it only once. */
export function learnFromArrival(call: Call): void {
  if (departureHere(call)?.wasRead && arrivalOf().status >= 400) call.memory.update({ noReadAhead: true });
}

/** A new action takes the place of the one that was owed. A write's record is settled first. */
export function forgetOwed(call: Call, snapshot: Snapshot): void {
  settleSubmission(call.memory, snapshot.offer.page);
  call.tab.owed = undefined;
  if (call.memory.get().departure) call.memory.update({ departure: undefined });
}

function observeArrival(call: Call, reader: Reader, now: Snapshot, departure: Departure | undefined): ReadObservations {
  const { page } = now.offer;
  const { status, wasRedirected, address } = arrivalOf();
  // An application that is served from its host's error page has shown by now that it works.
  const isAsArrived = address === withoutFragment(page.tree.url) && !call.tab.hasAnswered;
  if (isAsArrived && status >= 400) return { kind: 'read', replies: [{ status }], change: 'none' };
  if (!departure) return { kind: 'read', replies: [], change: 'fresh' };
  const seen = { kind: 'read', asksToSignIn: wasRedirected && asksToSignIn(page, true) } as const;
  // Where only a list is owed, the page's text may be read meanwhile.
  if (departure.owes !== 'read_results' || reader !== 'read_results' || now.listing.items.length > 1) {
    const complaint = departure.owes && now.text.length < NOTICE_CHARS ? complaintOf(now) : undefined;
    return { ...seen, replies: [], change: 'fresh', complaint };
  }
  return {
    ...seen,
    replies: repliesOnArrival(page.tree.url),
    change: isConclusive(now) || wasRedirected || !runsScripts(document) ? 'restated' : 'none',
    complaint: complaintOf(now, undefined, [...page.tree.url.searchParams.values()].join(' ')),
    silence: 'The page shows neither results nor that there are none. It may still be loading; read it again.',
  };
}

/** A server may give another page the second time that it is asked. */
function isAsTold({ listing: { items, page } }: Snapshot, told: string): boolean {
  return !items[0] || digest(readTitle(page, items[0]).title.slice(0, 20)) === told;
}

/**
 * What a reader adds to its answer about the last action. Ends the call if that action has failed or is still owed,
 * or if the page arrived as an error.
 */
export function settleOwed(
  call: Call,
  reader: Reader,
  now: Snapshot,
  isLoading = false,
): Pick<Answer, 'submission' | 'message'> {
  const { tab, memory } = call;
  const { owed } = tab;
  tab.owed = undefined;
  const told = owed?.settle(now, isLoading);
  if (owed && !told) {
    tab.owed = owed;
    throw new EarlyAnswer(stillOwed(call, reader));
  }
  const departure = departureHere(call);
  const submission = told?.submission ?? settleSubmission(memory, now.offer.page);
  const seen = observeArrival(call, reader, now, departure);
  const unreadTotal = reader === 'read_results' && !isLoading ? unreadTotalOf(now) : undefined;
  if (!submission && !isWitnessed({ ...seen, isLoading, unreadTotal })) throw new EarlyAnswer(stillOwed(call, reader));
  const isSettled = submission || (departure && (departure.owes ?? reader) === reader);
  if (isSettled && memory.get().departure?.from !== performance.timeOrigin) memory.update({ departure: undefined });
  if (submission) return { submission };
  if (!departure?.told || isLoading || isAsTold(now, departure.told)) return {};
  memory.update({ noReadAhead: true, departure: undefined });
  return { message: 'The page that arrived differs from the last answer. This is what the tab shows.' };
}
