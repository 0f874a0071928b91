import { beginsWith, mentions } from '../../lexicon/match.js';
import type { Ground } from '../../model/clue.js';
import { wordingOf } from '../../tree/names.js';
import type { PageTree } from '../../tree/page-tree.js';
import { isNear } from '../../tree/structure.js';
import type { Pager } from '../pager/find-pager.js';
import type { Turn } from '../pager/turns.js';

/** A selector for "Next" may match "Previous" too, and on the last page only that. Older and newer are the owner's to say. */
export const saysPrevious = (tree: PageTree, control: Element): boolean =>
  wordingOf(tree, control).some((text) => beginsWith(text, 'previous') && !mentions(text, 'results', 'older'));

export function withoutNext(found: Pager): Pager {
  return { ...found, turns: { ...found.turns, next: undefined, more: undefined } };
}

/** The rest of the pager that the scan found is kept if it stands beside the hinted control. */
export function withTurn(
  found: Pager | undefined,
  direction: 'next' | 'previous',
  element: Element,
  ground: Ground = { id: `hint-${direction}`, reason: `A hint says that it gives the ${direction} page` },
): Pager {
  const isKept = (pager: Pager): boolean =>
    direction === 'previous' || pager.elements.some((control) => isNear(control, element, 4));
  const kept = found && isKept(found) ? found : undefined;
  const turn: Turn = { element, direction, by: 'words', namesPages: true };
  const { turns = {} } = kept ?? {};
  const isIt = (each: Turn | undefined): boolean => each?.element === element;
  const others = Object.fromEntries(Object.entries(turns).filter(([, each]) => !isIt(each)));
  const isOnward = direction === 'next';
  return {
    turns: {
      ...others,
      // Where the scan had the two directions the wrong way round, its next is the way back.
      ...(isOnward && isIt(turns.previous) && { previous: turns.next }),
      ...(isOnward && { more: isIt(turns.more) ? turn : undefined }),
      [direction]: turn,
    },
    run: kept?.run,
    elements: [...new Set([element, ...(kept?.elements ?? [])])],
    grounds: [...(isOnward ? [] : (kept?.grounds ?? [])), ground],
  };
}
