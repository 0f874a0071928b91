// The chunk that acts, which loads at the first call.
import type { Call } from '../act/call.js';
import { newTools } from '../act/new-menu.js';
import { failed, refused, type Answer } from '../model/answer.js';
import type { CustomTool } from '../model/custom-tool.js';
import { LIMITS } from '../model/limits.js';
import type { Run } from '../model/run.js';
import { messageOf, shorten } from '../model/text.js';
import { sizeOf } from '../read/fit.js';
import type { Descriptor } from '../tools/descriptor.js';
import { runTool } from '../tools/run-tool.js';
import { beginRun } from './record.js';

export { settleSubmission } from '../act/witness/submission.js';
export { trackEdits } from '../safety/edits.js';

const NOT_OFFERED = 'This page does not offer this tool. describe_page lists those that it does.';

/** Results and text have made room for the names themselves. An answer that lists every tool needs none. */
function withNewTools(call: Parameters<typeof newTools>[0], answer: Answer): Answer {
  const added = answer.tools || sizeOf(answer) < LIMITS.minAnswerChars / 2 ? newTools(call) : {};
  return answer.tools ? answer : { ...answer, ...added };
}

/** Runs one call and records it. It never throws. */
export async function runCall(
  call: Omit<Call, 'run' | 'step'>,
  descriptor: Descriptor | undefined,
  input: unknown,
  customTool: () => CustomTool | undefined,
): Promise<{ answer: Answer; run?: Run }> {
  if (!descriptor || call.lifetime.aborted)
    return { answer: withNewTools(call, refused('not_on_this_page', NOT_OFFERED).answer) };
  const record = beginRun(call.memory, descriptor, call.registeredName(call.tool) ?? call.tool, input);
  const answer = await runTool({ ...call, run: record.id, step: record.step }, descriptor, input, customTool).catch(
    (error: unknown) => failed('outcome_unknown', `The call broke off: ${shorten(messageOf(error), 200)}`).answer,
  );
  return { answer: withNewTools(call, answer), run: record.end(answer) };
}
