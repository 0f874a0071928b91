import type { RefusalCode } from './refusals.js';
import type { SideEffect } from './risk.js';

export type HintKind =
  'results' | 'result' | 'open' | 'next' | 'previous' | 'submit' | 'total' | 'content' | 'field' | 'safe';

/** An owner's correction of the scan: a `<wcc-hint>`, or an entry of the `hints` option. */
export interface Hint {
  /** What the selected elements are. */
  as: HintKind;
  /** A CSS selector. */
  for: string;
  /** Only the matches that have these words. */
  label?: string;
  /** The paths on which it counts. `*` is a wildcard. By default, all. */
  paths?: string | string[];
  /** A `field`'s property name. */
  name?: string;
  /** What a `field` means, for agents. */
  description?: string;
}

/** The owner's word that some requests only read, so that a call may cause them. */
export interface ReadsHint {
  as: 'reads';
  /** A method and a path, such as `POST /api/rows/*`. `SOCKET /stream` names a WebSocket. */
  request: string;
  /** The paths of the pages on which it counts. By default, all. */
  paths?: string | string[];
}

/** Whether the owner's word overrules a reason to withhold something. */
export type Waiver = (code: RefusalCode, sideEffect: SideEffect) => boolean;
