// The calls that an owner made in the inspector, as a run for `wcc replay`.
import type { Answer } from '../model/answer.js';
import type { Contract } from '../model/contract.js';
import type { Recording, Step } from '../model/recording.js';

export interface MadeCall {
  /** Where it began. */
  path: string;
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

export function recordingOf(calls: MadeCall[], origin: string): Recording {
  const worked = calls.filter(hasWorked);
  const steps = worked.flatMap(({ path, name, input, contract, answer }, index): Step[] => [
    // Between two calls, the owner may have gone to another page by hand.
    ...(worked[index - 1]?.endedAt === path ? [] : [{ action: 'open' as const, site: 0, path }]),
    { action: 'run', site: 0, name, input, contract },
    { action: 'expect', answer: expectationOf(answer) },
  ]);
  return { formatVersion: 2, sites: [`${origin}/`], steps };
}
