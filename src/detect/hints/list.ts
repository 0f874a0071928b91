import { attribute, matches, query, rawText, tagOf } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import type { Ground } from '../../model/clue.js';
import { best } from '../../model/collections.js';
import type { PageTree } from '../../tree/page-tree.js';
import { childrenOf, contains, lineage, nearest, within } from '../../tree/structure.js';
import type { Inventory } from '../../tree/walk.js';
import { addressOf } from '../links.js';
import { findList } from '../list/find-list.js';
import { containerOf, repeatsIn, signatureOf, type Item } from '../list/repeats.js';
import { LIST_CONTAINERS, type ResultList, type SeenLists } from '../list/result-list.js';
import { headingsOf } from '../list/tables.js';

const HINTED: Ground = { id: 'hint-results', reason: 'A hint, or the learnt file, says that these are the results' };

/** What the hints select. */
interface Named {
  containers: Element[];
  items: Element[];
}

const lengthOf = (element: Element): number => rawText(element).replace(/\s+/g, '').length;

const ownItems = (container: Element): Item[] => repeatsIn(container).at(-1) ?? [];

/** Whether its children are of one kind, and are most of what it holds. */
function repeats(container: Element, least: number): boolean {
  const items = ownItems(container);
  const alike = items.filter(([first]) => items[0] && signatureOf(first) === signatureOf(items[0][0]));
  const length = items.flat().reduce((sum, part) => sum + lengthOf(part), 0);
  return alike.length >= least && length * 2 > lengthOf(container);
}

/** An owner may point at a section or a table, whose list is further in. */
function listIn(outer: Element, seen: SeenLists): Element {
  const isKnown = (container: Element): boolean =>
    [...seen.results, seen.latest].some((signature) => signature?.startsWith(`${signatureOf(container)}>`));
  for (let inner: Element | undefined = outer, depth = 0; inner && depth < 8; depth++) {
    if (matches(inner, LIST_CONTAINERS) || (attribute(inner, 'class') && isKnown(inner)) || repeats(inner, 3))
      return inner;
    const children: Element[] = childrenOf(inner, 12);
    if (depth === 0 && repeats(inner, 2) && !query(inner, LIST_CONTAINERS)) break;
    inner = children.find((child) => matches(child, 'table,tbody')) ?? best(children, lengthOf);
    if (inner && !matches(inner, `table,${LIST_CONTAINERS}`) && lengthOf(inner) * 2 < lengthOf(outer)) break;
  }
  return outer;
}

function itemsOf(tree: PageTree, { containers, items }: Named, seen: SeenLists): Item[] {
  const shown = containers.filter(tree.isShown);
  const [outers, members] = [new Set(shown), new Set(items)];
  const isInner = (element: Element, among: Set<Element>): boolean =>
    lineage(element)
      .slice(1)
      .some((near) => among.has(near));
  // A `result` hint that matches nothing in a list that has children is at fault, and leaves the list's own hint in force.
  const named = items.filter((item) => !isInner(item, members) && (outers.size === 0 || isInner(item, outers)));
  if (named.length > 0) return named.map((item) => [item]);
  return shown.filter((outer) => !isInner(outer, outers)).flatMap((outer) => ownItems(listIn(outer, seen)));
}

/** The results as the hints name them. Where they name nothing that is on this page, the scan's own. */
export function* hintedList(
  tree: PageTree,
  { containers }: Inventory,
  named: Named,
  seen: SeenLists,
): Steps<ResultList | undefined> {
  const hasHinted = named.containers.length > 0 || named.items.length > 0;
  if (!hasHinted) return yield* findList(tree, containers, seen);
  const all = itemsOf(tree, named, seen);
  yield;
  const last = all.at(-1)?.[0];
  const headings = last ? headingsOf(last) : [];
  const items = all.filter(([row], index) => index > 0 || !(headings[0] && contains(row, headings[0])));
  const first = items[0]?.[0];
  const container = items[0] && containerOf(items[0]);
  // A search's hits that are open in a popup are what the visitor is looking at.
  const hits = seen.hits?.(tree);
  if (!first || !container || (hits?.popup && !contains(hits.popup, container))) return hits;
  const members = new Set(items.flat());
  return {
    container,
    items,
    headings,
    signature: `${signatureOf(container)}>${tagOf(first)}`,
    hasLinks: items
      .slice(0, 5)
      .flat()
      .some((part) => within(part, 'a[href]').some((link) => addressOf(tree, link))),
    isClear: true,
    isVouched: true,
    isHinted: true,
    isSuggested: false,
    score: Infinity,
    grounds: [HINTED],
    holds: (element) => Boolean(nearest(element, (near) => members.has(near))),
    popup: hits?.popup,
  };
}
