// Holds the place of `document.modelContext` in a browser that has none, so that the polyfill loads only for an agent.
import { findContext, STAND_IN, type ModelContext } from './context.js';

type Registration = Parameters<ModelContext['registerTool']>;

interface StandIn extends ModelContext {
  /** Passes on to a real context the tools that the page has registered, and from then on whatever comes. */
  [STAND_IN](context: ModelContext): void;
}

export function findStandIn(): StandIn | undefined {
  const context = Reflect.get(document, 'modelContext') as ModelContext | undefined;
  return context?.[STAND_IN] ? (context as StandIn) : undefined;
}

export function removeStandIn(): void {
  if (findStandIn()) Reflect.deleteProperty(document, 'modelContext');
}

/** Listing or calling tools is what shows an agent. `welcome` then brings a real context, with our tools in it. */
export function installStandIn(welcome: () => Promise<unknown>): void {
  const kept = new Set<Registration>();
  let real: ModelContext | undefined;
  const forward =
    (method: 'getTools' | 'executeTool') =>
    async (...given: unknown[]): Promise<unknown> => {
      if (findStandIn()) await welcome();
      const context = findContext();
      if (!context) throw new Error('wcc-capabilities: WebMCP did not load.');
      return Reflect.apply(context[method] as () => unknown, context, given);
    };
  const standIn = Object.assign(new EventTarget() as EventTarget & { ontoolchange?: EventListener }, {
    getTools: forward('getTools'),
    executeTool: forward('executeTool'),
    async registerTool(...given: Registration): Promise<unknown> {
      if (real) return await real.registerTool(...given);
      kept.add(given);
      return given[1]?.signal?.addEventListener('abort', () => kept.delete(given));
    },
    [STAND_IN](context: ModelContext): void {
      if (real) return;
      real = context;
      context.addEventListener?.('toolchange', (event) => {
        standIn.dispatchEvent(new Event(event.type));
        standIn.ontoolchange?.(event);
      });
      for (const given of kept) standIn.registerTool(...given).catch(console.warn);
    },
  });
  Object.defineProperty(document, 'modelContext', { value: standIn, configurable: true, writable: true });
}
