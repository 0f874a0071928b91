import { initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill';

class IdleObserver {
  observe(): void {}
  disconnect(): void {}
}

/**
 * To follow forms with `toolname`, MCP-B's polyfill patches two prototypes and walks the whole page at every change.
 * A page without such a form would pay for that and gain nothing, so there both are left out.
 */
export function install(): void {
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
