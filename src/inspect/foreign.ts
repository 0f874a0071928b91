import { attribute, queryAll } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode } from '../lexicon/match.js';
import type { LooseSchema } from '../model/contract.js';
import { FILLED_IN } from '../model/keys.js';
import type { OtherTool } from '../model/report.js';
import { messageOf } from '../model/text.js';
import { effectOfWording } from '../safety/verdict.js';
import { methodOf, secretIn } from '../tree/forms.js';
import { FIELDS } from '../tree/roles.js';
import { findContext } from '../webmcp/context.js';

/** A tool that another script, or a form with `toolname`, has registered. */
export interface ForeignTool {
  name: string;
  description: string;
  inputSchema: LooseSchema;
  isReadOnly: boolean;
  exposesSecret: boolean;
  writesWithoutHint: boolean;
}

interface Listed {
  name: string;
  inputSchema?: LooseSchema | string;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean };
}

async function listed(name: string): Promise<Listed | undefined> {
  return (
    await findContext()
      ?.getTools?.()
      .catch(() => [])
  )?.find((tool) => tool.name === name);
}

export function foreignTools(otherTools: OtherTool[]): Promise<ForeignTool[]> {
  const describe = async ({ name, description }: OtherTool): Promise<ForeignTool> => {
    const { inputSchema: given = {}, annotations = {} }: Omit<Listed, 'name'> = (await listed(name)) ?? {};
    const inputSchema = typeof given === 'string' ? (JSON.parse(given || '{}') as LooseSchema) : given;
    const form = queryAll(document, 'form[toolname]').find((each) => attribute(each, 'toolname') === name);
    const keys = Object.keys(inputSchema.properties ?? {}).map(foldCode);
    const hasSecretField = form !== undefined && queryAll(form, FIELDS).some((field) => secretIn(field, ''));
    const [verb = ''] = foldCode(name).split(' ');
    const saysItWrites =
      MARKUP.changeVerb.test(verb) ||
      MARKUP.destroyVerb.test(verb) ||
      effectOfWording([verb, description.split(' ').slice(0, 2).join(' ')]) !== undefined;
    const writes = form ? methodOf(form) !== 'get' : saysItWrites;
    return {
      name,
      description,
      inputSchema,
      isReadOnly: annotations.readOnlyHint === true,
      exposesSecret:
        hasSecretField ||
        keys.some((key) => (MARKUP.secret.test(key) && !/page|next/.test(key)) || MARKUP.payment.test(key)),
      writesWithoutHint:
        writes && !annotations.consequentialHint && (form !== undefined || annotations.readOnlyHint !== false),
    };
  };
  return Promise.all(otherTools.map(describe));
}

/** The browser fills a form in within this time. */
const FILLING_MS = 500;

interface Executing {
  executeTool(tool: unknown, input: unknown, options: { signal: AbortSignal }): Promise<unknown>;
}

/** Chrome before 155 and MCP-B's polyfill take the input as JSON text. They refuse an object before the tool runs. */
async function execute(name: string, input: unknown, signal: AbortSignal): Promise<unknown> {
  const context = findContext() as unknown as Executing;
  const tool = await listed(name);
  const asText = (): Promise<unknown> => context.executeTool(tool, JSON.stringify(input), { signal });
  if ('__isWebMCPPolyfill' in context || Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1]) < 155) return asText();
  return context.executeTool(tool, input, { signal }).catch((error: unknown) => {
    if (!/failed to parse input/i.test(messageOf(error))) throw error;
    return asText();
  });
}

/** Calls such a tool. Resolves to its output, parsed where that is JSON. */
export async function callForeign(name: string, input: unknown, signal: AbortSignal): Promise<unknown> {
  const waitsForPerson = queryAll(document, 'form[toolname]:not([toolautosubmit])').some(
    (form) => attribute(form, 'toolname') === name,
  );
  const running = execute(name, input, signal);
  const output = await (waitsForPerson ? Promise.race([running, pause(FILLING_MS).then(() => FILLED_IN)]) : running);
  try {
    return typeof output === 'string' ? JSON.parse(output) : output;
  } catch {
    return output;
  }
}
