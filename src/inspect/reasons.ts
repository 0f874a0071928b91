import type { Ground } from '../model/clue.js';
import { groupBy } from '../model/collections.js';
import { CLUE_REASONS } from '../scan/clue-reasons.js';

const REASONS: Record<string, string> = CLUE_REASONS;

/** Each ground once, with its sentence. */
export const withReasons = (grounds: Ground[]): Ground[] =>
  [...groupBy(grounds, ({ id }) => id).values()].map(([{ id, reason = REASONS[id] }]) => ({ id, reason }));
