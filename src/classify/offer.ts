import type { Steps } from '../dom/steps.js';
import type { View } from '../dom/view.js';
import type { Inventory } from '../dom/walk.js';
import type { Settings } from '../model/settings.js';
import type { Field } from '../scan/field.js';
import type { Hints } from '../scan/hints.js';
import type { Page } from '../scan/page.js';
import type { FilterPart } from './filter/filter-clues.js';
import type { SearchTarget } from './search/judge-search.js';
import type { Property, Target } from './target.js';
import type { Verdict, Withheld } from './verdict.js';
import type { WriteTarget } from './writes.js';

/** What a page offers, and what it withholds apart from links. */
export interface Offer {
  page: Page;
  searches: SearchTarget[];
  /** The built-in `filter`, and any that the owner has named. */
  filters: Target[];
  writes: WriteTarget[];
  /** The groups that change what the page shows, without being filters. */
  choosers?: Target;
  withheld: Withheld[];
  /** What is wrong with the owner's hints. These name selectors, so they never go to an agent. */
  faults?: Withheld[];
  /** Set where the settings allow no tool on this page. */
  closed?: Verdict;
}

/** What it takes to offer controls that are made of several parts. It loads only where a page may have some. */
export interface Composer {
  /** Before the fields are judged: lets widgets adopt them, and pairs the ends of ranges. */
  refine(page: Page): Steps<void>;
  /** A menu button or the like beside the results, if it filters. */
  placedPart(draft: Draft, field: Field): FilterPart | undefined;
  /** Afterwards: joins checkboxes into sets, and gives better names. */
  compose(page: Page, properties: Property[]): Property[];
  addChoosers(draft: Draft): Steps<void>;
}

/** Applies the owner's hints to one scan. */
export interface Corrector {
  hintsOn(view: View, inventory: Inventory): Hints;
  /** Adds the hinted fields to the finished offer, and says which hints are at fault. */
  amend(offer: Offer, composer?: Composer): Steps<Offer>;
}

export interface Policy {
  composer?: Composer;
  settings: Settings;
  addOptIns(draft: Draft): void;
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
