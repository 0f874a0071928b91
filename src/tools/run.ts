import { stopIfAborted, type Call } from '../act/call.js';
import { learnFromArrival, pending } from '../act/witness/owed.js';
import { EarlyAnswer, refused, type Answer } from '../model/answer.js';
import type { CustomTool } from '../model/custom-tool.js';
import { LIMITS } from '../model/limits.js';
import { capAnswer } from '../read/fit.js';
import { runCustom } from './custom.js';
import { describePage } from './describe-page.js';
import type { Descriptor } from './descriptors.js';
import { filter } from './filter.js';
import { goToPage } from './go-to-page.js';
import { navigate } from './navigate.js';
import { openResult } from './open-result.js';
import { readPage } from './read-page.js';
import { readResults } from './read-results.js';
import { search } from './search.js';
import { write } from './write.js';

type Runner = (call: Call, input: unknown) => Promise<Answer>;

const RUNNERS: Record<string, Runner> = {
  search,
  filter,
  write,
  go_to_page: goToPage,
  open_result: openResult,
  navigate,
  read_results: readResults,
  read_page: readPage,
  describe_page: describePage,
};

export async function runTool(
  call: Call,
  { kind, name, category }: Descriptor,
  input: unknown,
  customTool: () => CustomTool | undefined,
): Promise<Answer> {
  const asked = category === 'read' ? (input as { maxChars?: unknown } | null)?.maxChars : undefined;
  const isAllowed = typeof asked === 'number' && asked >= LIMITS.minAnswerChars && asked <= LIMITS.maxAnswerChars;
  const cap = isAllowed ? asked : LIMITS.answerChars;
  try {
    stopIfAborted(call);
    if (call.tab.isLeaving)
      return pending(
        call,
        name === 'read_page' ? name : 'read_results',
        'The tab is leaving this page, so nothing was done.',
      );
    learnFromArrival(call);
    const tool = customTool();
    const run: Runner | undefined = tool
      ? () => runCustom(call, tool, input, () => customTool() === tool)
      : RUNNERS[kind === 'fixed' ? name : kind];
    if (!run) throw refused('not_on_this_page', 'The application has withdrawn this tool.');
    return capAnswer(await run(call, input), cap);
  } catch (error) {
    if (error instanceof EarlyAnswer) return capAnswer(error.answer, cap);
    throw error;
  }
}
