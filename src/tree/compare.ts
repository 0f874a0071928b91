// Press, compare, and take what has appeared for the popup. That needs no knowledge of how a library draws one.
import { isConnected, matches, query, queryAll, rawText, referenced } from '../dom/node.js';
import type { PageTree } from './page-tree.js';
import { FIELDS, MENUS, OVERLAYS } from './roles.js';
import {
  childrenOf,
  closest,
  contains,
  groupOf,
  isElement,
  isText,
  lineage,
  precedes,
  surroundings,
  within,
  wrappedBy,
} from './structure.js';
import { floats } from './visibility.js';

export const POPUPS = `${OVERLAYS},[role=alertdialog],[role=listbox],[role=menu],[role=tree]`;
const MOST_CHANGES = 300;
const MOST_NEAR = 400;

/** The elements that a control says that it opens. */
export const popupsOf = (control: Element): Element[] => [
  ...referenced(control, 'aria-controls'),
  ...referenced(control, 'aria-owns'),
];

/** Whether it is drawn above the page. */
export const isLayer = (tree: PageTree, element: Element): boolean =>
  floats(tree.styleOf(element)) || matches(element, POPUPS);

/** The whole of what floats above the page, with any buttons beside the list. */
function layerOf(tree: PageTree, part: Element, trigger: Element): Element | undefined {
  const own = new Set(lineage(trigger));
  return lineage(part)
    .filter((near) => !own.has(near))
    .findLast((near) => isLayer(tree, near));
}

export interface Comparison {
  /** What has come up since the comparison began, the surest first. */
  appeared(now: PageTree): Element[];
  /** The first part, apart from the trigger, that has been given new content. */
  redrawn(now: PageTree): Element | undefined;
  stop(): void;
}

/** A tree is read only as it is asked, so this notes what is hidden near the trigger, and then follows the page's changes. */
export function compareFrom(before: PageTree, roots: ParentNode[], trigger: Element): Comparison {
  const marked = (): Element[] => roots.flatMap((root) => queryAll(root, POPUPS));
  const standing = new Set(marked().filter(before.isShown));
  const area = surroundings(trigger, 3).at(-1) ?? trigger;
  const folded = within(area, '*', MOST_NEAR).filter((part) => before.concealment(part) && !before.isExcluded(part));
  const [changed, added, rewritten] = [new Set<Element>(), new Set<Element>(), new Set<Element>()];
  const changes = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      if (type === 'attributes' && isElement(target)) changed.add(target);
      if (isElement(target) && [...addedNodes].some(isText)) rewritten.add(target);
      for (const node of [...addedNodes].filter(isElement)) for (const set of [changed, added]) set.add(node);
    }
  });
  for (const root of roots) changes.observe(root, { subtree: true, childList: true, attributes: true });
  return {
    appeared(now) {
      const named = lineage(trigger, 2).flatMap(popupsOf);
      const recent = [...changed]
        .slice(-MOST_CHANGES)
        .filter((part) => isConnected(part) && !closest(part, 'tr,[role=row]'));
      const unfolded = folded.filter(now.isShown);
      const parts = [
        ...named,
        ...marked().filter((popup) => !standing.has(popup)),
        ...unfolded,
        ...recent.flatMap((part) =>
          wrappedBy(part)
            .slice(-1)
            .flatMap((inner) => [inner, ...childrenOf(inner, 3)]),
        ),
      ];
      // A native box that is hidden under a drawn one floats too.
      const isDrawn = (layer: Element): boolean => !matches(layer, FIELDS) && now.concealment(layer) !== 'offstage';
      const layers = parts.flatMap((part) => layerOf(now, part, trigger) ?? []).filter(isDrawn);
      // A list that is there only for screen readers has the choices that are drawn beside it.
      const holders = named.flatMap((popup) => (now.concealment(popup) === 'offstage' && groupOf(popup)) || []);
      const grids = matches(trigger, '[aria-haspopup=grid]') ? named : [];
      const group = groupOf(trigger) ?? trigger;
      const inLine = [...unfolded, ...recent.filter((part) => added.has(part))].filter(
        (part) => (contains(group, part) || named.includes(part)) && !query(part, 'a[href],table'),
      );
      return [...new Set([...layers, ...grids, ...holders, ...inLine])].filter(
        (layer) => !contains(layer, trigger) && (!standing.has(layer) || named.some((popup) => contains(layer, popup))),
      );
    },
    redrawn: (now) =>
      [...added, ...rewritten]
        .slice(0, MOST_CHANGES)
        .filter((part) => isConnected(part) && rawText(part).trim() && now.isShown(part) && !contains(part, trigger))
        .filter((part) => !contains(trigger, part) && !closest(part, MENUS))
        .sort((a, b) => (precedes(a, b) ? -1 : 1))[0],
    stop: () => changes.disconnect(),
  };
}
