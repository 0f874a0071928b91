import { effectOfWording } from '../classify/verdict.js';
import { methodOf, secretIn } from '../dom/forms.js';
import { FIELDS } from '../dom/names.js';
import { attribute, queryAll } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode } from '../lexicon/match.js';
import type { LooseSchema } from '../model/contract.js';
import type { OtherTool } from '../model/report.js';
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
  return (await findContext()?.getTools?.())?.find((tool) => tool.name === name);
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
      writesWithoutHint: writes && !annotations.consequentialHint,
    };
  };
  return Promise.all(otherTools.map(describe));
}

/** Calls such a tool. Resolves to its output, parsed where that is JSON. */
export async function callForeign(name: string, input: unknown): Promise<unknown> {
  const context = findContext() as unknown as { executeTool(tool: unknown, input: unknown): Promise<unknown> };
  // Only MCP-B's polyfill, which marks itself, wants JSON text.
  const output = await context.executeTool(
    await listed(name),
    '__isWebMCPPolyfill' in context ? JSON.stringify(input) : input,
  );
  try {
    return typeof output === 'string' ? JSON.parse(output) : output;
  } catch {
    return output;
  }
}
