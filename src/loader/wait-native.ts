// Waiting under the native API. Agents see only what is registered, so the built-in tools are, with open schemas.
import { isValidSelector } from '../dom/node.js';
import { isExcludedPath } from '../model/paths.js';
import { prefixFrom } from '../model/settings.js';
import { WAITING } from '../runtime/waiting.js';
import type { ModelContext, OpenTools, ToolRegistration } from '../webmcp/context.js';
import type { Lent, Waiter } from './lent.js';
import { beginWait, hadAgent, startInTime } from './wait.js';

/** The build takes these from the catalogue, whose code is too large for here. */
declare const OPEN_TOOLS: Omit<ToolRegistration, 'execute'>[];

const UNLOADED = 'The engine did not load, so nothing was done. Try again.';

/** The engine must judge what needs a scan or a manifest, and say what is wrong with a setting. */
function needsEngine({ given, listed, allows, hosts }: Lent): unknown {
  return (
    !allows('signed-in') ||
    given('approved-only').length > 0 ||
    [...hosts].some(({ localName }) => localName === 'wcc-tool') ||
    !given('exclude').every((selector) => !selector || isValidSelector(selector)) ||
    new Set(given('tools')).size > 1 ||
    !listed('tools').every((name) => OPEN_TOOLS.some((tool) => tool.name === name)) ||
    // An old library that adds this garbles the lists in a schema.
    'toJSON' in []
  );
}

export function wait(lent: Lent, context: ModelContext): Waiter {
  const { given, listed, wake } = lent;
  const handover = beginWait(wake);
  let registered = '';

  async function register(
    tool: (typeof OPEN_TOOLS)[number],
    prefix: string,
    { ending, names }: OpenTools,
  ): Promise<void> {
    const execute: ToolRegistration['execute'] = (input, options) => {
      hadAgent(true);
      return startInTime(lent).then(
        ({ runtime }) => runtime.execute(tool.name, input, options?.signal),
        () => ({ status: 'failed', isError: true, error: { code: 'http_error', message: UNLOADED } }),
      );
    };
    try {
      await context.registerTool({ ...tool, name: prefix + tool.name, execute }, { signal: ending.signal });
      names.push(prefix + tool.name);
    } catch {
      // The name is taken, or its prefix is invalid. The engine finds another, or says why there is none.
      if (!ending.signal.aborted) await wake();
    }
  }

  function review(): void {
    if (!handover || !(WAITING in document)) return;
    const prefix = prefixFrom(given('prefix'));
    const isClosed = (needsEngine(lent) && wake()) || isExcludedPath(listed('exclude-paths'), location.pathname);
    const isListed = (name: string): boolean => given('tools').length === 0 || listed('tools').includes(name);
    const tools = OPEN_TOOLS.filter(({ name }) => !isClosed && isListed(name));
    const wanted = tools.map(({ name }) => prefix + name).join();
    if (wanted === registered) return;
    registered = wanted;
    handover.openTools?.ending.abort();
    handover.openTools = { ending: new AbortController(), names: [] };
    for (const tool of tools) void register(tool, prefix, handover.openTools);
  }

  globalThis.navigation?.addEventListener?.('currententrychange', review);
  review();
  return { review };
}
