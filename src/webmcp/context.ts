import type { Answer } from '../model/answer.js';
import type { InputSchema } from '../model/schema.js';

export interface ToolRegistration {
  name: string;
  description: string;
  inputSchema: InputSchema;
  annotations: object;
  /** Not every polyfill passes a second argument. */
  execute(input: unknown, options?: { signal?: AbortSignal }): Promise<Answer>;
}

export const CALLER_SIGNAL: unique symbol = Symbol.for('wcc-capabilities.signal');

/** Only `registerTool` can be relied on: one client's context is a frozen object with nothing else. */
export interface ModelContext extends Partial<EventTarget> {
  registerTool(tool: ToolRegistration, options: { signal: AbortSignal }): unknown;
  getTools?(): Promise<{ name: string; description: string }[]>;
  /** Added to a polyfill that passes no signal: gives that of the call that is being made. */
  [CALLER_SIGNAL]?(): AbortSignal | undefined;
}

export function findContext(): ModelContext | undefined {
  // An element named `modelContext` shadows the real one.
  const candidates = [
    Reflect.get(document, 'modelContext'),
    Reflect.get(Document.prototype, 'modelContext', document),
  ] as (ModelContext | undefined)[];
  return candidates.find((candidate) => typeof candidate?.registerTool === 'function');
}

export function installTrialTokens(tokens: string[]): void {
  const installed = [...Document.prototype.querySelectorAll.call(document, 'meta[http-equiv=origin-trial]')].map(
    (meta) => meta.getAttribute('content'),
  );
  for (const content of tokens.filter((token) => !installed.includes(token))) {
    const meta = Document.prototype.createElement.call(document, 'meta');
    Reflect.get(Document.prototype, 'head', document).append(
      Object.assign(meta, { httpEquiv: 'origin-trial', content }),
    );
  }
}
