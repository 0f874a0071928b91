import type { Ground } from '../model/clue.js';
import { firstOfEach } from '../model/first-of-each.js';
import { CLUE_REASONS } from '../scan/clue-reasons.js';

const REASONS: Record<string, string> = CLUE_REASONS;

/** Each ground once, with its sentence. */
export const withReasons = (grounds: Ground[]): Ground[] =>
  firstOfEach(grounds, ({ id }) => id).map(({ id, reason = REASONS[id] }) => ({ id, reason }));
