import { currentAddress } from '../dom/address.js';
import { queryAll } from '../dom/node.js';
import type { Answer } from '../model/answer.js';
import { LIMITS } from '../model/limits.js';
import type { Memory } from '../model/memory.js';
import type { Run } from '../model/run.js';
import { shorten } from '../model/text.js';
import { digestOfField, hiddenFieldsAmong } from '../read/place.js';
import { publicAddress } from '../safety/redact.js';
import { dataWithoutSecrets } from '../safety/secrets.js';
import type { Descriptor } from '../tools/descriptor.js';

const OMITTED = '[omitted]';

/** Of a tool that writes, only numbers, switches and listed choices are kept. */
function storable({ inputSchema, category, risk }: Descriptor, input: unknown): Run['input'] {
  const writes = category === 'write' || risk.level !== 'low';
  const keep = (name: string, value: unknown): unknown => {
    if (typeof value === 'number' || typeof value === 'boolean') return value;
    const property = Object.hasOwn(inputSchema.properties, name) ? inputSchema.properties[name] : undefined;
    const isKept = (text: unknown): text is string =>
      typeof text === 'string' && (!writes || Boolean((property?.enum ?? property?.items?.enum)?.includes(text)));
    if (Array.isArray(value) && value.every(isKept)) return value.slice(0, 10).map((text) => shorten(text, 80));
    return isKept(value) ? shorten(value, 200) : OMITTED;
  };
  const entries = typeof input === 'object' && input ? Object.entries(input).slice(0, LIMITS.properties) : [];
  return Object.fromEntries(entries.map(([name, value]) => [shorten(name, 40), keep(name, value)]));
}

function effectOf({ status, results, text, submission }: Answer, { category }: Descriptor): string | undefined {
  if (submission) return `The submission by ${submission.tool} ${submission.status}`;
  if (status === 'prepared') return 'The form was filled in';
  if (status !== 'succeeded') return undefined;
  if (results) return `${results.onPage} result${results.onPage === 1 ? '' : 's'} on the page`;
  if (category === 'custom') return 'The function returned';
  return category === 'write'
    ? 'The site accepted the submission'
    : text === undefined
      ? undefined
      : 'The page was read';
}

/** Begins the record of one call. `end` stores it. */
export function beginRun(
  memory: Memory,
  descriptor: Descriptor,
  tool: string,
  input: unknown,
): { id: string; step(text: string): void; end(answer: Answer): Run } {
  const [startedAt, began] = [new Date().toISOString(), performance.now()];
  const here = currentAddress();
  const url = publicAddress(
    here,
    here,
    new Set([...memory.get().hiddenValues, ...hiddenFieldsAmong(queryAll(document, 'input')).map(digestOfField)]),
  );
  const steps: string[] = [];
  const id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;
  return {
    id,
    step: (text) => void (steps.length < 40 && steps.push(text)),
    end(answer) {
      const run: Run = {
        id,
        tool,
        startedAt,
        durationMs: Math.round(performance.now() - began),
        url,
        input: dataWithoutSecrets(storable(descriptor, input)),
        steps,
        effect: effectOf(answer, descriptor),
        status: answer.status,
        errorCode: answer.error?.code,
      };
      memory.update({ runs: [...memory.get().runs, run].slice(-LIMITS.runs) });
      return run;
    },
  };
}
