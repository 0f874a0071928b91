// Which list, and which number, answer to an action, where the scan takes others or none.
import type { Survey } from '../../inspect/learning/learner.js';
import type { Measures } from '../../inspect/learning/listing.js';
import type { LearnedEntry } from '../../model/learned.js';

export type Measured = Survey & Measures;

/** `path` is the pattern of the page, before and after an action that has stayed on it. */
export function answeringParts(before: Measured, after: Measured, path: string): LearnedEntry[] {
  const entry = (as: LearnedEntry['as'], selector: string): LearnedEntry => ({
    as,
    for: selector,
    paths: [path],
    sometimes: true,
  });
  const changed = Object.keys(before.lists).filter(
    (list) => after.lists[list] !== before.lists[list] || after.redrawn.includes(list),
  );
  const { chosen } = before;
  const isMistaken = chosen ? chosen in before.lists && !changed.includes(chosen) : before.listing.rows.length === 0;
  if (isMistaken) return changed.length === 1 ? [entry('results', changed[0] as string)] : [];

  // Only a list that is whole tells what its total is.
  const { rows, hasNext, total } = after.listing;
  const isTotal = (selector: string): boolean => {
    const earlier = before.numbers[selector] ?? 0;
    return after.numbers[selector] === rows.length && earlier > rows.length && earlier >= before.listing.rows.length;
  };
  const isUnread = total === undefined && before.listing.total === undefined && !hasNext && rows.length > 1;
  const selector = isUnread ? Object.keys(after.numbers).find(isTotal) : undefined;
  return selector ? [entry('total', selector)] : [];
}
