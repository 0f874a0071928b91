// What a site says about an action: that it has failed, that the query will not do, or that it has done something else.
import { fold, mentions } from '../../lexicon/match.js';
import { READING } from '../../lexicon/words/reading.js';
import { wantsResults } from '../../model/ask.js';
import { digest, shorten } from '../../model/text.js';
import { saysBusy } from '../../read/statements.js';
import { hasNewRows, type Evidence } from './evidence.js';
import { isRelevant } from './is-found.js';
import { hasContent } from './is-shown.js';

const MOST_CHARS = 160;
/** A page with more lines than this has opened, even if one part of it has failed. */
const MOST_ERROR_LINES = 8;

const isNew = ({ before }: Evidence, line: string): boolean => !before.lines.includes(digest(line));

const shortLines = ({ after }: Evidence): string[] => after.said.filter(({ length }) => length <= MOST_CHARS);

/** The line in which a page says that it has failed. */
export function complaintOf(evidence: Evidence): string | undefined {
  const { ask, before, after } = evidence;
  // Beside what was asked for, or a list that the server has sent, such words are the page's own content.
  const isBeside = wantsResults(ask)
    ? (hasNewRows(evidence) && isRelevant(evidence)) || (after.where !== 'in place' && after.count > 1 && after.isClear)
    : ask.to === 'open' && (hasContent(after) || after.said.length > MOST_ERROR_LINES);
  if (isBeside || ask.to === 'read') return undefined;
  const asked = ask.to === 'search' ? ask.query : ask.to === 'open' ? ask.label : '';
  const isAsked = (line: string): boolean =>
    mentions(asked, READING.trouble, READING.failure) && fold(line).includes(fold(asked));
  // A dialog that comes in place of results needs less plain words.
  const isInDialog = wantsResults(ask) && after.dialogs > before.dialogs && !after.saysEmpty;
  return shortLines(evidence).find(
    (line) =>
      (isNew(evidence, line)
        ? mentions(line, READING.trouble, ...(isInDialog ? [READING.failure] : []))
        : after.count === 0 && mentions(line, READING.trouble)) && !isAsked(line),
  );
}

/** The line in which a page turns a query down. */
export function objectionOf(evidence: Evidence): string | undefined {
  const { ask } = evidence;
  if (ask.to !== 'search' || !ask.query.trim() || isRelevant(evidence)) return undefined;
  // A page of results may always say how long a query must be.
  const isMet = (line: string): boolean =>
    ask.query.trim().length >= Number(/\d+/.exec(line.replace(ask.query, ''))?.[0]);
  return shortLines(evidence).find((line) => isNew(evidence, line) && mentions(line, READING.tooShort) && !isMet(line));
}

function droppedBy({ ask, before, after }: Evidence): string[] {
  // It starts from the whole list.
  if (ask.to === 'find') return [];
  const asked = 'wanted' in ask ? ask.wanted.map(({ name }) => name) : [];
  const isGone = (name: string): boolean =>
    after.idle.includes(name) || (before.inAddress.includes(name) && !after.inAddress.includes(name));
  // Rows of conditions are numbered anew when one is added.
  const hasMoved = (name: string): boolean =>
    after.inAddress.some(
      (other) =>
        !asked.includes(other) &&
        !Object.hasOwn(before.filters, other) &&
        after.filters[other] === before.filters[name],
    );
  const filters = Object.keys(before.filters).filter(
    (name) => !asked.includes(name) && isGone(name) && !hasMoved(name),
  );
  const lostQuery =
    ask.to !== 'search' && before.query && after.query === undefined && after.address !== before.address;
  const keepsQuery = after.params.some(([, value]) => fold(value) === fold(before.query ?? ''));
  return [...(lostQuery && !keepsQuery ? [`the search for "${shorten(before.query ?? '', 40)}"`] : []), ...filters];
}

/** What the agent should know beside the results. */
export function noticeOf(evidence: Evidence): string | undefined {
  const { ask, after } = evidence;
  if (!wantsResults(ask) || ask.to === 'read') return undefined;
  const query = ask.to === 'search' ? fold(ask.query) : '';
  // "Showing results for lamp" corrects nothing if the query was "lamp".
  const corrects = (line: string): boolean =>
    ask.to === 'search' &&
    (mentions(line, READING.instead) || (mentions(line, READING.resultsFor) && !fold(line).includes(query)));
  // Counts, and word that there are none, are in the results already.
  const tells = (line: string): boolean =>
    after.notices.includes(line) &&
    line.split(' ').length > 3 &&
    !/\d/.test(line) &&
    !saysBusy(line) &&
    !mentions(line, READING.nothingFound, READING.resultsFor, ['result*|match*']);
  const said = shortLines(evidence).filter((line) => isNew(evidence, line) && (corrects(line) || tells(line)));
  const dropped = droppedBy(evidence);
  const parts = [
    ...said.slice(0, 2),
    dropped.length > 0 && `The page dropped ${dropped.join(', ')}.`,
    after.isOutOfOrder && 'The page marks a column as sorted, but its numbers are not in order.',
  ].filter(Boolean);
  return shorten(parts.join(' '), 240) || undefined;
}
