// The page's shape as it is drawn: through open shadow roots and slots. An element and the wrappers that hold nothing
// else are one level, so that a rule about what is near gives the same answer however many wrappers there are.
import { fromDocument, hasAttribute, matches, rootOf, shadowOf, tagOf, typeOfNode } from '../dom/node.js';
import { LIMITS } from '../model/limits.js';

export const isElement = (node: Node): node is Element => typeOfNode(node) === Node.ELEMENT_NODE;

export const isText = (node: Node): node is Text => typeOfNode(node) === Node.TEXT_NODE;

export function parentOf(element: Element): Element | undefined {
  const parent =
    Reflect.get(Element.prototype, 'assignedSlot', element) ?? Reflect.get(Node.prototype, 'parentElement', element);
  if (parent) return parent;
  const root = Reflect.get(Node.prototype, 'parentNode', element);
  return root ? holderOf(root) : undefined;
}

/** A shadow root's host, or the frame that a document is in. */
const holderOf = (root: Node): Element | undefined =>
  root === document
    ? undefined
    : typeOfNode(root) === Node.DOCUMENT_NODE
      ? (fromDocument(root as Document, 'defaultView')?.frameElement ?? undefined)
      : (root as Partial<ShadowRoot>).host;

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

const isContent = (node: Node): boolean =>
  isElement(node) ? !/^(script|style|template|link)$/.test(tagOf(node)) : isText(node) && /\S/.test(node.data);

/** In the order in which a flex or grid container draws them. */
export function inStyledOrder<Item>(
  items: Item[],
  container: (property: string) => string,
  orderOf: (item: Item) => number,
): Item[] {
  if (!/flex|grid/.test(container('display'))) return items;
  const orders = new Map(items.map((item) => [item, orderOf(item) || 0]));
  const sorted = items.toSorted((a, b) => (orders.get(a) ?? 0) - (orders.get(b) ?? 0));
  return /flex/.test(container('display')) && container('flex-direction') === 'column-reverse'
    ? sorted.reverse()
    : sorted;
}

/** The element that is all that another holds. */
export function onlyChildOf(element: Element): Element | undefined {
  const assigned = assignedTo(element)?.filter(isContent);
  let only: Node | undefined = assigned?.length === 1 ? assigned[0] : undefined;
  let node = assigned ? null : Reflect.get(Node.prototype, 'firstChild', shadowOf(element) ?? element);
  for (; node; node = siblingAfter(node) as ChildNode | null) {
    if (!isContent(node)) continue;
    if (only) return undefined;
    only = node;
  }
  return only && isElement(only) ? only : undefined;
}

/** The element, and what it merely wraps, from the outside in. */
export function wrappedBy(element: Element): Element[] {
  const chain = [element];
  for (let inner; chain.length < LIMITS.depth && (inner = onlyChildOf(chain.at(-1) as Element));) chain.push(inner);
  return chain;
}

const isAnonymous = (element: Element): boolean =>
  /^(div|span|slot)$/.test(tagOf(element)) && !hasAttribute(element, 'role');

/** What an element stands for, without the anonymous wrappers around that. */
export const unwrapped = (element: Element): Element =>
  wrappedBy(element).find((inner, index, all) => !isAnonymous(inner) || index === all.length - 1) ?? element;

/** The things that stand side by side in an element, each unwrapped. */
export function partsOf(element: Element, most?: number): Element[] {
  const chain = wrappedBy(element);
  const end = chain.findIndex((inner, index) => index > 0 && !isAnonymous(inner));
  return childrenOf(chain.at(end < 0 ? -1 : end - 1) ?? element, most).map(unwrapped);
}

/** The element and its ancestors, nearest first. Level 1 is the element with its wrappers, and level 2 adds its group. */
export function lineage(element: Element, levels = Infinity): Element[] {
  const elements = [element];
  for (let next, level = 1; (next = parentOf(elements.at(-1) as Element)); elements.push(next))
    if (levels < Infinity && !onlyChildOf(next) && ++level > levels) break;
  return elements;
}

/** The same, short of the ancestors that stand for the whole page. */
export function surroundings(element: Element, levels = Infinity): Element[] {
  const near = lineage(element, levels);
  const page = near.findIndex((ancestor) => matches(ancestor, 'body,html,main,[role=main]'));
  return page < 0 ? near : near.slice(0, page);
}

/** The outermost wrapper that holds only this element, or else the element. */
export const boxOf = (element: Element): Element => surroundings(element, 1).at(-1) ?? element;

/** The nearest ancestor that holds something besides the element. */
export const groupOf = (element: Element): Element | undefined => parentOf(lineage(element, 1).at(-1) ?? element);

/** What stands beside an element in its parent, nearest first: texts, and elements unwrapped. */
export function* siblingsOf(element: Element, side: 'before' | 'after', most: number): Generator<Element | Text> {
  const step = side === 'before' ? siblingBefore : siblingAfter;
  for (let node = step(element); node && most > 0; node = step(node)) {
    if (!isContent(node)) continue;
    most--;
    yield isElement(node) ? unwrapped(node) : (node as Text);
  }
}

/** The element that stands next to this one, or to its wrappers. */
export const neighbourOf = (element: Element, side: 'before' | 'after'): Element | undefined =>
  [...siblingsOf(boxOf(element), side, 3)].find(isElement);

/** The first of the element and its ancestors that passes. */
export function nearest(element: Element, passes: (near: Element) => unknown): Element | undefined {
  let next: Element | undefined = element;
  while (next && !passes(next)) next = parentOf(next);
  return next;
}

export const closest = (element: Element, selector: string): Element | undefined =>
  nearest(element, (near) => matches(near, selector));

export const contains = (outer: Element, inner: Element): boolean => Boolean(nearest(inner, (near) => near === outer));

export function isNear(element: Element, other: Element, levels: number): boolean {
  const around = new Set(lineage(other, levels));
  return lineage(element, levels + 2).some((near) => around.has(near));
}

export function precedes(first: Node, second: Node): boolean {
  // Nodes in different trees have no order, but their hosts do.
  if (rootOf(first) !== rootOf(second)) {
    const [outerFirst, outerSecond] = [first, second].map((node) => holderOf(rootOf(node)));
    if (outerFirst ?? outerSecond) return precedes(outerFirst ?? first, outerSecond ?? second);
  }
  return Boolean(Node.prototype.compareDocumentPosition.call(first, second) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** The matching elements among `root` and its first `budget` descendants, in order. Wrappers cost nothing. */
export function within(root: Element, selector: string, budget = 400): Element[] {
  const found: Element[] = [];
  const stack = [root];
  for (let element; budget > 0 && (element = stack.pop());) {
    if (matches(element, selector)) found.push(element);
    const children = childrenOf(element, Math.max(budget, 2));
    if (children.length !== 1 || !isAnonymous(element)) budget--;
    stack.push(...children.reverse());
  }
  return found;
}

/** The innermost element that holds an element's first words, short of any control of its own. A person presses there. */
export function holderOfWords(element: Element): Element {
  const [words] = within(element, '*', 40).filter((part) =>
    nodesOf(part).some((node) => isText(node) && /\S/.test(node.data)),
  );
  const path = lineage(words ?? wrappedBy(element).at(-1) ?? element);
  const inner = path.slice(0, path.indexOf(element));
  return (
    inner[inner.findLastIndex((near) => matches(near, 'a[href],button,[role=button],style,script')) + 1] ?? element
  );
}
