// Waiting in a browser with no WebMCP. Nothing is registered until the stand-in is used, so every setting holds.
import type { ModelContext } from '../webmcp/context.js';
import type { Lent, Waiter } from './lent.js';
import { beginWait, hadAgent, startInTime } from './wait.js';

type Methods = Record<string, (...given: unknown[]) => unknown>;
type StandIn = ModelContext & { ontoolchange?: EventListener };

/** An agent may keep the stand-in, and tells by a polyfill's own marks how to call it. */
function joinUp(standIn: StandIn, context: ModelContext): void {
  for (const mark of Object.getOwnPropertyNames(context)) Reflect.set(standIn, mark, Reflect.get(context, mark));
  context.addEventListener?.('toolchange', (event) => standIn.ontoolchange?.(event));
}

export function wait(lent: Lent, standIn: StandIn): Waiter {
  let ready: Promise<void> | undefined;

  async function connect(): Promise<Methods> {
    const { runtime, context: obtain } = await startInTime(
      lent,
      new Error('wcc-capabilities: the engine did not load in time.'),
    );
    const context = await obtain();
    if (!context) throw new Error('wcc-capabilities: this browser has no WebMCP, and polyfill is off.');
    if (!ready) joinUp(standIn, context);
    ready ??= runtime.rescan().then(() => {
      if (Reflect.get(document, 'modelContext') === standIn) Reflect.deleteProperty(document, 'modelContext');
    });
    return context as unknown as Methods;
  }

  beginWait(() =>
    lent
      .wake()
      .then(connect)
      .catch(() => undefined),
  );
  return {
    async use(method, given) {
      // A page that registers a tool or a listener of its own is no agent, and gets its turn before our tools do.
      const isAgents = method === 'getTools' || method === 'executeTool';
      if (isAgents) hadAgent(true);
      const context = await connect();
      if (isAgents) await ready;
      return context[method]?.(...given);
    },
  };
}
