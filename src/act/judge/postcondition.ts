// The one judge of every call that reads: is what was asked for true now? It is a pure function, and is the same in place,
// when reading ahead and on arrival.
import { mentions } from '../../lexicon/match.js';
import { READING } from '../../lexicon/words/reading.js';
import { wantsResults, type Ask, type Trace } from '../../model/ask.js';
import { hasNewRows, isConclusive, type Evidence, type Sight } from './evidence.js';
import { isChosenNow, isFiltered } from './is-filtered.js';
import { isAbout, isFound, isOnlyHit, isRelevant } from './is-found.js';
import { isListed } from './is-listed.js';
import { hasContent, isOpened, isShell, isTurned } from './is-shown.js';
import type { Finding, Outcome, Reply } from './outcome.js';
import { decide, fault, faultOf, isBad, isGood, isOpen, PENDING, quoting, signIn, SUCCEEDED } from './outcome.js';
import { complaintOf, noticeOf, objectionOf } from './remarks.js';

/** A server may send 404 for a search with no hits, and a host for every route of an application that works. */
function worksAnyway({ ask, after }: Evidence, { status, isLoad }: Reply): boolean {
  if (status !== 404) return false;
  if (after.saysEmpty && (after.total === 0 || /search|filter|find/.test(ask.to))) return true;
  const saysMissing = mentions([after.heading, ...after.said.slice(0, 5)].join(' '), READING.missing);
  return Boolean(isLoad) && !saysMissing && after.hasScripts && (after.count > 1 ? after.isClear : hasContent(after));
}

/** New rows outweigh one failed request only if something else speaks for them. */
function failedReply(evidence: Evidence): Reply | undefined {
  const { ask, before, after, replies } = evidence;
  const isFresh = wantsResults(ask)
    ? hasNewRows(evidence)
    : after.words !== before.words || after.length !== before.length;
  const isOutweighed = isFresh && (isRelevant(evidence) || replies.some((reply) => isGood(reply) && !reply.isLoad));
  // An application's shell shows that it works only once its scripts have run.
  const mayWork = ({ status }: Reply): boolean =>
    status === 404 &&
    after.where === 'ahead' &&
    after.hasScripts &&
    isShell(after) &&
    !mentions(after.heading, READING.missing);
  return replies.findLast(
    (reply) => isBad(reply) && (reply.isLoad || !isOutweighed) && !worksAnyway(evidence, reply) && !mayWork(reply),
  );
}

function isAwaited(evidence: Evidence): boolean {
  const { ask, before, after, replies } = evidence;
  const isAtWork = Boolean(after.isLoading) || replies.some(isOpen);
  if (ask.to === 'read' || !isAtWork) return false;
  if (wantsResults(ask)) return !hasNewRows(evidence);
  // An old page under a new heading or a spinner is not the new one.
  const isOwnOpen = replies.some((reply) => isOpen(reply) && (reply.isProof || !hasContent(after)));
  return ask.to === 'choose' || isOwnOpen || isShell(after) || after.text === before.text;
}

/** Each tool's own condition. */
function conditionOf(evidence: Evidence): Outcome {
  const { ask, after } = evidence;
  if (wantsResults(ask) && after.count === 0 && after.total && !after.isLoading)
    return fault(
      'effect_not_observed',
      `The page states ${after.total} results, but they could not be read. Read its text instead.`,
    );
  switch (ask.to) {
    case 'search':
      return isFound(evidence, ask.query);
    case 'filter':
      return isFiltered(evidence, ask.wanted);
    case 'choose':
      return isChosenNow(evidence, ask.wanted);
    case 'find':
      return isListed(evidence, ask);
    case 'turn':
      return isTurned(evidence, ask);
    case 'open':
      return isOpened(evidence, ask.by);
    case 'read':
      return SUCCEEDED;
  }
}

/** Whether a page that was read ahead may look otherwise once its scripts have run. */
function mayBeRendered(evidence: Evidence): boolean {
  const { ask, after } = evidence;
  if (after.where !== 'ahead' || !after.hasScripts) return false;
  if (conditionOf(evidence).isError) return true;
  if (!wantsResults(ask) || isOnlyHit(evidence)) return isShell(after);
  const isUnrelated =
    ask.to === 'search' && !after.saysEmpty && after.total === undefined && !isAbout(after, ask.query);
  return !isConclusive(after) || after.isBusy || isUnrelated;
}

const FINDINGS: Finding<Evidence>[] = [
  ({ ask, before, after }) =>
    after.asksToSignIn &&
    !(ask.to === 'open' && ask.isSignIn) &&
    (ask.to === 'read' || after.address !== before.address) &&
    signIn(),
  (evidence) => {
    const reply = failedReply(evidence);
    return reply && faultOf(reply);
  },
  (evidence) => {
    const objection = objectionOf(evidence);
    return objection && fault('invalid_input', quoting([objection]), 'query');
  },
  (evidence) => {
    const complaint = complaintOf(evidence);
    return complaint && fault('http_error', quoting([complaint]));
  },
  (evidence) => (isAwaited(evidence) || mayBeRendered(evidence)) && PENDING,
  ({ ask, after }) =>
    after.where === 'arrived' &&
    wantsResults(ask) &&
    ask.to !== 'read' &&
    after.hasScripts &&
    !isConclusive(after) &&
    !after.total &&
    !after.wasRedirected &&
    fault(
      'effect_not_observed',
      'The page shows neither results nor that there are none. It may still be loading; read it again.',
    ),
];

export function judge(ask: Ask, before: Trace, after: Sight, replies: Reply[]): Outcome {
  const evidence = { ask, before, after, replies };
  const outcome = decide(FINDINGS, evidence) ?? conditionOf(evidence);
  const notice = outcome === PENDING ? undefined : noticeOf(evidence);
  const wasMissing =
    outcome.status === 'succeeded' &&
    replies.some(({ status, isLoad }) => status === 404 && (isLoad || after.saysEmpty));
  return {
    ...outcome,
    ...(wasMissing && { message: 'The server sent this with the status 404.' }),
    ...(notice && !outcome.error?.message.includes(notice) && { notice }),
  };
}
