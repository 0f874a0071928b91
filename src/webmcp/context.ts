import { create, fromDocument, inDocument } from '../dom/node.js';
import type { Answer } from '../model/answer.js';
import { MANIFEST_PATH } from '../model/settings.js';
import type { Listing } from '../tools/definitions.js';

export interface ToolRegistration extends Listing {
  /** Not every polyfill passes a second argument. */
  execute(input: unknown, options?: { signal?: AbortSignal }): Promise<Answer>;
}

export const CALLER_SIGNAL: unique symbol = Symbol.for('wcc-capabilities.signal');

export const STAND_IN: unique symbol = Symbol.for('wcc-capabilities.stand-in');

/** Only `registerTool` can be relied on: one client's context is a frozen object with nothing else. */
export interface ModelContext extends Partial<EventTarget> {
  registerTool(tool: ToolRegistration, options?: { signal?: AbortSignal }): unknown;
  getTools?(): Promise<{ name: string; description: string }[]>;
  executeTool?(tool: unknown, input?: unknown, options?: { signal?: AbortSignal }): Promise<unknown>;
  /** From Chrome 160, whose agents otherwise read the tools at once. */
  waitForToolsUntil?(registered: Promise<unknown>): unknown;
  /** Added to a polyfill that passes no signal: gives that of the call that is being made. */
  [CALLER_SIGNAL]?(): AbortSignal | undefined;
  /** Marks what holds the polyfill's place until an agent comes. */
  [STAND_IN]?: unknown;
}

const LISTING_MS = 3000;

export const INSECURE = 'WebMCP needs a secure origin: serve this page over HTTPS or from localhost.';

export function findContext(): ModelContext | undefined {
  // An element named `modelContext` shadows the real one.
  const candidates = [
    Reflect.get(document, 'modelContext'),
    Reflect.get(Document.prototype, 'modelContext', document),
  ] as (ModelContext | undefined)[];
  return candidates.find((candidate) => typeof candidate?.registerTool === 'function' && !candidate[STAND_IN]);
}

/** Any script may turn the native API on later, by adding a trial token to the head or the body. */
export function whenContextAppears(callback: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(() => {
    if (!findContext()) return;
    observer.disconnect();
    callback();
  });
  for (const parent of inDocument('head,body')) observer.observe(parent, { childList: true });
  signal.addEventListener('abort', () => observer.disconnect());
}

export async function askAgentsToWait(registered: Promise<unknown>): Promise<void> {
  try {
    await findContext()?.waitForToolsUntil?.(registered);
  } catch {
    // It is too late to ask. Agents hear of the tools as a change.
  }
}

/** While the first scan is under way, an agent in the page would list tools that are about to be replaced. */
export function delayListing(context: ModelContext, scanned: Promise<unknown>): void {
  const getTools = !Object.hasOwn(context, 'getTools') && context.getTools?.bind(context);
  if (!getTools) return;
  const until = Promise.race([scanned, new Promise((resolve) => setTimeout(resolve, LISTING_MS))]);
  Reflect.set(context, 'getTools', (...given: []) => until.then(() => getTools(...given)));
  void until.then(() => Reflect.deleteProperty(context, 'getTools'));
}

function addToHead(tag: 'meta' | 'link', properties: object): void {
  fromDocument(document, 'head').append(Object.assign(create(tag), properties));
}

export const trialTokensInPage = (): string[] =>
  inDocument('meta[http-equiv=origin-trial i]').map((meta) => (meta as HTMLMetaElement).content);

export function addTrialTokens(tokens: string[]): void {
  for (const content of tokens)
    if (!trialTokensInPage().includes(content)) addToHead('meta', { httpEquiv: 'origin-trial', content });
}

export function advertiseManifest([href]: string[]): void {
  if (href !== undefined && inDocument('link[rel~=webmcp i]').length === 0)
    addToHead('link', { rel: 'webmcp', href: href.trim() || MANIFEST_PATH });
}
