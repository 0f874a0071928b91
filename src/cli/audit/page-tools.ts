// Runs in the HTML report, so that an agent can read the audit as it would read a site.
import { invalidChoice } from '../../act/invalid-choice.js';
import { EarlyAnswer, type Answer } from '../../model/answer.js';
import { LIMITS } from '../../model/limits.js';
import { objectSchema, type PropertySchema } from '../../model/schema.js';
import { mergeSettings } from '../../model/settings.js';
import { capAnswer, fitItems, fitText, sizeOf } from '../../read/fit.js';
import { titleOf, WINDOW } from '../../tools/definitions.js';
import { validate } from '../../tools/validate.js';
import { obtainContext } from '../../webmcp/obtain.js';
import type { Audit } from './format.js';

interface Request {
  offset?: number;
  maxChars?: number;
  id?: string;
  route?: string;
}

interface AuditTool {
  description: string;
  properties?: Record<string, PropertySchema>;
  required?: string[];
  /** What every page of the answer starts with. */
  head?: object;
  entries(request: Request): Record<string, unknown>[];
}

function toolsFor({ findings, routes, scorecard }: Audit): Record<string, AuditTool> {
  const failures = findings.filter(({ status }) => status === 'fail');
  const prompts = failures.map(({ id, fixPrompt }) => ({ id, fixPrompt }));
  function only<Entry>(entries: Entry[], field: keyof Entry & string, wanted: string | undefined): Entry[] {
    const found = entries.filter((entry) => wanted === undefined || entry[field] === wanted);
    if (found.length > 0 || wanted === undefined) return found;
    throw invalidChoice(
      field,
      wanted,
      entries.map((entry) => String(entry[field])),
      `The audit has no such ${field}.`,
      'not_found',
    );
  }
  return {
    get_audit_summary: {
      description: "Get this audit's scorecard and the checks that failed.",
      head: { routes: routes.length, scorecard },
      entries: () => failures.map(({ id, level, title }) => ({ id, level, title })),
    },
    get_worksheet: {
      description:
        "List each route's interactive elements, with the tool that they map to or the reason for having none.",
      properties: { route: { type: 'string' } },
      entries: (request) =>
        only(routes, 'route', request.route).flatMap(({ route, census }) => census.map((row) => ({ route, ...row }))),
    },
    get_fix_prompt: {
      description: 'Get the prompt that fixes one failed check.',
      properties: { id: { type: 'string' } },
      required: ['id'],
      entries: ({ id }) => only(prompts, 'id', id),
    },
    get_fix_prompts: { description: 'Get the prompts that fix all failed checks.', entries: () => prompts },
  };
}

/** Cuts an entry's longest value, so that the entry fits. */
function shrink(entry: Record<string, unknown>, room: number): Record<string, unknown> {
  const [[key, value] = ['', '']] = Object.entries(entry).sort(([, a], [, b]) => sizeOf(b ?? '') - sizeOf(a ?? ''));
  const rest = { ...entry, [key]: '', shortened: true };
  return { ...rest, [key]: fitText(String(value), room - sizeOf(rest)) };
}

function answer(tool: AuditTool, request: Request): Answer {
  const { offset = 0, maxChars = LIMITS.answerChars } = request;
  const build = (items: unknown[], more: boolean): Answer => ({
    status: 'succeeded',
    data: { ...tool.head, items },
    ...(more && { nextOffset: offset + items.length }),
  });
  return fitItems(tool.entries(request).slice(offset), maxChars, build, shrink);
}

export async function registerAuditTools(audit: Audit): Promise<void> {
  const context = await obtainContext(mergeSettings([]));
  for (const [name, tool] of Object.entries(toolsFor(audit))) {
    const inputSchema = objectSchema({ ...tool.properties, ...WINDOW }, tool.required);
    const execute = (input: unknown): Promise<Answer> =>
      Promise.resolve()
        .then(() => answer(tool, validate<Request>(inputSchema, input)))
        .catch((error: EarlyAnswer) => capAnswer(error.answer, LIMITS.answerChars));
    const annotations = { readOnlyHint: true, untrustedContentHint: true };
    await context?.registerTool(
      { name, title: titleOf(name), description: tool.description, inputSchema, annotations, execute },
      { signal: new AbortController().signal },
    );
  }
}
