import type { Correction } from '../../src/inspect/corrections.js';
import type { MadeCall } from '../../src/inspect/errand.js';
import { INSPECTOR_KEY } from '../../src/model/keys.js';

export const TABS = ['Tools', 'Withheld', 'Runs', 'Correct', 'Status'] as const;
export type Tab = (typeof TABS)[number];

export interface ShownCall extends MadeCall {
  runId?: string;
  /** While the tab is on its way to another page: the time origin of the one that it leaves, and where the focus was. */
  leaving?: { from: number; focus?: string };
  /** The time origin of the document in which it ended. */
  endedIn?: number;
  isClosed?: boolean;
}

/** What the inspector shows. It is kept for the tab, because a call may end in a page load. */
export interface State {
  isOpen: boolean;
  tab: Tab;
  /** The keys of the open rows. */
  expanded: string[];
  /** What is entered in each tool's form, by the tool and the property. */
  entered: Record<string, Record<string, string[]>>;
  /** The calls that were made here, oldest first. */
  calls: ShownCall[];
  /** What the owner has added to the page's block, and taken out of it. */
  corrections: Correction[];
  removed: Correction[];
}

function load(): State {
  // On a phone the open panel would take half of the screen.
  const fresh: State = {
    isOpen: innerWidth > 700,
    tab: 'Tools',
    expanded: [],
    entered: {},
    calls: [],
    corrections: [],
    removed: [],
  };
  try {
    return { ...fresh, ...(JSON.parse(sessionStorage.getItem(INSPECTOR_KEY) ?? '{}') as Partial<State>) };
  } catch {
    return fresh;
  }
}

export class Store {
  state = load();

  constructor(private readonly onChange: () => void) {}

  update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    try {
      sessionStorage.setItem(INSPECTOR_KEY, JSON.stringify(this.state));
    } catch {
      // Without storage, the state lasts for this document.
    }
    this.onChange();
  }

  /** A page that comes out of the back/forward cache has missed what later pages stored. */
  reload(): void {
    this.state = load();
  }
}
