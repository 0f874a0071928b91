// The root of the action chunk, which loads at the first call.
import type { Call } from '../act/call.js';
import { failed, refused, type Answer } from '../model/answer.js';
import type { CustomTool } from '../model/custom-tool.js';
import type { Run } from '../model/run.js';
import { messageOf, shorten } from '../model/text.js';
import type { Descriptor } from '../tools/descriptor.js';
import { runTool } from '../tools/run-tool.js';
import { learnHints } from './kit.js';
import { learnEverything } from './learn-everything.js';
import { beginRun } from './record.js';

export { settleSubmission } from '../act/witness/submission.js';
export { trackEdits } from '../dom/edits.js';

/** Runs one call and records it. It never throws. */
export async function runCall(
  lent: Omit<Call, 'run' | 'step' | 'learnHints'>,
  descriptor: Descriptor | undefined,
  input: unknown,
  customTool: () => CustomTool | undefined,
): Promise<{ answer: Answer; run?: Run }> {
  if (!descriptor || lent.lifetime.aborted)
    return {
      answer: refused('not_on_this_page', 'This page does not offer this tool. describe_page lists those that it does.')
        .answer,
    };
  learnEverything();
  const record = beginRun(lent.memory, descriptor, lent.registeredName(lent.tool) ?? lent.tool, input);
  const answer = await runTool(
    { ...lent, run: record.id, step: record.step, learnHints },
    descriptor,
    input,
    customTool,
  ).catch(
    (error: unknown) => failed('outcome_unknown', `The call broke off: ${shorten(messageOf(error), 200)}`).answer,
  );
  return { answer, run: record.end(answer) };
}
