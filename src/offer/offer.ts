import type { Page } from '../detect/page.js';
import type { Learned } from '../model/learned.js';
import type { OptIn } from '../model/opt-in.js';
import type { Settings } from '../model/settings.js';
import type { Verdict, Withheld } from '../safety/verdict.js';
import type { FilterPart } from './filter/filter-clues.js';
import type { SearchTarget } from './search/judge-search.js';
import type { Target } from './target.js';
import type { WriteTarget } from './writes.js';

/** What a page offers, and what it withholds apart from links. */
export interface Offer {
  page: Page;
  searches: SearchTarget[];
  /** The built-in `filter`, and any that the owner has named. */
  filters: Target[];
  /** A button that brings up filters that are not on the page until then. */
  filterOpener?: Element;
  writes: WriteTarget[];
  /** The groups that change what the page shows, without being filters. */
  choosers?: Target;
  withheld: Withheld[];
  /** What is wrong with the owner's hints and learnt file. These name selectors, so they never go to an agent. */
  faults?: Withheld[];
  /** Set where the settings allow no tool on this page. */
  closed?: Verdict;
}

export interface Policy {
  settings: Settings;
  optIns: OptIn[];
  learned?: Learned;
  /** Whether this page has shown results before, so that an emptied list keeps its filters. */
  hadResults: boolean;
}

/** An offer in the making. */
export interface Draft extends Offer {
  found: SearchTarget[];
  parts: FilterPart[];
  /** What `<wcc-tool>` elements have taken out of the scan's hands. */
  claimed: Set<Element>;
  hasResults: boolean;
}
