import { query, rawText } from '../../dom/node.js';
import { fold, mentions } from '../../lexicon/match.js';
import { READING } from '../../lexicon/words/reading.js';
import type { Snapshot } from './snapshot.js';

const MOST_CHARS = 160;

/** The line in which a page says that it has failed. A result's own words, and the query, may say anything. */
export function complaintOf(now: Snapshot, before?: Snapshot, asked = ''): string | undefined {
  const linked = now.listing.items.slice(0, 50).filter((item) => item.some((part) => query(part, 'a[href]')));
  const isInResult = (line: string): boolean =>
    linked.some((item) => fold(item.map(rawText).join(' ')).includes(fold(line).slice(0, 30)));
  const isAsked = (line: string): boolean => mentions(asked, READING.trouble) && fold(line).includes(fold(asked));
  return [...now.alerts, ...now.text.split('\n')].find(
    (line) =>
      line.length <= MOST_CHARS &&
      mentions(line, READING.trouble) &&
      !(before && (before.text.includes(line) || before.alerts.includes(line)) && now.listing.items.length > 0) &&
      !isAsked(line) &&
      !isInResult(line),
  );
}
