import { beginsWith, mentions } from '../../lexicon/match.js';
import type { Ground } from '../../model/clue.js';
import { wordingOf } from '../../tree/names.js';
import type { PageTree } from '../../tree/page-tree.js';
import { isNear } from '../../tree/structure.js';
import type { Pager } from '../pager/find-pager.js';
import type { Turn } from '../pager/turns.js';

const HINTED: Ground = { id: 'hint-next', reason: 'A hint says that it gives the next page' };

/** A selector for "Next" may match "Previous" too, and on the last page only that. Older and newer are the owner's to say. */
export const saysPrevious = (tree: PageTree, control: Element): boolean =>
  wordingOf(tree, control).some((text) => beginsWith(text, 'previous') && !mentions(text, 'results', 'older'));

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
