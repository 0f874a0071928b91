import { initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill';
import { toJson } from '../model/json.js';
import { CALLER_SIGNAL, findContext, type ModelContext } from './context.js';
import { wrapExecuteTool } from './execute-tool.js';

class IdleObserver {
  observe(): void {}
  disconnect(): void {}
}

/**
 * MCP-B's polyfill takes only JSON text, where the draft has an object. It also keeps its caller's signal from the
 * tool, which it calls at once, so our tools ask for that.
 */
function followDraft(context: ModelContext): void {
  let calling: AbortSignal | undefined;
  context[CALLER_SIGNAL] = () => calling;
  wrapExecuteTool(context, async (execute, tool, input = {}, options) => {
    calling = options?.signal;
    try {
      return execute(tool, typeof input === 'string' ? input : toJson(input), options);
    } finally {
      calling = undefined;
    }
  });
}

/**
 * To follow forms with `toolname`, MCP-B's polyfill patches two prototypes and walks the whole page at every change.
 * A page without such a form would pay for that and gain nothing, so there both are left out.
 */
function initialize(): void {
  if (Document.prototype.querySelector.call(document, 'form[toolname]')) return initializeWebMCPPolyfill();
  const members: [object, string][] = [
    [Element.prototype, 'attachShadow'],
    [HTMLFormElement.prototype, 'submit'],
    [window, 'MutationObserver'],
  ];
  const originals = members.map(([owner, name]) => Reflect.get(owner, name) as unknown);
  Reflect.set(window, 'MutationObserver', IdleObserver);
  try {
    initializeWebMCPPolyfill();
  } finally {
    members.forEach(([owner, name], index) => Reflect.set(owner, name, originals[index]));
  }
}

export function install(): void {
  initialize();
  const context = findContext();
  if (context) followDraft(context);
}
