import { STAND_IN, type ModelContext } from '../webmcp/context.js';

const METHODS = ['registerTool', 'getTools', 'executeTool', 'addEventListener', 'removeEventListener'];

/** Holds the place of `document.modelContext` in a browser that has none. */
export function installStandIn(use: (method: string, given: unknown[]) => Promise<unknown>): ModelContext {
  const standIn: Record<PropertyKey, unknown> = { [STAND_IN]: true };
  for (const method of METHODS) {
    standIn[method] = (...given: unknown[]) => {
      const result = use(method, given);
      // Nobody awaits `addEventListener`.
      result.catch(() => undefined);
      return result;
    };
  }
  Object.defineProperty(document, 'modelContext', { value: standIn, configurable: true, writable: true });
  return standIn as unknown as ModelContext;
}
