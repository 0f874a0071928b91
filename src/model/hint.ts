import type { RefusalCode } from './refusals.js';
import type { SideEffect } from './risk.js';

export type HintKind = 'results' | 'result' | 'open' | 'next' | 'total' | 'content' | 'field' | 'safe';

/** An owner's correction of the scan: a `<wcc-hint>`, or an entry of the `hints` option. */
export interface Hint {
  /** What the selected elements are. */
  as: HintKind;
  /** A CSS selector. */
  for: string;
  /** The paths on which it counts. `*` is a wildcard. By default, all. */
  paths?: string | string[];
  /** A `field`'s property name. */
  name?: string;
  /** What a `field` means, for agents. */
  description?: string;
}

/** Whether the owner's word overrules a reason to withhold something. */
export type Waiver = (code: RefusalCode, sideEffect: SideEffect) => boolean;
