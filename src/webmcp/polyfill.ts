import { initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill';
import { CALLER_SIGNAL } from './context.js';

class IdleObserver {
  observe(): void {}
  disconnect(): void {}
}

type Method = (this: unknown, ...given: unknown[]) => unknown;

function wrap(owner: object | undefined, name: string, wrapper: (original: Method) => Method): void {
  const prototype = owner && (Object.getPrototypeOf(owner) as Record<string, Method>);
  if (prototype?.[name]) prototype[name] = wrapper(prototype[name]);
}

/** MCP-B's polyfill keeps its caller's signal from the tool, which it calls at once. This lets our tools ask for it. */
function passSignals(): void {
  const context = Reflect.get(document, 'modelContext') as object;
  let calling: unknown;
  for (const caller of [context, Reflect.get(navigator, 'modelContextTesting') as object | undefined]) {
    wrap(
      caller,
      'executeTool',
      (executeTool) =>
        function (tool, input, options) {
          calling = options;
          try {
            return executeTool.call(this, tool, input, options);
          } finally {
            calling = undefined;
          }
        },
    );
  }
  Reflect.set(context, CALLER_SIGNAL, () => (calling as { signal?: AbortSignal } | undefined)?.signal);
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
  passSignals();
}
