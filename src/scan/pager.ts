import { attribute, keyword, rawText, referenced } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { closest, contains, lineage, nearest, precedes } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import type { Inventory } from '../dom/walk.js';
import { best, indexed } from '../model/collections.js';
import { addressOf } from './links.js';
import { numberRuns, pageNumberIn, pagerContext, pagingIn, type NumberRun } from './page-numbers.js';
import { turnOf, type Direction, type Turn } from './page-turns.js';
import { chromeAround, purposeAround } from './regions.js';
import type { ResultList } from './result-list.js';

export interface Pager {
  /** The best control for each direction, usable or not. */
  turns: Partial<Record<Direction | 'more', Turn>>;
  run: NumberRun | undefined;
  /** Every control that is part of it. */
  elements: Element[];
}

interface Scene {
  view: View;
  list: ResultList | undefined;
  run: NumberRun | undefined;
  turns: Turn[];
}

const ENOUGH = 4;
const MOST_CANDIDATES = 400;

const isNear = (element: Element, other: Element, levels: number): boolean =>
  lineage(element, levels + 2).some((near) => lineage(other, levels).includes(near));

/** Arrows point either way in right-to-left text, and an icon says nothing, so the address or the order decides. */
function directionOf({ view, run, turns }: Scene, turn: Turn): Turn['direction'] {
  if (turn.by === 'words' || /first|last/.test(turn.direction ?? '')) return turn.direction;
  const url = addressOf(view, turn.element);
  const current = run?.current ?? pagingIn(view.url)?.value ?? 1;
  const target = pagingIn(url)?.value;
  if (target !== undefined && Math.abs(target - current) === 1) return target > current ? 'next' : 'previous';
  if (turn.by === 'markup') return turn.direction;
  const row = turns.filter((other) => isNear(other.element, turn.element, 2));
  const isDouble = /»|«|≫|≪|\S\S/.test(rawText(turn.element).trim());
  const isOuter = isDouble && row.some((other) => other !== turn && other.direction === turn.direction);
  if (isOuter) return turn.direction === 'next' ? 'last' : 'first';
  if (turn.direction && keyword(closest(turn.element, '[dir]') ?? turn.element, 'dir') !== 'rtl') return turn.direction;
  const order: Direction[] = row.length === 4 ? ['first', 'previous', 'next', 'last'] : ['previous', 'next'];
  return row.length === order.length ? order[row.indexOf(turn)] : undefined;
}

/** How sure it is that a control pages the results, and does not move a carousel, a calendar or a manual. */
function evidenceFor({ view, list, run }: Scene, turn: Turn): number {
  const { element, by, direction, namesPages } = turn;
  const context = pagerContext(element);
  if (context === 'other' || !view.isRendered(element)) return 0;
  const url = addressOf(view, element);
  const paged = pagingIn(url) !== undefined;
  const staysHere = !url || url.pathname === view.url.pathname;
  const inItem = list?.holds(element) ?? false;
  const byList =
    list && !inItem && isNear(element, list.container, 3) && !chromeAround(lineage(element, 3)[2] ?? element);
  const follows = byList && precedes(list.container, element);
  if (direction === 'more' && (!list || inItem || !(paged || (follows && staysHere)) || purposeAround(view, element)))
    return 0;
  const clues: [unknown, number][] = [
    [by !== 'arrow', 1],
    [run && isNear(element, run.holder, 3), 4],
    [context, list || paged ? 3 : 1],
    [paged, 3],
    [namesPages, list ? 3 : 2],
    [/next|prev/.test(attribute(element, 'rel')), 1],
    [url && staysHere && url.search !== view.url.search, 1.5],
    [!url && by === 'words' && (follows || (byList && list.isClear)), 3],
    [(url ?? context) && follows, 1.5],
    [list && referenced(element, 'aria-controls').some((target) => contains(target, list.container)), 3],
    [inItem, -3],
  ];
  return clues.reduce((sum, [applies, weight]) => (applies ? sum + weight : sum), 0);
}

function bestTurns(scene: Scene): Pager['turns'] {
  const scored = scene.turns.map((turn) => ({
    turn,
    direction: directionOf(scene, turn),
    score: evidenceFor(scene, turn),
  }));
  const pick = (wanted: Turn['direction']): Turn | undefined =>
    best(scored, ({ direction, score }) => (direction === wanted && score >= ENOUGH ? score : 0))?.turn;
  return {
    next: pick('next'),
    previous: pick('previous'),
    first: pick('first'),
    last: pick('last'),
    more: pick('more'),
  };
}

export function* findPager(
  view: View,
  { links, buttons }: Inventory,
  list: ResultList | undefined,
): Steps<Pager | undefined> {
  const numbered: [Element, number][] = [];
  const turns: Turn[] = [];
  const isInside = insideOf(list);
  for (const [index, element] of indexed([...links, ...buttons])) {
    if (index % 64 === 0) yield;
    if (isInside(element)) continue;
    const text = rawText(element).trim().replace(/\s+/g, ' ');
    if (text.length > 60 || numbered.length + turns.length > MOST_CANDIDATES) continue;
    const number = pageNumberIn(text.replace(/^page /i, '') || attribute(element, 'value'));
    const turn = number === undefined ? turnOf(view, element, text) : undefined;
    if (number !== undefined) numbered.push([element, number]);
    else if (turn) turns.push(turn);
  }
  yield;
  const isBeside = (run: NumberRun): boolean =>
    turns.some((turn) => turn.direction && isNear(turn.element, run.holder, 2));
  const run = best(numberRuns(view, numbered), (each) => {
    const score =
      each.score +
      (isBeside(each) ? 2 : 0) +
      (list ? 1 : 0) -
      (list?.holds(each.holder) ? 3 : 0) -
      (each.current ? 0 : 3);
    return score >= 3 && view.isRendered(each.holder) ? score : 0;
  });
  yield;
  const found = bestTurns({ view, list, run, turns });
  const elements = [...Object.values(found).flatMap((turn) => turn?.element ?? []), ...(run?.pages.values() ?? [])];
  return elements.length > 0 ? { turns: found, run, elements } : undefined;
}

/** The links in the middle of a long, clear list are its items' own. Its first and last rows may be the pager. */
function insideOf(list: ResultList | undefined): (element: Element) => unknown {
  const middle = new Set(list?.isClear ? list.items.slice(2, -2).flat() : []);
  return (element) => middle.size > 4 && nearest(element, (near) => middle.has(near));
}
