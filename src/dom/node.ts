// A field named `parentNode` or `getAttribute` shadows that member of its form, and a named image or form does the
// same to the document. Reading through the prototypes is immune to both.

export const tagOf = (element: Element): string => Reflect.get(Element.prototype, 'localName', element);
export const shadowOf = (element: Element): ShadowRoot | null => Reflect.get(Element.prototype, 'shadowRoot', element);
export const typeOfNode = (node: Node): number => Reflect.get(Node.prototype, 'nodeType', node);
export const rawText = (node: Node): string => Reflect.get(Node.prototype, 'textContent', node) ?? '';
export const isConnected = (node: Node): boolean => Reflect.get(Node.prototype, 'isConnected', node);
export const rootOf = (node: Node): Document | ShadowRoot => Node.prototype.getRootNode.call(node) as Document;

export function fromDocument<Key extends keyof Document>(source: Document, key: Key): Document[Key] {
  return Reflect.get(Document.prototype, key, source);
}

export const create = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] =>
  Document.prototype.createElement.call(document, tag) as HTMLElementTagNameMap[Tag];

/** The attribute's value, or '' where there is none. */
export const attribute = (element: Element, name: string): string =>
  Element.prototype.getAttribute.call(element, name) ?? '';
export const hasAttribute = (element: Element, name: string): boolean =>
  Element.prototype.hasAttribute.call(element, name);
/** The value of an attribute whose letter case and outer spaces do not count. */
export const keyword = (element: Element, name: string): string => attribute(element, name).trim().toLowerCase();

export function numberIn(element: Element, name: string): number | undefined {
  const value = parseFloat(attribute(element, name));
  return Number.isFinite(value) ? value : undefined;
}

export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);

function prototypeOf(root: ParentNode): ParentNode {
  const type = typeOfNode(root);
  if (type === Node.ELEMENT_NODE) return Element.prototype;
  return type === Node.DOCUMENT_NODE ? Document.prototype : DocumentFragment.prototype;
}

export function queryAll<Found extends Element = Element>(root: ParentNode, selector: string): Found[] {
  return [...prototypeOf(root).querySelectorAll.call(root, selector)] as Found[];
}

/** `queryAll` for the live document, which is all that the loader needs. */
export const inDocument = (selector: string): Element[] => [
  ...Document.prototype.querySelectorAll.call(document, selector),
];

/** The browser keeps these lists until the page changes, so asking often costs no search of the whole page. */
export const byTag = (source: Document, tag: string): Element[] => [
  ...Document.prototype.getElementsByTagName.call(source, tag),
];

export function query(root: ParentNode, selector: string): Element | undefined {
  return prototypeOf(root).querySelector.call(root, selector) ?? undefined;
}

export function isValidSelector(selector: string): boolean {
  try {
    matches(create('p'), selector);
    return true;
  } catch {
    return false;
  }
}

export function byId(near: Node, id: string): Element | undefined {
  const root = rootOf(near);
  return (prototypeOf(root) as Document).getElementById?.call(root, id) ?? undefined;
}

/** The elements that an attribute such as `aria-controls` names. */
export function referenced(element: Element, name: string): Element[] {
  return attribute(element, name)
    .split(/\s+/)
    .flatMap((id) => (id && byId(element, id)) || []);
}

export function dispatch(target: EventTarget, event: Event): boolean {
  return EventTarget.prototype.dispatchEvent.call(target, event);
}

export function listen<Heard extends Event>(
  target: EventTarget,
  type: string,
  listener: (event: Heard) => void,
  options: AddEventListenerOptions,
): void {
  EventTarget.prototype.addEventListener.call(target, type, listener as EventListener, options);
}
