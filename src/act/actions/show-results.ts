// The end of a search, filter or page turn: what is observed of its results, in place or on the next page.
import { fromDocument } from '../../dom/node.js';
import { runsScripts } from '../../dom/scripts.js';
import type { Answer } from '../../model/answer.js';
import type { Offer } from '../../offer/offer.js';
import { bodyOf } from '../../tree/page-tree.js';
import { textOf } from '../../tree/text.js';
import { concludeLoad, type Destination } from '../ahead/conclude.js';
import { answerWithText } from '../answer-with-text.js';
import { answerWithResults } from '../answers.js';
import type { Load } from '../gate/loads.js';
import type { Stage } from '../stage.js';
import { complaintOf } from '../witness/complaint.js';
import { pending } from '../witness/owed.js';
import { repliesToRead } from '../witness/replies.js';
import type { Settled } from '../witness/settle.js';
import { asksToSignIn } from '../witness/sign-in.js';
import {
  allMention,
  isConclusive,
  resultsDiffer,
  someMention,
  unreadTotalOf,
  wordsOf,
  type Snapshot,
} from '../witness/snapshot.js';
import { isWitnessed, type ReadObservations } from '../witness/witness.js';

/** What a search, filter or page turn is after. */
export interface Goal {
  query?: string;
  /** Whether a search has had an effect in this document before. */
  hasWorked?: boolean;
  /** Whether the page was already as asked, so that no change is to be expected. */
  isRepeat?: boolean;
  /** Whether the same results cannot be the right ones, as on another page of a list. */
  mustChange?: boolean;
  /** The first item to report, after "load more". */
  offset?(snapshot: Snapshot): number;
  /** The name of a property whose value has not taken effect on that page. */
  lostValue?(snapshot: Snapshot): string | undefined;
  /** Adds to the answer. */
  extras?(offer: Offer): Partial<Answer>;
  onward?(offer: Offer): URL | undefined;
  /** Combines the loads that several controls started. */
  load?(held: readonly Load[]): Load | undefined;
}

const PATIENCE_MS = 2000;
const REPEAT_PATIENCE_MS = 700;
/** A request by a `fetch` that the page kept shows only when it ends, so a page that gives no sign gets this much longer. */
const UNSEEN_PATIENCE_MS = 3500;

const includes = (text: string, part: string): boolean => text.toLowerCase().includes(part.trim().toLowerCase());

export const hasNewResults = ({ before }: Stage, now: Snapshot): boolean =>
  resultsDiffer(before, now) && isConclusive(now);

export function awaitResults(stage: Stage, goal: Goal, patience = PATIENCE_MS): Promise<Settled> {
  return stage.settle({
    isMet: (now) => hasNewResults(stage, now),
    patience: goal.isRepeat ? Math.min(patience, REPEAT_PATIENCE_MS) : patience,
  });
}

function changeBetween(before: Snapshot, now: Snapshot, { query, mustChange }: Goal): ReadObservations['change'] {
  if (now.listing.items.length > 0 && now.items !== before.items) return 'fresh';
  const hasMoved = now.offer.page.tree.url.pathname !== before.offer.page.tree.url.pathname;
  const mentionsIn = ({ text }: Snapshot): number => text.toLowerCase().split(query?.toLowerCase() || '\0').length - 1;
  // One more mention is only the query in its box.
  const speaksOfIt = wordsOf(now) !== wordsOf(before) && (hasMoved || mentionsIn(now) > mentionsIn(before) + 1);
  const isRestated = mustChange ? now.results !== before.results : resultsDiffer(before, now);
  return isRestated || (speaksOfIt && !isConclusive(now)) ? 'restated' : 'none';
}

function observeInPlace({ gate, before }: Stage, now: Snapshot, isLoading: boolean, goal: Goal): ReadObservations {
  const { page } = now.offer;
  const { query } = goal;
  const change = changeBetween(before, now, goal);
  const canProve = !goal.mustChange && isConclusive(now);
  // A search that has worked here before may find nothing twice.
  const isEmptyAgain = goal.hasWorked && now.listing.items.length === 0;
  const hasFrame = page.inventory.frames.some((frame) => frame.checkVisibility());
  return {
    kind: 'read',
    replies: repliesToRead(gate.traffic.exchanges, Boolean(query)).map((reply) => ({
      ...reply,
      isProof: reply.isProof && canProve,
    })),
    change,
    isRelevant: query !== undefined && allMention(now, query),
    isRepeat: isEmptyAgain || (goal.isRepeat && isConclusive(now)),
    isLoading,
    asksToSignIn: page.tree.url.pathname !== before.offer.page.tree.url.pathname && asksToSignIn(page, true),
    complaint: complaintOf(now, before, query),
    lostValue: goal.lostValue?.(now),
    unreadTotal: unreadTotalOf(now),
    silence: `The page took the input, but its results did not change.${hasFrame ? ' It may show them in its frame, which cannot be read.' : ''}`,
  };
}

/** A word that only some of the items hold does not show that the server has seen it. */
function echoes(there: Snapshot, query: string): boolean {
  const { page, searches } = there.offer;
  const count = (within: Element | undefined): number =>
    (within ? textOf(page.tree, within, { limit: 50_000 }) : '').toLowerCase().split(query.trim().toLowerCase()).length;
  return (
    allMention(there, query) ||
    includes(fromDocument(page.tree.document, 'title'), query) ||
    searches.some(({ box }) => box?.field.value === query) ||
    count(bodyOf(page.tree)) > count(page.list?.container)
  );
}

function observeAhead({ before }: Stage, there: Snapshot, hasScripts: boolean, goal: Goal): ReadObservations {
  const { page } = there.offer;
  const { saysEmpty, total, isBusy } = there.listing;
  const { query } = goal;
  const isUnaffected =
    there.results === before.results &&
    !goal.isRepeat &&
    !saysEmpty &&
    page.tree.url.href !== before.offer.page.tree.url.href;
  const isRelevant = query !== undefined && allMention(there, query);
  const isUnrelated =
    query &&
    !saysEmpty &&
    total === undefined &&
    (page.list?.isClear ? !echoes(there, query) : !someMention(there, query));
  const lostValue = goal.lostValue?.(there);
  const isInDoubt =
    !isConclusive(there) || isBusy || isUnrelated || (isUnaffected && (query ? !isRelevant : lostValue));
  const mayBeRendered = hasScripts && Boolean(isInDoubt);
  return {
    kind: 'read',
    replies: [],
    change: there.listing.items.length > 0 && !isUnaffected && !mayBeRendered ? 'fresh' : 'restated',
    isRelevant,
    isLoading: mayBeRendered,
    // Beside a list that the server has sent, such words are the page's own content.
    complaint: there.listing.items.length > 1 && page.list?.isClear ? undefined : complaintOf(there, undefined, query),
    lostValue,
    unreadTotal: unreadTotalOf(there),
  };
}

/** Where no list is found, the agent gets the page's own words and can judge for itself. */
function answerWith({ call }: Stage, now: Snapshot, goal: Goal, isLoading = false): Promise<Answer> {
  const extras = goal.extras?.(now.offer);
  return isConclusive(now)
    ? answerWithResults(call, now.listing, { offset: goal.offset?.(now), extras, isLoading })
    : answerWithText(call, now.offer.page, { maxChars: 700 }, { ...extras, results: { onPage: 0, items: [] } });
}

function destinationOf(stage: Stage, load: Load, goal: Goal): Destination {
  const answer: Destination['answer'] = (there, hasScripts) => {
    const { page } = there.offer;
    const { pathname, search } = page.tree.url;
    const isItsOnlyHit =
      goal.query &&
      pathname !== load.url.pathname &&
      !search &&
      !there.listing.saysEmpty &&
      there.listing.total === undefined &&
      !/search/i.test(pathname) &&
      !(hasScripts && there.text.length < 30);
    const seen = observeAhead(stage, there, hasScripts, goal);
    if (!isWitnessed(isItsOnlyHit ? { ...seen, change: 'fresh' } : seen)) return undefined;
    return isItsOnlyHit ? answerWithText(stage.call, page) : answerWith(stage, there, { ...goal, offset: undefined });
  };
  return { reader: 'read_results', onward: goal.onward, answer };
}

const givesNoSign = ({ change, replies, isRelevant, isRepeat, isLoading, complaint }: ReadObservations): boolean =>
  change === 'none' && replies.length === 0 && !isRelevant && !isRepeat && !isLoading && !complaint;

/** Answers a search, filter or page turn with the results that it brought, in place or after a page load. */
export async function showResults(stage: Stage, settled: Settled, goal: Goal): Promise<Answer> {
  const { call, gate } = stage;
  const observe = (now: Snapshot, isLoading: boolean): ReadObservations => observeInPlace(stage, now, isLoading, goal);
  const mayBeUnseen =
    !stage.isInterrupted && runsScripts(document) && givesNoSign(observe(settled.snapshot, settled.isLoading));
  const { snapshot, isLoading } = mayBeUnseen ? await awaitResults(stage, goal, UNSEEN_PATIENCE_MS) : settled;
  const load = goal.load?.(gate.held) ?? gate.held.at(-1);
  if (load) return concludeLoad(stage, load, destinationOf(stage, load, goal));

  stage.stopIfAnyStopped(changeBetween(stage.before, snapshot, goal));
  if (snapshot.offer.closed)
    return { status: 'succeeded', message: 'The page changed to one on which the site offers nothing.' };
  if (isWitnessed(observe(snapshot, isLoading))) return answerWith(stage, snapshot, goal, isLoading);
  stage.owe(observe);
  return pending(call, 'read_results', 'The page is still loading.');
}
