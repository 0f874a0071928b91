// An action that was answered with `pending` is judged by the next reader, which says nothing of the page until it has been.
import { withoutFragment } from '../../dom/address.js';
import { EarlyAnswer, failed, type Answer } from '../../model/answer.js';
import { wantsResults, type Ask } from '../../model/ask.js';
import type { Departure } from '../../model/memory.js';
import { digest } from '../../model/text.js';
import { readTitle } from '../../read/titles.js';
import type { Call, Reader } from '../call.js';
import { unlessFailed, type Outcome, type Reply } from '../judge/outcome.js';
import { judge } from '../judge/postcondition.js';
import { repliesOnArrival } from './replies.js';
import { sightOf } from './sight.js';
import type { Snapshot } from './snapshot.js';
import { arrivalOf, settleSubmission } from './submission.js';
import { valuesAfter } from './values.js';

/** What a reader adds to its answer about the last action. */
type Addition = Pick<Answer, 'submission' | 'message' | 'notice' | 'values'>;

/** A page that began to load this long after we left is one that the visitor has moved on to. */
const ARRIVAL_MS = 60_000;

export const readerFor = (ask: Ask): Reader => (wantsResults(ask) ? 'read_results' : 'read_page');

export function pending(call: Call, reader: Reader, why = 'A new page is loading.'): Answer {
  return { status: 'pending', message: `${why} Call ${call.registeredName(reader) ?? reader} next.` };
}

/** A reader's answer while the page still shows what it showed before the action. */
function stillLoading(call: Call, reader: Reader): EarlyAnswer {
  const results = { onPage: 0, loading: true as const, items: [] };
  const answer = pending(call, reader, 'The page is still loading.');
  return new EarlyAnswer({ ...answer, ...(reader === 'read_results' && { results }) });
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
  const { statusAhead } = departureHere(call) ?? {};
  if (statusAhead && arrivalOf().status > Math.max(statusAhead, 399)) call.memory.update({ noReadAhead: true });
}

/** A new action takes the place of the one that was pending. A write's record is settled first. */
export function forgetPending(call: Call, snapshot: Snapshot): void {
  settleSubmission(call.memory, snapshot.offer.page);
  call.tab.pending = undefined;
  if (call.memory.get().departure) call.memory.update({ departure: undefined });
}

/** What an earlier action asked of this page is not held against a later one. */
export function forgetAsked(call: Call): void {
  const departure = departureHere(call);
  if (departure) call.memory.update({ departure: { ...departure, asked: undefined } });
}

const additionOf = ({ message, notice }: Outcome): Addition => ({
  ...(message && { message }),
  ...(notice && { notice }),
});

function settleInPlace(call: Call, reader: Reader, now: Snapshot, isLoading: boolean): Addition {
  const action = call.tab.pending;
  if (!action) return {};
  const outcome: Outcome | undefined =
    'ask' in action
      ? judge(
          action.ask,
          action.before,
          sightOf(call, now, action.ask, { where: 'in place', isLoading }),
          action.replies(),
        )
      : undefined;
  const isOpen =
    'loadsUntil' in action ? performance.now() < action.loadsUntil : 'submission' in action && action.isAwaiting();
  if (isOpen || outcome?.status === 'pending') throw stillLoading(call, reader);
  call.tab.pending = undefined;
  if ('loadsUntil' in action)
    throw failed('effect_not_observed', 'The next page did not load, so the tab is still on the earlier one.');
  if ('submission' in action) return { submission: action.submission(now.offer.page) };
  return {
    ...additionOf(unlessFailed(outcome as Outcome)),
    ...valuesAfter(call, now.offer, action.ask, action.before),
  };
}

/** The page is judged by what the last page asked for, or else only as one that is being read. */
function settleArrival(call: Call, reader: Reader, now: Snapshot, isLoading: boolean, departure?: Departure): Addition {
  const { page } = now.offer;
  const { status, wasRedirected, address } = arrivalOf();
  const reading: Ask = { to: 'read', what: reader === 'read_results' ? 'results' : 'text' };
  // Where a list is awaited, the page's text may be read meanwhile.
  const asked =
    departure?.asked && (reader === 'read_results' || readerFor(departure.asked.ask) === reader)
      ? departure.asked
      : undefined;
  const ask = asked?.ask ?? reading;
  const after = sightOf(call, now, ask, { where: 'arrived', isLoading, wasRedirected: departure && wasRedirected });
  // An application that has answered an action has shown that it works, whatever its page was served with.
  const isAsArrived = address === withoutFragment(page.tree.url) && !call.tab.hasAnswered;
  const replies: Reply[] = [
    { status: isAsArrived ? status : 200, isLoad: true, isProof: asked?.wasSent },
    ...(wantsResults(ask) && asked && after.count < 2 ? repliesOnArrival(page.tree.url) : []),
  ];
  const outcome = judge(ask, asked?.before ?? after, after, replies);
  if (outcome.status === 'pending') throw stillLoading(call, reader);
  // A page that has shown its outcome is judged once. After that, it can be read as it is.
  if (asked && (!outcome.isError || after.count > 1 || after.saysEmpty)) call.memory.update({ departure: undefined });
  return { ...additionOf(unlessFailed(outcome)), ...(asked && valuesAfter(call, now.offer, ask, asked.before)) };
}

/** A server may give another page the second time that it is asked. */
function isAsTold({ listing: { items, page } }: Snapshot, told: string): boolean {
  return !items[0] || digest(readTitle(page, items[0]).title.slice(0, 20)) === told;
}

/** Ends the call if the last action has failed or is still under way, or if the page arrived as an error. */
export function settlePending(call: Call, reader: Reader, now: Snapshot, isLoading = false): Addition {
  const { memory } = call;
  const inPlace = settleInPlace(call, reader, now, isLoading);
  const departure = departureHere(call);
  const submission = inPlace.submission ?? settleSubmission(memory, now.offer.page);
  const addition = submission
    ? { submission }
    : { ...settleArrival(call, reader, now, isLoading, departure), ...inPlace };
  const isSettled = submission || (departure && !departure.asked);
  if (isSettled && memory.get().departure?.from !== performance.timeOrigin) memory.update({ departure: undefined });
  if (submission || !departure?.told || isLoading || isAsTold(now, departure.told)) return addition;
  memory.update({ noReadAhead: true });
  return { message: 'The page that arrived differs from the last answer. This is what the tab shows.' };
}
