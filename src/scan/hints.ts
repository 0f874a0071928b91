// What the scan asks of the owner's hints. `src/hints` answers.
import type { Steps } from '../dom/steps.js';
import type { HintKind, Waiver } from '../model/hint.js';
import type { Item } from './list/repeats.js';
import type { SeenLists, ResultList } from './list/result-list.js';
import type { Pager } from './pager/find-pager.js';

/** The hints as they apply to one page. */
export interface Hints {
  /** The elements that hints of this kind select. Excluded ones are left out. */
  selected(kind: HintKind): Element[];
  /** The first of those that the visitor can see. */
  shown(kind: HintKind): Element | undefined;
  /** What to press to open a result. */
  openerOf(item: Item): Element | undefined;
  /** Whether the owner says that such a request only reads. */
  callsRead(method: string, url: URL): boolean;
  waiverFor(element: Element): Waiver | undefined;
  /** The results, by the hints or else by the scan. */
  findList(seen: SeenLists): Steps<ResultList | undefined>;
  correctPager(found: Pager | undefined): Pager | undefined;
}
