import { attribute, keyword, rawText, rootOf } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { closest, isNear, nearest } from '../../dom/tree.js';
import type { View } from '../../dom/view.js';
import type { Inventory } from '../../dom/walk.js';
import { sumOf, type Ground, type Weighed } from '../../model/clue.js';
import { best, indexed } from '../../model/collections.js';
import { addressOf } from '../links.js';
import type { ResultList } from '../list/result-list.js';
import { numberRuns, pageNumberIn, pagingIn, type NumberRun } from './numbers.js';
import { weighRun, weighTurn, type Candidates } from './pager-clues.js';
import { DIRECTIONS, turnOf, type Direction, type Turn } from './turns.js';

export interface Pager {
  /** The best control for each direction, usable or not. */
  turns: Partial<Record<Direction | 'more', Turn>>;
  run: NumberRun | undefined;
  /** Every control that is part of it. */
  elements: Element[];
  /** The clues by which those were chosen. */
  grounds: Ground[];
}

const MOST_CANDIDATES = 400;

/** Arrows point either way in right-to-left text, and an icon says nothing, so the address or the order decides. */
function directionOf({ view, run, turns }: Candidates, turn: Turn): Turn['direction'] {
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

function bestOf<Candidate extends { clues: Weighed[] }>(candidates: Candidate[]): Candidate | undefined {
  return best(candidates, ({ clues }) => sumOf(clues));
}

export function* findPager(
  view: View,
  { links, buttons }: Inventory,
  list: ResultList | undefined,
): Steps<Pager | undefined> {
  const numbered: [Element, number][] = [];
  const turns: Turn[] = [];
  const isInside = insideOf(list);
  let pageSize = 0;
  for (const [index, element] of indexed([...links, ...buttons])) {
    if (index % 64 === 0) yield;
    if (isInside(element)) continue;
    // A custom button's words are in its host.
    const text = (rawText(element).trim() || rawText((rootOf(element) as ShadowRoot).host ?? element).trim()).replace(
      /\s+/g,
      ' ',
    );
    if (text.length > 60 || numbered.length + turns.length > MOST_CANDIDATES) continue;
    // Pages may be labelled by the results that they hold, as in "11–20".
    const [, from = NaN, to = NaN] = /^(\d+) ?[-–] ?(\d+)$/.exec(text)?.map(Number) ?? [];
    pageSize ||= to - from + 1;
    const number =
      (from - 1) % pageSize === 0
        ? (from - 1) / pageSize + 1
        : pageNumberIn(text.replace(/^page /i, '') || attribute(element, 'value'));
    const turn = number === undefined ? turnOf(view, element, text) : undefined;
    if (number !== undefined) numbered.push([element, number]);
    else if (turn) turns.push(turn);
  }
  yield;
  const candidates: Candidates = { view, list, run: undefined, turns };
  const bestRun = bestOf(numberRuns(view, numbered).map((run) => ({ run, clues: weighRun(candidates, run) })));
  const run = (candidates.run = bestRun?.run);
  yield;
  const weighed = turns.map((turn) => ({
    turn,
    direction: directionOf(candidates, turn),
    clues: weighTurn(candidates, turn),
  }));
  const chosen = [...DIRECTIONS, 'more'].flatMap(
    (wanted) => bestOf(weighed.filter(({ direction }) => direction === wanted)) ?? [],
  );
  const elements = [...chosen.map(({ turn }) => turn.element), ...(run?.pages.values() ?? [])];
  if (elements.length === 0) return undefined;
  return {
    turns: Object.fromEntries(chosen.map(({ direction, turn }) => [direction as string, turn])),
    run,
    elements,
    grounds: [...chosen, bestRun].flatMap((each) => each?.clues ?? []),
  };
}

/** The links in the middle of a long, clear list are its items' own. Its first and last rows may be the pager. */
function insideOf(list: ResultList | undefined): (element: Element) => unknown {
  const middle = new Set(list?.isClear ? list.items.slice(2, -2).flat() : []);
  return (element) => middle.size > 4 && nearest(element, (near) => middle.has(near));
}
