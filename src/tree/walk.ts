import { hasAttribute, matches, queryAll, shadowOf, tagOf } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { LIMITS } from '../model/limits.js';
import { bodyOf, type PageTree } from './page-tree.js';
import { EDITABLE, roleOf } from './roles.js';
import { childrenOf, closest, within } from './structure.js';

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
const OPAQUE = /^(script|style|template|noscript|math|select|textarea|datalist)$/;
const CONTROL_ROLES =
  /^(textbox|searchbox|combobox|listbox|checkbox|switch|radio|radiogroup|tablist|slider|spinbutton)$/;
/** Older lists open from a button without the role. One that takes no focus is only another's arrow. */
export const OPENS_LIST = '[aria-haspopup=listbox]:is(button,[role=button],[readonly]):not([tabindex="-1"])';

function kindOf(element: Element, tag: string): Kind | undefined {
  if (tag === 'input') {
    return /^(submit|image|button|reset)$/.test((element as HTMLInputElement).type) ? 'buttons' : 'controls';
  }
  if (tag === 'form' || !Element.prototype.hasAttributes.call(element)) return KIND_BY_TAG.get(tag);
  const role = hasAttribute(element, 'role') ? roleOf(element) : '';
  const isInGroup = role === 'radio' && closest(element, '[role=radiogroup i]');
  if ((CONTROL_ROLES.test(role) && !isInGroup) || ((role || tag === 'button') && matches(element, OPENS_LIST)))
    return 'controls';
  if (tag === 'a') return hasAttribute(element, 'href') ? 'links' : 'buttons';
  if (role === 'button' || role === 'link') return 'buttons';
  if (KIND_BY_TAG.has(tag)) return KIND_BY_TAG.get(tag);
  if (hasAttribute(element, 'contenteditable') && matches(element, EDITABLE)) return 'controls';
  return tag === 'li' && hasAttribute(element, 'tabindex') && within(element, '*', 2).length < 2
    ? 'buttons'
    : undefined;
}

/** One pass over the page, with an explicit stack and a budget. Excluded subtrees are not entered. */
export function* walk(tree: PageTree): Steps<Inventory> {
  const found: Inventory = {
    roots: [tree.document],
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
  let [visited, wrappers] = [0, 0];

  const visit = (element: Element): void => {
    visited++;
    if (tree.isExcluded(element)) return void found.excluded.push(element);
    const tag = tagOf(element);
    const kind = kindOf(element, tag);
    if (kind) found[kind].push(element);
    const shadow = shadowOf(element);
    if (shadow) found.roots.push(shadow);
    const children = OPAQUE.test(tag) ? [] : tag === 'svg' ? queryAll(element, '[role=slider]') : childrenOf(element);
    if (children.length === 0) return;
    if (open.length >= LIMITS.depth) return void (found.partial = true);
    // A wrapper is no level, and no container of its own.
    const isWrapper =
      children.length === 1 && /^(div|span)$/.test(tag) && !matches(element, '[class],[id],[role],[data-wcc]');
    wrappers += Number(isWrapper);
    if (isWrapper) return void open.at(-1)?.waiting.push(...children);
    const counts = { children: children.length, descendants: visited - wrappers, links: found.links.length };
    open.push({ container: { element, depth: open.length, ...counts }, waiting: children.reverse() });
  };

  visit(bodyOf(tree));
  for (let top; (top = open.at(-1));) {
    const next = top.waiting.pop();
    if (next && visited < LIMITS.elements) {
      visit(next);
      if (visited % 128 === 0) yield;
      continue;
    }
    if (next) found.partial = true;
    open.pop();
    top.container.descendants = visited - wrappers - top.container.descendants;
    top.container.links = found.links.length - top.container.links;
    found.containers.push(top.container);
  }
  return found;
}
