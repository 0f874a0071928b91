import { attribute, referenced } from '../../dom/node.js';
import { sumOf, weigh, type Clue, type Weighed } from '../../model/clue.js';
import type { PageTree } from '../../tree/page-tree.js';
import { contains, isNear, lineage, parentOf, precedes } from '../../tree/structure.js';
import { addressOf } from '../links.js';
import type { ResultList } from '../list/result-list.js';
import { chromeAround, purposeAround } from '../regions.js';
import { pagerContext, pagingIn, type NumberRun } from './numbers.js';
import type { Turn } from './turns.js';

export interface Candidates {
  tree: PageTree;
  list: ResultList | undefined;
  run: NumberRun | undefined;
  turns: Turn[];
}

interface TurnFacts extends Candidates, Turn {
  url: URL | undefined;
  isInPager: boolean;
  isPaged: boolean;
  staysHere: boolean;
  isInItem: boolean;
  isByList: boolean;
  followsList: boolean;
}

export const ENOUGH_FOR_TURN = 4;
const ENOUGH_FOR_RUN = 3;

/** These are added. */
const TURN_CLUES: Clue<TurnFacts>[] = [
  { id: 'turn-named', reason: 'It names a direction', weight: 1, holds: (it) => it.by !== 'arrow' },
  {
    id: 'turn-by-numbers',
    reason: 'It is beside page numbers',
    weight: 4,
    holds: (it) => it.run && isNear(it.element, it.run.holder, 3),
  },
  {
    id: 'turn-in-pager',
    reason: 'Its markup says pager',
    weight: (it) => (it.list || it.isPaged ? 3 : 1),
    holds: (it) => it.isInPager,
  },
  { id: 'turn-paged', reason: 'Its address has a page number', weight: 3, holds: (it) => it.isPaged },
  {
    id: 'turn-says-page',
    reason: 'Its label says page',
    weight: (it) => (it.list ? 3 : 2),
    holds: (it) => it.namesPages,
  },
  {
    id: 'turn-rel',
    reason: 'Its rel names a direction',
    weight: 1,
    holds: (it) => /next|prev/.test(attribute(it.element, 'rel')),
  },
  {
    id: 'turn-query',
    reason: 'It changes only the query',
    weight: 1.5,
    holds: (it) => it.url && it.staysHere && it.url.search !== it.tree.url.search,
  },
  {
    id: 'turn-button',
    reason: 'It is a button beside the results',
    weight: 3,
    holds: (it) => !it.url && it.by === 'words' && (it.followsList || (it.isByList && it.list?.isClear)),
  },
  {
    id: 'turn-after-list',
    reason: 'It is after the results',
    weight: 1.5,
    holds: (it) => (it.url ?? it.isInPager) && it.followsList,
  },
  {
    id: 'turn-controls-list',
    reason: 'It controls the results',
    weight: 3,
    holds: ({ list, element }) =>
      list && referenced(element, 'aria-controls').some((target) => contains(target, list.container)),
  },
  { id: 'turn-in-result', reason: 'It is a part of one result', weight: -3, holds: (it) => it.isInItem },
];

/** These are added. */
const RUN_CLUES: Clue<Candidates & { row: NumberRun }>[] = [
  { id: 'run-in-pager', reason: 'The numbers are in a pager', weight: 3, holds: ({ row }) => row.isInPager },
  { id: 'run-paged', reason: 'The numbers are in their addresses', weight: 3, holds: ({ row }) => row.isPaged },
  { id: 'run-marked', reason: 'The numbers have one that is marked', weight: 2, holds: ({ row }) => row.isMarked },
  { id: 'run-alike', reason: 'The numbers have like addresses', weight: 1, holds: ({ row }) => row.isAlike },
  {
    id: 'run-by-turn',
    reason: 'The numbers are beside an arrow',
    weight: 2,
    holds: ({ row, turns }) => turns.some((turn) => turn.direction && isNear(turn.element, row.holder, 2)),
  },
  { id: 'run-with-list', reason: 'The page has results', weight: 1, holds: ({ list }) => list },
  {
    id: 'run-in-result',
    reason: 'The numbers are in one result',
    weight: -3,
    holds: ({ row, list }) => list?.holds(row.holder),
  },
  { id: 'run-adrift', reason: 'The numbers have no current one', weight: -3, holds: ({ row }) => !row.current },
];

/** The clues that a control pages the results, and does not move a carousel, a calendar or a manual. */
export function weighTurn(candidates: Candidates, turn: Turn): Weighed[] {
  const { tree, list } = candidates;
  const { element } = turn;
  const context = pagerContext(element);
  if (context === 'other' || !tree.isRendered(element)) return [];
  const url = addressOf(tree, element);
  const isPaged = pagingIn(url) !== undefined;
  const staysHere = !url || url.pathname === tree.url.pathname;
  const isInItem = list?.holds(element) ?? false;
  const isByList =
    !!list &&
    !isInItem &&
    isNear(element, list.container, 3) &&
    !chromeAround(parentOf(lineage(element, 2).at(-1) ?? element) ?? element);
  const followsList = isByList && precedes(list.container, element);
  const mayAddMore = (): unknown =>
    list && !isInItem && (isPaged || (followsList && staysHere)) && !purposeAround(tree, element);
  if (turn.direction === 'more' && !mayAddMore()) return [];
  const facts = { url, isInPager: context === 'pager', isPaged, staysHere, isInItem, isByList, followsList };
  return weigh(TURN_CLUES, { ...candidates, ...turn, ...facts });
}

/** The clues that a row of numbers counts pages, if they suffice. */
export function weighRun(candidates: Candidates, row: NumberRun): Weighed[] {
  const clues = weigh(RUN_CLUES, { ...candidates, row });
  return sumOf(clues) >= ENOUGH_FOR_RUN && candidates.tree.isRendered(row.holder) ? clues : [];
}
