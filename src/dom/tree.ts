// The tree as it is rendered: through open shadow roots and slots.
import { matches, rootOf, shadowOf, tagOf, typeOfNode } from './node.js';

export const isElement = (node: Node): node is Element => typeOfNode(node) === Node.ELEMENT_NODE;

export const isText = (node: Node): node is Text => typeOfNode(node) === Node.TEXT_NODE;

export function parentOf(element: Element): Element | undefined {
  const parent =
    Reflect.get(Element.prototype, 'assignedSlot', element) ?? Reflect.get(Node.prototype, 'parentElement', element);
  if (parent) return parent;
  const root = Reflect.get(Node.prototype, 'parentNode', element);
  return root instanceof ShadowRoot ? root.host : undefined;
}

function assignedTo(element: Element): Node[] | undefined {
  const assigned = tagOf(element) === 'slot' ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
  return assigned?.length ? assigned : undefined;
}

export function nodesOf(element: Element): Node[] {
  return assignedTo(element) ?? [...Reflect.get(Node.prototype, 'childNodes', shadowOf(element) ?? element)];
}

export function childrenOf(element: Element, most = Infinity): Element[] {
  const assigned = assignedTo(element);
  if (assigned) return assigned.filter(isElement).slice(0, most);
  const children: Element[] = [];
  const shadow = shadowOf(element);
  let child = shadow ? shadow.firstElementChild : Reflect.get(Element.prototype, 'firstElementChild', element);
  for (; child && children.length < most; child = Reflect.get(Element.prototype, 'nextElementSibling', child))
    children.push(child);
  return children;
}

export const siblingBefore = (node: Node): Node | null => Reflect.get(Node.prototype, 'previousSibling', node);
export const siblingAfter = (node: Node): Node | null => Reflect.get(Node.prototype, 'nextSibling', node);

/** The element and its ancestors, nearest first. */
export function lineage(element: Element, count = Infinity): Element[] {
  const elements: Element[] = [];
  for (let next: Element | undefined = element; next && elements.length < count; next = parentOf(next)) {
    elements.push(next);
  }
  return elements;
}

/** The element and its nearest ancestors, short of those that stand for the whole page. */
export function surroundings(element: Element, count: number): Element[] {
  const near = lineage(element, count);
  const page = near.findIndex((ancestor) => matches(ancestor, 'body,html,main,[role=main]'));
  return page < 0 ? near : near.slice(0, page);
}

/** The first of the element and its ancestors that passes. */
export function nearest(element: Element, passes: (near: Element) => unknown): Element | undefined {
  let next: Element | undefined = element;
  while (next && !passes(next)) next = parentOf(next);
  return next;
}

export const closest = (element: Element, selector: string): Element | undefined =>
  nearest(element, (near) => matches(near, selector));

export const contains = (outer: Element, inner: Element): boolean => Boolean(nearest(inner, (near) => near === outer));

export const isNear = (element: Element, other: Element, levels: number): boolean =>
  lineage(element, levels + 2).some((near) => lineage(other, levels).includes(near));

export function precedes(first: Node, second: Node): boolean {
  // Nodes in different trees have no order, but their hosts do.
  if (rootOf(first) !== rootOf(second)) {
    const [outerFirst, outerSecond] = [first, second].map((node) => (rootOf(node) as ShadowRoot).host);
    if (outerFirst ?? outerSecond) return precedes(outerFirst ?? first, outerSecond ?? second);
  }
  return Boolean(Node.prototype.compareDocumentPosition.call(first, second) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** The matching elements among `root` and its first `budget` descendants, in order. */
export function within(root: Element, selector: string, budget = 400): Element[] {
  const found: Element[] = [];
  const stack = [root];
  for (let element; budget-- > 0 && (element = stack.pop());) {
    if (matches(element, selector)) found.push(element);
    stack.push(...childrenOf(element, budget).reverse());
  }
  return found;
}
