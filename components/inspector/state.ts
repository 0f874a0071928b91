import type { Answer } from '../../src/model/answer.js';

export const TABS = ['Tools', 'Withheld', 'Runs', 'Status'] as const;
export type Tab = (typeof TABS)[number];

/** What the inspector shows. It is kept for the tab, because a call may end in a page load. */
export interface State {
  isOpen: boolean;
  tab: Tab;
  lastCall?: { tool: string; input: unknown; answer: Answer; runId?: string };
}

const KEY = 'wcc-capabilities:inspector';

export function loadState(): State {
  // On a phone the open panel would cover the page.
  const fresh: State = { isOpen: innerWidth > 700, tab: 'Tools' };
  try {
    return { ...fresh, ...(JSON.parse(sessionStorage.getItem(KEY) ?? '{}') as Partial<State>) };
  } catch {
    return fresh;
  }
}

export function saveState(state: State): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(state));
  } catch {
    // Without storage, the state lasts for this document.
  }
}
