import { stopIfAborted, type Call } from '../../act/call.js';
import { ask } from '../../act/fill/confirm.js';
import { witness } from '../../act/judge/write.js';
import { nextTask } from '../../dom/steps.js';
import { EarlyAnswer, refused, type Answer } from '../../model/answer.js';
import type { CustomTool } from '../../model/custom-tool.js';
import { toJson } from '../../model/json.js';
import { LIMITS } from '../../model/limits.js';
import { riskOf } from '../../model/risk.js';
import { messageOf, shorten, tidy } from '../../model/text.js';
import { fitText, sizeOf } from '../../read/fit.js';

const ROOM = LIMITS.answerChars - 100;

/** A list is shortened by whole items. Anything else that is too long becomes the start of its text. */
function dataOf(result: unknown): Partial<Answer> {
  if (result === undefined || result === null) return { message: 'The function finished and returned nothing.' };
  const text = toJson(result) as string | undefined;
  if (text === undefined) throw new TypeError('Its result cannot be written as JSON.');
  const data: unknown = JSON.parse(text);
  if (text.length <= ROOM) return { data };
  let room = ROOM;
  const kept = Array.isArray(data) ? data.filter((item) => (room -= sizeOf(item) + 1) > 0) : [];
  return {
    data: kept.length > 0 ? kept : fitText(typeof data === 'string' ? data : text, ROOM),
    shortened: true,
  };
}

const whenAborted = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) =>
    signal.addEventListener('abort', () => reject(new Error('The call was aborted.')), { once: true }),
  );

/** Runs a tool made with `defineTool`. */
export async function runCustom(
  call: Call,
  tool: CustomTool,
  input: unknown,
  isRegistered: () => boolean,
): Promise<Answer> {
  if (sizeOf(input ?? {}) > LIMITS.inputLength * 10)
    throw refused('invalid_input', `The input must be at most ${LIMITS.inputLength * 10} characters of JSON.`);
  const parsed = await tool.parse(input ?? {});
  if ('error' in parsed) throw new EarlyAnswer({ status: 'refused', isError: true, error: parsed.error });
  const writes = riskOf(tool.sideEffect).level !== 'low';
  if (writes) {
    ask(call, { action: tool.description, values: Object.entries(parsed.value as object) });
    await nextTask();
  }
  stopIfAborted(call);
  if (!isRegistered()) throw refused('not_on_this_page', 'The application has withdrawn this tool.');
  call.step("Ran the application's function");
  try {
    const result = await Promise.race([
      // Running out of time ends the call, but must not cut a write off halfway.
      tool.execute(parsed.value as never, { signal: writes ? call.cancelled : call.signal }),
      whenAborted(call.signal),
    ]);
    return { ...witness({ kind: 'function', writes }), ...dataOf(result) };
  } catch (error) {
    if (!writes || !call.cancelled.aborted) stopIfAborted(call);
    return witness({ kind: 'function', writes, thrown: shorten(tidy(messageOf(error)), 300) });
  }
}
