import { routeOf } from '../../dom/address.js';
import { attribute, matches, queryAll, rawText, tagOf } from '../../dom/node.js';
import { mapped, where, type Steps } from '../../dom/steps.js';
import { weigh, type Clue } from '../../model/clue.js';
import { best, indexed } from '../../model/collections.js';
import { digest } from '../../model/text.js';
import type { PageTree } from '../../tree/page-tree.js';
import { codeOf, OVERLAYS } from '../../tree/roles.js';
import { closest, contains } from '../../tree/structure.js';
import type { Container } from '../../tree/walk.js';
import { ignoresQuery } from './no-list.js';
import { repeatsIn, type Item } from './repeats.js';
import { asResultList, MARKED, type ResultList, type SeenLists } from './result-list.js';

const CANDIDATES = 80;

/** The first of these that holds multiplies a list's score, in the contest with the others. */
const RIVAL_CLUES: Clue<{ tree: PageTree; list: ResultList; lists: ResultList[]; seen: SeenLists }>[] = [
  {
    id: 'in-result',
    reason: 'It is a part of one result',
    weight: 0.01,
    holds: ({ list, lists, seen }) =>
      lists.some(
        (outer) => seen.results.includes(outer.signature) && outer.items.length === 1 && outer.holds(list.container),
      ),
  },
  {
    id: 'wraps-list',
    reason: 'It only wraps a list of results, and their count',
    weight: 0.01,
    holds: ({ list, lists }) =>
      list.items.length < 4 &&
      !matches(list.container, 'ul,ol,tbody') &&
      lists.some(
        ({ container }) =>
          matches(container, 'ul,ol') && /\b(results|hits)\b/.test(codeOf(container)) && list.holds(container),
      ),
  },
  {
    id: 'ignores-query',
    reason: 'It has no word of the query, and another list has',
    weight: 0.1,
    holds: ({ tree, list, lists }) =>
      !list.isVouched &&
      ignoresQuery(tree, list) &&
      lists.some((other) => other.hasLinks && !ignoresQuery(tree, other)),
  },
  {
    id: 'around-list',
    reason: 'An item has a longer list',
    weight: 0.25,
    holds: ({ list, lists }) =>
      list.items.length < 7 &&
      !list.isVouched &&
      lists.some(
        (inner) =>
          inner.items.length > list.items.length + 1 && inner.score > list.score / 3 && list.holds(inner.container),
      ),
  },
];

/** The containers worth a close look: the largest few of each kind, with those that name themselves first. */
function* shortlist(containers: Container[]): Steps<Element[]> {
  const kinds = new Map<string, { element: Element; rank: number }[]>();
  for (const [index, { element, depth, children, descendants, links }] of indexed(containers)) {
    if (index % 256 === 0) yield;
    if (descendants < 2 && !/^(ul|ol)$/.test(tagOf(element)) && !attribute(element, 'id')) continue;
    const name = attribute(element, 'class') + attribute(element, 'data-wcc');
    const key = `${depth}${tagOf(element)}${name.replace(/\d+/g, '')}`;
    const named = /result|hits/i.test(name + attribute(element, 'id')) || tagOf(element) === 'tbody';
    const rank =
      Math.min(children, 30) * Math.min(descendants / children, 10) * (links > 0 ? 1 : 0.5) + (named ? 100 : 0);
    const kept = kinds.get(key) ?? [];
    if (kept.length < 3 || rank > (kept[2]?.rank ?? 0)) {
      kinds.set(key, [...kept, { element, rank }].sort((a, b) => b.rank - a.rank).slice(0, 3));
    }
  }
  const inContent = yield* where(
    [...kinds.values()].flat(),
    ({ element }) => !closest(element, 'nav,footer,[role=navigation]') || closest(element, `${OVERLAYS},${MARKED}`),
  );
  return inContent
    .sort((a, b) => b.rank - a.rank)
    .slice(0, CANDIDATES)
    .map(({ element }) => element);
}

/** The same list with the same entries, whatever their counts. */
const identityOf = ({ signature, items }: ResultList): string =>
  digest(
    signature +
      items
        .slice(0, 3)
        .map(([element]) =>
          rawText(element)
            .slice(0, 200)
            .replace(/[\d\s]/g, ''),
        )
        .join(),
  );

/** A list that stood beside the results may be another page's main list, though not that of a search which it ignores. */
function isSideList(tree: PageTree, list: ResultList, { beside = [] }: SeenLists): boolean {
  const own = list.isVouched || beside.length === 0 ? undefined : identityOf(list);
  const routes = beside.flatMap((entry) => (entry.startsWith(`${own} `) ? entry.split(' ').slice(1) : []));
  return routes.includes(digest(routeOf(tree.url))) || (routes.length > 0 && ignoresQuery(tree, list));
}

/** A list in a dialog only covers the page's own. */
function rivalsOf(tree: PageTree, winner: ResultList, lists: ResultList[]): string[] {
  const overlaps = (outer: ResultList, inner: ResultList): boolean =>
    contains(outer.container, inner.container) || outer.holds((inner.items[0] as Item)[0]);
  const isApart = (list: ResultList): boolean => !list.isVouched && !overlaps(winner, list) && !overlaps(list, winner);
  return winner.grounds.some(({ id }) => id === 'popup') || closest(winner.container, OVERLAYS)
    ? []
    : lists.filter(isApart).map((list) => `${identityOf(list)} ${digest(routeOf(tree.url))}`);
}

/** Every list that could be the results. */
export function* listsAmong(tree: PageTree, containers: Container[], seen: SeenLists): Steps<ResultList[]> {
  const lists: ResultList[] = [];
  const hint = queryAll(tree.document, MARKED).some((marked) => tree.isShown(marked));
  for (const container of yield* shortlist(containers)) {
    yield;
    if (hint && !closest(container, MARKED)) continue;
    for (const items of repeatsIn(container)) {
      yield;
      const list = asResultList(tree, container, items, seen);
      if (list && !isSideList(tree, list, seen)) lists.push(list);
    }
  }
  return lists;
}

export function* findList(tree: PageTree, containers: Container[], seen: SeenLists): Steps<ResultList | undefined> {
  const hits = seen.hits?.(tree);
  if (hits) return hits;
  const lists = yield* listsAmong(tree, containers, seen);
  const ranked = yield* mapped(lists, (list) => {
    const [clue] = weigh(RIVAL_CLUES, { tree, list, lists, seen });
    return {
      list: clue ? { ...list, grounds: [...list.grounds, clue] } : list,
      rank: list.score * (clue?.weight ?? 1),
    };
  });
  const winner = best(ranked, ({ rank }) => rank)?.list;
  return winner && { ...winner, rivals: rivalsOf(tree, winner, lists) };
}
