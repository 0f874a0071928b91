import { dismissHits } from '../act/actions/hits.js';
import { closeLeftOpen } from '../act/actions/opened.js';
import { isApproved, stopIfAborted, type Call } from '../act/call.js';
import { learnFromArrival, pending } from '../act/witness/pending.js';
import { EarlyAnswer, refused, type Answer } from '../model/answer.js';
import type { CustomTool } from '../model/custom-tool.js';
import { LIMITS } from '../model/limits.js';
import { keepingOnly } from '../model/schema.js';
import type { Offer } from '../offer/offer.js';
import { capAnswer } from '../read/fit.js';
import { dataWithoutSecrets } from '../safety/secrets.js';
import { runCustom } from './custom/run.js';
import type { Descriptor } from './descriptor.js';
import { rememberAddresses } from './navigate/given.js';
import { runnerOf } from './runners.js';
import { madeUpInput } from './sample.js';
import { withLoneChoices } from './target-schema.js';
import type { Binding, Input } from './tool.js';
import { validate } from './validate.js';

/** The other tools are about the page under a search's hits. */
const USES_HITS = /^(search|open_result|read_|describe_page)/;

/** An input that the tool should accept on this page, if one can be worked out. */
export function sampleInput(offer: Offer, descriptor: Descriptor): Input | undefined {
  const { name, inputSchema } = descriptor;
  const runner = runnerOf(descriptor);
  return runner?.sample ? runner.sample(offer, name, inputSchema) : madeUpInput(offer.page, inputSchema);
}

function approvedPartOf(call: Call, bound: Binding): Binding {
  const keeps = (name: string): boolean => isApproved(call, call.tool, name);
  const { target } = bound;
  return {
    ...bound,
    inputSchema: keepingOnly(bound.inputSchema, keeps),
    target: target && { ...target, properties: target.properties.filter(({ name }) => keeps(name)) },
  };
}

async function bindAndRun(call: Call, descriptor: Descriptor, input: unknown): Promise<Answer> {
  const runner = runnerOf(descriptor);
  if (!runner) throw refused('not_on_this_page', 'The application has withdrawn this tool.');
  const kind = descriptor.kind === 'fixed' ? descriptor.name : descriptor.kind;
  if (!USES_HITS.test(kind)) await dismissHits(call);
  if (descriptor.category !== 'read' && kind !== 'navigate') await closeLeftOpen(call, '[role=menu]');
  const found = await runner.bind?.(call, input);
  const bound = found && approvedPartOf(call, found);
  const given = runner.tolerate ? runner.tolerate(input) : input;
  const values = validate((bound ?? descriptor).inputSchema, given);
  return runner.run(call, withLoneChoices(bound?.target, values), bound);
}

/** The page's text has passed the rule line by line, and must keep its length, by which it is paged. */
const answerWithoutSecrets = ({ text, ...rest }: Answer): Answer => ({
  ...dataWithoutSecrets(rest),
  ...(text !== undefined && { text }),
});

/** What every call goes through: its target is found again, its input is checked, and its answer is capped. */
export async function runTool(
  call: Call,
  descriptor: Descriptor,
  input: unknown,
  customTool: () => CustomTool | undefined,
): Promise<Answer> {
  const { name, category } = descriptor;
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
    const running = tool
      ? runCustom(call, tool, input, () => customTool() === tool)
      : bindAndRun(call, descriptor, input);
    // What an application's own function returns is its owner's to choose.
    const answer = capAnswer(tool ? await running : answerWithoutSecrets(await running), cap);
    if (!tool) rememberAddresses(call, answer);
    return answer;
  } catch (error) {
    if (error instanceof EarlyAnswer) return capAnswer(answerWithoutSecrets(error.answer), cap);
    throw error;
  }
}
