import { withRowDrawn } from '../act/actions/scroll.js';
import { answerWithResults } from '../act/answers.js';
import type { Call } from '../act/call.js';
import { awaitPage } from '../act/witness/await-page.js';
import { forgetAsked, settlePending } from '../act/witness/pending.js';
import { isConclusive, type Snapshot } from '../act/witness/snapshot.js';
import { takeSnapshot } from '../act/witness/take-snapshot.js';
import type { Answer } from '../model/answer.js';
import type { Window } from '../read/results.js';
import { requireOpen } from './presence.js';

const SCROLLING_MS = 12_000;

/** The answer of an action that finds the page already as it was asked to be. */
export function answerAsItIs(call: Call, extras?: Partial<Answer>): Promise<Answer> {
  forgetAsked(call);
  return answerWithCurrent(call, {}, extras);
}

export async function answerWithCurrent(
  call: Call,
  window?: Partial<Window>,
  extras?: Partial<Answer>,
): Promise<Answer> {
  const { snapshot, isLoading } = await awaitPage(call, isConclusive);
  requireOpen(snapshot.offer);
  const told = settlePending(call, 'read_results', snapshot, isLoading);
  const deadline = performance.now() + SCROLLING_MS;
  for (
    let [start, offset] = [snapshot, window?.offset ?? (window?.query ? 0 : undefined)];
    ;
    start = await takeSnapshot(call)
  ) {
    const answerFrom = (now: Snapshot): Promise<Answer> =>
      answerWithResults(call, now, { ...window, offset, extras: { ...extras, ...told }, isLoading });
    let scrolled: Answer | undefined;
    await withRowDrawn(
      call,
      start,
      offset ?? start.listing.window?.skipped ?? 0,
      async (there) => (scrolled = await answerFrom(there)),
    );
    const answer = scrolled ?? (await answerFrom(start));
    const { items = [], nextOffset = 0 } = answer.results ?? {};
    // A virtual list is scrolled on until a row matches.
    if (items.length > 0 || nextOffset <= (offset ?? 0) || performance.now() > deadline) return answer;
    offset = nextOffset;
  }
}
