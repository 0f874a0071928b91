import { attribute, keyword, query, rawText, rootOf } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { sumOf, type Ground, type Weighed } from '../../model/clue.js';
import { best, groupBy, indexed } from '../../model/collections.js';
import { looksPressable, type PageTree } from '../../tree/page-tree.js';
import {
  closest,
  isElement,
  isNear,
  nearest,
  parentOf,
  siblingsOf,
  surroundings,
  within,
} from '../../tree/structure.js';
import type { Inventory } from '../../tree/walk.js';
import { addressOf } from '../links.js';
import { signatureOf } from '../list/repeats.js';
import type { ResultList } from '../list/result-list.js';
import { numberRuns, pageNumberIn, pagingIn, type NumberRun } from './numbers.js';
import { ENOUGH_FOR_TURN, weighRun, weighTurn, type Candidates } from './pager-clues.js';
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
const REAL_CONTROLS =
  'a,button,label,input,select,li[tabindex],[role=button],[role=link],[role=tab],[role=option],[role=combobox]';

/** Arrows point either way in right-to-left text, and an icon says nothing, so the address or the order decides. */
function directionOf({ tree, run, turns }: Candidates, turn: Turn): Turn['direction'] {
  if (turn.by === 'words' || /first|last/.test(turn.direction ?? '')) return turn.direction;
  const url = addressOf(tree, turn.element);
  const current = run?.current ?? pagingIn(tree.url)?.value ?? 1;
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

/** The small things beside the results that have no role, and are made to be pressed. */
function pressablesBeside(tree: PageTree, list: ResultList | undefined): Element[] {
  const blocks = (list ? surroundings(list.container, 3) : []).flatMap((near) =>
    (['after', 'before'] as const).flatMap((side) => [...siblingsOf(near, side, 2)].filter(isElement)),
  );
  const isOne = (part: Element): boolean =>
    /^\s*(\S+( \S+)?)?\s*$/.test(rawText(part).slice(0, 200)) &&
    within(part, '*', 5).length < 4 &&
    !closest(part, REAL_CONTROLS) &&
    !query(part, REAL_CONTROLS) &&
    looksPressable(tree, part);
  const found = new Set(blocks.flatMap((block) => within(block, 'div,span,li,i,b,img', 80)).filter(isOne));
  // A cursor is inherited, so the outermost is the control.
  return [...found].filter((part) => !found.has(parentOf(part) as Element));
}

interface Weighing {
  turns: { turn: Turn; direction: Turn['direction']; clues: Weighed[] }[];
  numbers: { run: NumberRun; clues: Weighed[] } | undefined;
}

/** Each control that may turn the page, and the likeliest row of numbers, with their clues. */
export function* weighPager(
  tree: PageTree,
  { links, buttons }: Inventory,
  list: ResultList | undefined,
): Steps<Weighing> {
  const numbered: [Element, number][] = [];
  const turns: Turn[] = [];
  const isInside = insideOf(list);
  let pageSize = 0;
  const unmarked = new Set(pressablesBeside(tree, list));
  for (const [index, element] of indexed([...links, ...buttons, ...unmarked])) {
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
    const turn = number === undefined ? turnOf(tree, element, text) : undefined;
    if (number !== undefined) numbered.push([element, number]);
    else if (turn) turns.push(turn);
  }
  yield;
  const candidates: Candidates = { tree, list, run: undefined, turns };
  // A row of numbers with no role may as well be a rating.
  const isSure = ({ pages, isInPager, holder }: NumberRun): boolean =>
    isInPager ||
    ![...pages.values()].some((page) => unmarked.has(page)) ||
    turns.some(({ element }) => isNear(element, holder, 1));
  const bestRun = bestOf(
    numberRuns(tree, numbered)
      .filter(isSure)
      .map((run) => ({ run, clues: weighRun(candidates, run) })),
  );
  candidates.run = bestRun?.run;
  yield;
  const weighed: Weighing['turns'] = [];
  // Each is compared with all the others.
  for (const turn of turns)
    yield void weighed.push({ turn, direction: directionOf(candidates, turn), clues: weighTurn(candidates, turn) });
  return { turns: weighed, numbers: bestRun };
}

export function* findPager(
  tree: PageTree,
  inventory: Inventory,
  list: ResultList | undefined,
): Steps<Pager | undefined> {
  const { turns, numbers } = yield* weighPager(tree, inventory, list);
  const run = numbers?.run;
  const weighed = turns.filter(({ clues }) => sumOf(clues) >= ENOUGH_FOR_TURN);
  const chosen = [...DIRECTIONS, 'more'].flatMap(
    (wanted) => bestOf(weighed.filter(({ direction }) => direction === wanted)) ?? [],
  );
  const elements = [...chosen.map(({ turn }) => turn.element), ...(run?.pages.values() ?? [])];
  if (elements.length === 0) return undefined;
  return {
    turns: Object.fromEntries(chosen.map(({ direction, turn }) => [direction as string, turn])),
    run,
    elements,
    grounds: [...chosen, numbers].flatMap((each) => each?.clues ?? []),
  };
}

/** The links in the middle of a long, clear list are its items' own. Its first and last rows may be the pager. */
function insideOf(list: ResultList | undefined): (element: Element) => unknown {
  const kinds = groupBy(list?.isClear ? list.items.slice(2, -2) : [], ([first]) => signatureOf(first));
  const middle = new Set([...kinds.values()].filter(({ length }) => length > 1).flat(2));
  return (element) => middle.size > 4 && nearest(element, (near) => middle.has(near));
}
