import { dismissHits } from '../act/actions/hits.js';
import { isApproved, stopIfAborted, type Call } from '../act/call.js';
import { learnFromArrival, pending } from '../act/witness/owed.js';
import type { Offer } from '../classify/offer.js';
import { lazily } from '../dom/chunks.js';
import { EarlyAnswer, refused, unloaded, type Answer } from '../model/answer.js';
import { memoize } from '../model/collections.js';
import type { CustomTool } from '../model/custom-tool.js';
import { LIMITS } from '../model/limits.js';
import { keepingOnly } from '../model/part-of-schema.js';
import { capAnswer } from '../read/fit.js';
import { toolOf } from './built-in.js';
import { runCustom } from './custom/run.js';
import type { Descriptor } from './descriptor.js';
import { inCurrentTerms, withFormerValues } from './former-input.js';
import { rememberAddresses } from './navigate/given.js';
import { madeUpInput } from './sample.js';
import type { Binding, Input, Runner, Tool } from './tool.js';
import { validate } from './validate.js';

/** The other tools are about the page under a search's hits. */
const USES_HITS = /^(search|open_result|read_|describe_page)/;

/** A runner's code loads at its first use, before anything is done. */
const loaderOf = memoize((tool: Tool | undefined) => lazily(tool?.load ?? (() => import('./write/run.js'))));

async function runnerOf(descriptor: Descriptor): Promise<Runner | undefined> {
  const tool = toolOf(descriptor);
  if (!tool && descriptor.kind !== 'write') return undefined;
  try {
    return (await loaderOf(descriptor.kind === 'write' ? undefined : tool)()).runner;
  } catch {
    throw unloaded();
  }
}

/** An input that the tool should accept on this page, if one can be worked out. */
export async function sampleInput(offer: Offer, descriptor: Descriptor): Promise<Input | undefined> {
  const { name, inputSchema } = descriptor;
  const runner = await runnerOf(descriptor);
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
  const runner = await runnerOf(descriptor);
  stopIfAborted(call);
  if (!runner) throw refused('not_on_this_page', 'The application has withdrawn this tool.');
  if (!USES_HITS.test(descriptor.kind === 'fixed' ? descriptor.name : descriptor.kind)) await dismissHits(call);
  const found = await runner.bind?.(call, input);
  const bound = found && approvedPartOf(call, found);
  const properties = bound?.target?.properties ?? [];
  const given = inCurrentTerms(properties, runner.tolerate ? runner.tolerate(input) : input);
  const answer = await runner.run(call, validate((bound ?? descriptor).inputSchema, given), bound);
  return withFormerValues(answer, properties, input);
}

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
    const answer = capAnswer(await running, cap);
    if (!tool) rememberAddresses(call, answer);
    return answer;
  } catch (error) {
    if (error instanceof EarlyAnswer) return capAnswer(error.answer, cap);
    throw error;
  }
}
