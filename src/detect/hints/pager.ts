import type { Pager } from '../pager/find-pager.js';
import type { Turn } from '../pager/turns.js';
import type { Ground } from '../../model/clue.js';
import { isNear } from '../../tree/structure.js';

const HINTED: Ground = { id: 'hint-next', reason: 'A hint says that it gives the next page' };

export function withoutNext(found: Pager): Pager {
  return { ...found, turns: { ...found.turns, next: undefined, more: undefined } };
}

/** The rest of the pager that the scan found is kept if it stands beside the hinted control. */
export function withNext(found: Pager | undefined, element: Element): Pager {
  const kept = found?.elements.some((control) => isNear(control, element, 4)) ? found : undefined;
  const next: Turn = { element, direction: 'next', by: 'words', namesPages: true };
  const { turns = {} } = kept ?? {};
  const isIt = (turn: Turn | undefined): boolean => turn?.element === element;
  const others = Object.fromEntries(Object.entries(turns).filter(([, turn]) => !isIt(turn)));
  return {
    turns: {
      ...others,
      // Where the scan had the two directions the wrong way round, its next is the way back.
      ...(isIt(turns.previous) && { previous: turns.next }),
      next,
      more: isIt(turns.more) ? next : undefined,
    },
    run: kept?.run,
    elements: [...new Set([element, ...(kept?.elements ?? [])])],
    grounds: [HINTED],
  };
}
