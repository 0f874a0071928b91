import { attribute, matches, queryAll, rootOf, tagOf } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { beginsWith, mentions, wordCount } from '../lexicon/match.js';
import { groupBy } from '../model/collections.js';
import { formOf } from '../tree/forms.js';
import { wordingOf } from '../tree/names.js';
import { isInExcluded, perTree, type PageTree } from '../tree/page-tree.js';
import { childrenOf, contains, groupOf, lineage, partsOf } from '../tree/structure.js';
import type { Inventory } from '../tree/walk.js';
import { buttonOf } from './forms.js';
import { addressOf } from './links.js';

const TARGETING = ['aria-controls', 'popovertarget', 'commandfor', 'data-target', 'data-bs-target'];

/** The controls that name each id as their target. Searching the page for each folded control would take minutes. */
const controllersIn = perTree((_, root: ParentNode) => {
  const controls = queryAll(root, TARGETING.map((name) => `[${name}]`).join());
  const pairs = controls.flatMap((control, order) =>
    TARGETING.flatMap((name) => attribute(control, name).match(/[^\s#]+/g) ?? []).map((id) => ({ id, control, order })),
  );
  return groupBy(pairs, ({ id }) => id);
});

/** The control that, by its markup, unfolds the folded region around an element. */
export function openerOf(tree: PageTree, element: Element): Element | undefined {
  const around = lineage(element);
  const outermost = around.findLastIndex((near) => tree.concealment(near));
  const [folded, parent] = [around[outermost], around[outermost + 1]];
  if (!folded || !parent || around.some(tree.isExcluded)) return undefined;
  if (tagOf(parent) === 'details') return childrenOf(parent, 8).find((child) => tagOf(child) === 'summary');
  const controllers = controllersIn(tree, rootOf(element));
  const [named] = around
    .slice(0, outermost + 1)
    .flatMap((near) => controllers.get(attribute(near, 'id'))?.[0] ?? [])
    .sort((a, b) => a.order - b.order);
  const beside = (): Element | undefined =>
    partsOf(groupOf(folded) ?? parent, 8).find(
      (part) => !contains(folded, part) && matches(part, '[aria-expanded=false]'),
    );
  const opener = named?.control ?? beside();
  return opener && tree.isShown(opener) ? opener : undefined;
}

/** Whether the visitor sees the element, or can bring it into view by a control or by pointing at a menu. */
export function isReachable(tree: PageTree, element: Element): boolean {
  const folded = lineage(element).findLast((near) => tree.concealment(near));
  if (!folded) return true;
  const isSubmenu =
    matches(folded, ':is(ul,div):not([hidden])') &&
    lineage(groupOf(folded) ?? folded, 1).some((near) =>
      matches(near, ':is(nav,header,[role=navigation],[role=menubar]) li'),
    );
  return (isSubmenu && !isInExcluded(tree, element)) || openerOf(tree, element) !== undefined;
}

/** A visible button that says it is for searching, and submits nothing: pressing it should bring up a search box. */
export function findSearchOpener(
  tree: PageTree,
  { buttons, links, labels }: Inventory,
  box?: Element,
): Element | undefined {
  const inPlace = links
    .slice(0, 200)
    .filter((link) => !addressOf(tree, link) || /^#[^/]/.test(attribute(link, 'href')));
  const toggles = labels
    .slice(0, 20)
    .filter(
      (label) =>
        attribute(label, 'for') &&
        attribute(label, 'for') !== (box && attribute(box, 'id')) &&
        !wordingOf(tree, label)[0],
    );
  return [...buttons.slice(0, 60), ...inPlace.slice(0, 30), ...(box ? toggles : [])].find((element) => {
    const { wording, code, submits } = buttonOf(tree, element);
    const says =
      wording.length > 0
        ? wording.some(
            (text) =>
              wordCount(text) <= 4 &&
              (beginsWith(text, 'search') || (/^(open|toggle|show)/i.test(text) && mentions(text, 'search'))),
          )
        : MARKUP.search.test(`${code} ${attribute(element, 'for')}`);
    const form = formOf(element);
    return says && !submits && (!form || (box && contains(form, box))) && tree.isShown(element);
  });
}
