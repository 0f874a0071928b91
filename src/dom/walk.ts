import { LIMITS } from '../model/limits.js';
import { attribute, hasAttribute, matches, shadowOf, tagOf } from './node.js';
import type { Steps } from './steps.js';
import { childrenOf } from './tree.js';
import { bodyOf, type View } from './view.js';

/** An element with children, measured so that lists can be ranked without another walk. */
export interface Container {
  element: Element;
  depth: number;
  children: number;
  descendants: number;
  links: number;
}

/** The page's elements by kind, in the order in which they are rendered. */
export interface Inventory {
  roots: (Document | ShadowRoot)[];
  forms: Element[];
  controls: Element[];
  labels: Element[];
  links: Element[];
  buttons: Element[];
  frames: Element[];
  excluded: Element[];
  containers: Container[];
  partial: boolean;
}

type Kind = 'forms' | 'controls' | 'labels' | 'links' | 'buttons' | 'frames';

const KIND_BY_TAG = new Map<string, Kind>([
  ['form', 'forms'],
  ['select', 'controls'],
  ['textarea', 'controls'],
  ['label', 'labels'],
  ['button', 'buttons'],
  ['summary', 'buttons'],
  ['iframe', 'frames'],
  ['frame', 'frames'],
]);
const OPAQUE = /^(script|style|template|noscript|svg|math|select|textarea|datalist)$/;

function kindOf(element: Element, tag: string, controlSelector: string): Kind | undefined {
  if (tag === 'input') {
    return /^(submit|image|button|reset)$/.test((element as HTMLInputElement).type) ? 'buttons' : 'controls';
  }
  if (!Element.prototype.hasAttributes.call(element)) return KIND_BY_TAG.get(tag);
  const role = attribute(element, 'role');
  const mayBeControl = role || tag === 'button' || hasAttribute(element, 'contenteditable');
  if (mayBeControl && tag !== 'form' && matches(element, controlSelector)) return 'controls';
  if (tag === 'a') return hasAttribute(element, 'href') ? 'links' : 'buttons';
  const isBareItem = tag === 'li' && hasAttribute(element, 'tabindex') && childrenOf(element, 1).length === 0;
  if (role === 'button' || role === 'link' || isBareItem) return 'buttons';
  return KIND_BY_TAG.get(tag);
}

/** One pass over the page, with an explicit stack and a budget. Excluded subtrees are not entered. */
export function* walk(view: View, controlSelector: string): Steps<Inventory> {
  const found: Inventory = {
    roots: [view.document],
    forms: [],
    controls: [],
    labels: [],
    links: [],
    buttons: [],
    frames: [],
    excluded: [],
    containers: [],
    partial: false,
  };
  // While a container is open, its counts hold the totals at its start.
  const open: { container: Container; waiting: Element[] }[] = [];
  let visited = 0;

  const visit = (element: Element): void => {
    visited++;
    if (view.isExcluded(element)) return void found.excluded.push(element);
    const tag = tagOf(element);
    const kind = kindOf(element, tag, controlSelector);
    if (kind) found[kind].push(element);
    const shadow = shadowOf(element);
    if (shadow) found.roots.push(shadow);
    const children = OPAQUE.test(tag) ? [] : childrenOf(element);
    if (children.length === 0) return;
    if (open.length >= LIMITS.depth) return void (found.partial = true);
    const counts = { children: children.length, descendants: visited, links: found.links.length };
    open.push({ container: { element, depth: open.length, ...counts }, waiting: children.reverse() });
  };

  visit(bodyOf(view));
  for (let top; (top = open.at(-1));) {
    const next = top.waiting.pop();
    if (next && visited < LIMITS.elements) {
      visit(next);
      if (visited % 128 === 0) yield;
      continue;
    }
    if (next) found.partial = true;
    open.pop();
    top.container.descendants = visited - top.container.descendants;
    top.container.links = found.links.length - top.container.links;
    found.containers.push(top.container);
  }
  return found;
}
