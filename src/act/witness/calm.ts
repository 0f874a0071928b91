// How long a page that shows what was expected must stay as it is, before that counts as all.
import { hasNextPage } from '../../read/paging.js';
import type { Snapshot } from './snapshot.js';

/** What lets a wait end early, and what speaks against that. */
export interface Haste {
  /** Whether a change of the text, and not only of the results, restarts the wait. */
  followsText?: boolean;
  /** Whether what is expected is the action's postcondition, so that little more is to be waited for. */
  isProof?: boolean;
  /** Whether what is shown may answer an earlier move, or the first of several replies. */
  mayBeInterim?(): boolean;
  timersDueAt?(): number;
}

/** What has happened since the wait began. */
export interface Course {
  start: Snapshot;
  changes: number;
  /** How often the list has got longer. */
  growths: number;
}

const CALM_MS = 200;
/** A framework may draw in two or three frames. */
const PROVEN_CALM_MS = 60;
/** Rows that arrive one by one come with pauses. */
const CALM_WHILE_GROWING_MS = 1200;
const TIMER_MS = 420;
const DRAWING_MS = 10;
const INTERIM_MS = 450;
const LONGEST_INTERIM_MS = 2500;

export function calmNeeded(
  now: Snapshot,
  { start, changes, growths }: Course,
  { isProof, followsText }: Haste,
): number {
  const { items, total } = now.listing;
  const { pager } = now.offer.page;
  const isComplete = items.length === total;
  const mayGrow = growths > 0 || (items.length === 1 && changes > 0 && !pager);
  if (mayGrow && !isComplete) return growths > 1 ? CALM_WHILE_GROWING_MS : CALM_WHILE_GROWING_MS / 2;
  // What has been drawn in two steps may have a third.
  if (!isProof || changes > 1) return CALM_MS;
  // "Next" may be disabled only while the page is being drawn.
  if (pager && !isComplete && hasNextPage(start.offer.page) && !hasNextPage(now.offer.page)) return TIMER_MS;
  // An empty list, or one that is short of its total, may be only the first thing drawn.
  return followsText || (items.length > 0 && (total === undefined || isComplete || pager)) ? PROVEN_CALM_MS : CALM_MS;
}

/** A timer that the action has set may draw the rest. One that is set again and again is not waited for. */
export function mayChangeUntil(calmSince: number, activeAt: number, haste: Haste): number {
  const due = Math.min((haste.timersDueAt?.() ?? 0) + DRAWING_MS, calmSince + TIMER_MS);
  return haste.mayBeInterim?.() ? Math.max(due, Math.min(activeAt, calmSince + LONGEST_INTERIM_MS) + INTERIM_MS) : due;
}
