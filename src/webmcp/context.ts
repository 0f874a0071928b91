import { create, fromDocument, inDocument } from '../dom/node.js';
import type { Answer } from '../model/answer.js';
import type { InputSchema } from '../model/schema.js';
import { MANIFEST_PATH } from '../model/settings.js';

export interface ToolRegistration {
  name: string;
  description: string;
  inputSchema: InputSchema;
  annotations: object;
  /** Not every polyfill passes a second argument. */
  execute(input: unknown, options?: { signal?: AbortSignal }): Promise<Answer>;
}

export const CALLER_SIGNAL: unique symbol = Symbol.for('wcc-capabilities.signal');

export const STAND_IN: unique symbol = Symbol.for('wcc-capabilities.stand-in');

/** What the loader has registered while it waited. */
export interface OpenTools {
  ending: AbortController;
  names: string[];
}

/** Only `registerTool` can be relied on: one client's context is a frozen object with nothing else. */
export interface ModelContext extends Partial<EventTarget> {
  registerTool(tool: ToolRegistration, options: { signal: AbortSignal }): unknown;
  getTools?(): Promise<{ name: string; description: string }[]>;
  /** Added to a polyfill that passes no signal: gives that of the call that is being made. */
  [CALLER_SIGNAL]?(): AbortSignal | undefined;
  /** Marks what holds the polyfill's place until an agent comes. */
  [STAND_IN]?: true;
}

export function findContext(): ModelContext | undefined {
  // An element named `modelContext` shadows the real one.
  const candidates = [
    Reflect.get(document, 'modelContext'),
    Reflect.get(Document.prototype, 'modelContext', document),
  ] as (ModelContext | undefined)[];
  return candidates.find((candidate) => typeof candidate?.registerTool === 'function' && !candidate[STAND_IN]);
}

function addToHead(tag: 'meta' | 'link', properties: object): void {
  fromDocument(document, 'head').append(Object.assign(create(tag), properties));
}

export const addTrialToken = (content: string): void => addToHead('meta', { httpEquiv: 'origin-trial', content });

export function advertiseManifest([href]: string[]): void {
  if (href !== undefined && inDocument('link[rel~=webmcp i]').length === 0)
    addToHead('link', { rel: 'webmcp', href: href.trim() || MANIFEST_PATH });
}
