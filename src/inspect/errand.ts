// The calls that an owner made in the inspector, as a run for `wcc replay`.
import type { Answer } from '../model/answer.js';
import type { Contract } from '../model/contract.js';
import type { Recording, Step } from '../model/recording.js';

export interface MadeCall {
  /** Where it began. */
  path: string;
  /** Set where the page was loaded after the call before this one had ended. */
  isAfterLoad?: boolean;
  /** Set once the owner has used the page after it. */
  isFollowedByHand?: boolean;
  name: string;
  input: Record<string, unknown>;
  contract: Contract;
  answer: Answer;
  /** Where it left the tab, once that is known. */
  endedAt?: string;
}

/** The few values that show an errand to have worked. JSON leaves out those that are undefined. */
function expectationOf({ status, results, item, title, submission }: Answer): Record<string, unknown> {
  if (submission) return { status: submission.status };
  const [first] = results?.items ?? [];
  const items = first ? [{ title: first.title, price: first.price }] : [];
  if (results) return { status, results: { total: results.total, items } };
  return item ? { status, item: { name: item.name, price: item.price } } : { status, title };
}

export const hasWorked = ({ answer }: MadeCall): boolean =>
  /^(succeeded|prepared)$/.test((answer.submission ?? answer).status);

/** Whether a call began on a page that the owner had changed by hand, with no trace in its address. */
export const hasUnrepeatableStep = (calls: MadeCall[]): boolean =>
  calls.some(
    (call, index) => !call.isAfterLoad && calls[index - 1]?.isFollowedByHand && calls[index - 1]?.endedAt === call.path,
  );

export function recordingOf(calls: MadeCall[], origin: string): Recording {
  const steps: Step[] = [];
  let replayAt: string | undefined;
  for (const call of calls) {
    const { path, name, input, contract, answer } = call;
    // Between two calls, the owner may have reloaded the page or gone to another.
    if (call.isAfterLoad) replayAt = undefined;
    if (!hasWorked(call)) continue;
    if (replayAt !== path) steps.push({ action: 'open', site: 0, path });
    steps.push({ action: 'run', site: 0, name, input, contract }, { action: 'expect', answer: expectationOf(answer) });
    replayAt = call.endedAt;
  }
  return { formatVersion: 2, sites: [`${origin}/`], steps };
}
