import type { Offer } from '../classify/offer.js';
import { decode } from '../dom/address.js';
import { fromDocument } from '../dom/node.js';
import { textOf } from '../dom/text.js';
import { bodyOf } from '../dom/view.js';
import { failed, type Answer } from '../model/answer.js';
import { answerWithResults, answerWithText } from './answers.js';
import { concludeLoad, nothingObserved, type Destination } from './conclude.js';
import { pending } from './leave.js';
import type { Load } from './loads.js';
import type { Settled } from './settle.js';
import { asksToSignIn, signInNeeded } from './sign-in.js';
import { isConclusive, itemsMentioning, resultsDiffer, wordsOf, type Snapshot } from './snapshot.js';
import type { Stage } from './stage.js';

/** What a search, filter or page turn is after. */
export interface Goal {
  query?: string;
  /** Whether the page was already as asked, so that no change is to be expected. */
  isRepeat?: boolean;
  /** The first item to report, after "load more". */
  offset?(snapshot: Snapshot): number;
  /** Whether the controls on a page that was read ahead show something other than what was asked. */
  isContradicted?(offer: Offer): boolean;
  /** Checks the outcome, and adds to the answer. */
  extras?(offer: Offer): Partial<Answer>;
  onward?(offer: Offer): URL | undefined;
  /** Combines the loads that several controls started. */
  load?(held: Load[]): Load | undefined;
}

const PATIENCE_MS = 2000;
const REPEAT_PATIENCE_MS = 700;

const includes = (text: string, part: string): boolean => text.toLowerCase().includes(part.trim().toLowerCase());

export const hasNewResults = ({ before }: Stage, now: Snapshot): boolean =>
  resultsDiffer(before, now) && isConclusive(now);

export function awaitResults(stage: Stage, goal: Goal, patience = PATIENCE_MS): Promise<Settled> {
  return stage.settle({
    isMet: (now) => hasNewResults(stage, now),
    patience: goal.isRepeat ? Math.min(patience, REPEAT_PATIENCE_MS) : patience,
  });
}

/** The same results can be the right ones: all of them match, or the server was asked and sent them again. */
function isRightlyUnchanged({ activity, before, call }: Stage, now: Snapshot, { query, isRepeat }: Goal): boolean {
  // A search that has worked here before may find nothing twice.
  if (query !== undefined && call.tab.lastQuery !== undefined && now.listing.items.length === 0) return true;
  if (!isConclusive(now)) return false;
  const allMatch =
    query !== undefined &&
    now.listing.items.length > 0 &&
    itemsMentioning(now, query) === Math.min(now.listing.items.length, 50);
  const hasMoved = now.offer.page.view.url.href !== before.offer.page.view.url.href;
  const wasAsked = activity.responses.some(
    ({ url, status }) => status < 300 && (hasMoved || (query && includes(decode(url.replaceAll('+', ' ')), query))),
  );
  return Boolean(isRepeat) || allMatch || wasAsked;
}

function answerFromDestination(
  stage: Stage,
  there: Snapshot,
  hasScripts: boolean,
  load: Load,
  goal: Goal,
): ReturnType<Destination['answer']> {
  const { call, before } = stage;
  const { page } = there.offer;
  const { query } = goal;
  const isItsOnlyHit =
    query &&
    page.view.url.pathname !== load.url.pathname &&
    !page.view.url.search &&
    !there.listing.saysEmpty &&
    there.listing.total === undefined &&
    !/search/i.test(page.view.url.pathname);
  if (isItsOnlyHit && !(hasScripts && there.text.length < 30)) return answerWithText(call, page);

  // A word that only some of the items hold does not show that the server has seen it.
  const count = (within: Element | undefined, text: string): number =>
    (within ? textOf(page.view, within, { limit: 50_000 }) : '').toLowerCase().split(text.trim().toLowerCase()).length;
  const echoes = (text: string): boolean =>
    count(bodyOf(page.view), text) > count(page.list?.container, text) ||
    includes(fromDocument(page.view.document, 'title'), text) ||
    itemsMentioning(there, text) === Math.min(there.listing.items.length, 50) ||
    there.offer.searches.some(({ box }) => box?.field.value === text);
  const isUnaffected =
    there.results === before.results &&
    !goal.isRepeat &&
    !there.listing.saysEmpty &&
    page.view.url.href !== before.offer.page.view.url.href;
  const isUnrelated =
    query &&
    !there.listing.saysEmpty &&
    there.listing.total === undefined &&
    (page.list?.isClear ? !echoes(query) : itemsMentioning(there, query) === 0);
  const isServed = query
    ? echoes(query) && itemsMentioning(there, query) === Math.min(there.listing.items.length, 50)
    : false;
  const isIgnored = isUnaffected && goal.isContradicted?.(there.offer);
  const isUnrendered =
    !isConclusive(there) || there.listing.isBusy || isUnrelated || (isUnaffected && query && !isServed);
  if (hasScripts && (isUnrendered || isIgnored)) return undefined;
  if (isIgnored)
    throw failed('effect_not_observed', 'The server sent the same results, with the controls as they were.');
  const extras = goal.extras?.(there.offer);
  return isConclusive(there)
    ? answerWithResults(call, there.listing, { extras })
    : withTextInstead(stage, there, extras);
}

/** Where no list is found, the agent gets the page's own words and can judge for itself. */
function withTextInstead({ call }: Stage, { offer }: Snapshot, extras?: Partial<Answer>): Promise<Answer> {
  return answerWithText(call, offer.page, { maxChars: 700 }, { ...extras, results: { onPage: 0, items: [] } });
}

/** Answers a search, filter or page turn with the results that it brought, in place or after a page load. */
export async function showResults(stage: Stage, { snapshot, isLoading }: Settled, goal: Goal): Promise<Answer> {
  const { call, before, guard } = stage;
  const load = goal.load?.(guard.held) ?? guard.held.at(-1);
  if (load) {
    const answer: Destination['answer'] = (there, hasScripts) =>
      answerFromDestination(stage, there, hasScripts, load, goal);
    return concludeLoad(stage, load, { reader: 'read_results', onward: goal.onward, answer });
  }
  const { offer, listing } = snapshot;
  if (offer.closed)
    return { status: 'succeeded', message: 'The page changed to one on which the site offers nothing.' };
  const hasFailure = stage.activity.responses.some(({ status }) => status >= 400);
  if (
    (hasNewResults(stage, snapshot) && !(hasFailure && listing.items.length === 0)) ||
    (!isLoading && !hasFailure && isRightlyUnchanged(stage, snapshot, goal))
  ) {
    return answerWithResults(call, listing, {
      offset: goal.offset?.(snapshot),
      extras: goal.extras?.(offer),
      isLoading,
    });
  }
  if (isLoading) return pending(call, 'read_results', 'The page is still loading.');
  const hasMoved = offer.page.view.url.pathname !== before.offer.page.view.url.pathname;
  if (hasMoved && asksToSignIn(offer.page, true)) throw signInNeeded();
  const mentionsIn = ({ text }: Snapshot): number =>
    text.toLowerCase().split(goal.query?.toLowerCase() || '\0').length - 1;
  // One more mention is only the query in its box.
  const speaksOfIt =
    wordsOf(snapshot) !== wordsOf(before) && (hasMoved || mentionsIn(snapshot) > mentionsIn(before) + 1);
  if (!hasFailure && (resultsDiffer(before, snapshot) || speaksOfIt))
    return withTextInstead(stage, snapshot, goal.extras?.(offer));
  const hint = offer.page.inventory.frames.some((frame) => frame.checkVisibility())
    ? ' It may show them in its frame, which cannot be read.'
    : '';
  throw nothingObserved(stage, `The page took the input, but its results did not change.${hint}`);
}
