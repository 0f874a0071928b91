import { firstOfEach } from './collections.js';

/** A rule or clue, as a decision remembers it. */
export interface Ground {
  /** Stays the same from release to release. */
  id: string;
  /** One sentence for an owner. */
  reason?: string;
}

/** A ground that a decision checks for. */
export interface Sign<Subject> extends Ground {
  holds(subject: Subject): unknown;
}

/** A sign that counts for more or less. Its list says whether the weights are added or multiplied. */
export interface Clue<Subject> extends Sign<Subject> {
  weight: number | ((subject: Subject) => number);
}

export interface Weighed extends Ground {
  weight: number;
}

export function weigh<Subject>(clues: Clue<Subject>[], subject: Subject): Weighed[] {
  return clues
    .filter((clue) => clue.holds(subject))
    .map(({ id, reason, weight }) => ({ id, reason, weight: typeof weight === 'number' ? weight : weight(subject) }));
}

export const sumOf = (clues: Weighed[]): number => clues.reduce((sum, { weight }) => sum + weight, 0);

/** Each ground once, as plain data. */
export const distinct = (grounds: Ground[]): Ground[] =>
  firstOfEach(grounds, ({ id }) => id).map(({ id, reason }) => ({ id, reason }));
