import { fromDocument, isValidSelector, listen, query, rawText } from '../../dom/node.js';
import { pause } from '../../dom/pause.js';
import { optionsIn } from '../../dom/stated-settings.js';
import { MARKUP } from '../../lexicon/markup.js';
import { EarlyAnswer, failed } from '../../model/answer.js';
import { mergeSettings } from '../../model/settings.js';
import type { Offer } from '../../offer/offer.js';
import { treeOf } from '../../tree/page-tree.js';
import { stopIfAborted, type Call } from '../call.js';
import { postedSince } from '../gate/habits.js';
import type { Load } from '../gate/loads.js';
import { unprompted } from '../gate/traffic.js';
import { faultOf, signIn } from '../judge/outcome.js';
import { inSlices } from '../witness/look.js';
import { asksToSignIn, isSignInAddress } from '../witness/sign-in.js';
import { isReachable, requestPage } from './request.js';
import { stylesFor } from './styles.js';

const RELATIVE_MOVE = /^(next|prev|previous|forward|back|more|older|newer|random)(.?page)?$/i;
const VIOLATION_MS = 500;
/** A violation is reported a moment after the request that it has ended. */
const REPORT_MS = 100;

/** Going there would put the tab on the browser's error page, where there are no tools. */
export class Unreachable extends EarlyAnswer {}

async function isCut({ memory, signal }: Call, url: URL): Promise<boolean> {
  await pause(REPORT_MS);
  return !memory.get().noReadAhead && !(await isReachable(url, signal));
}

/** Such a URL moves a place that the server keeps, so asking twice moves it twice. */
function isRelativeMove({ pathname, searchParams }: URL): boolean {
  const pairs = [...searchParams].filter(([name]) => !MARKUP.queryName.test(name) && !MARKUP.search.test(name));
  const hasPlace = pairs.some(([name, value]) => MARKUP.pageKey.test(name) && !RELATIVE_MOVE.test(value));
  const parts = [
    pathname.split('/').slice(2).findLast(Boolean) ?? '',
    ...pairs.map(([name, value]) => (/^(1|true)?$/.test(value) ? name : value)),
  ];
  return !hasPlace && parts.some((part) => RELATIVE_MOVE.test(part));
}

function isWriteAddress(url: URL): boolean {
  const { intent, isPing } = unprompted({ method: 'post', url, body: '', isBeacon: false });
  return url.origin === location.origin && intent.saysChange && !isPing;
}

/** Whether asking for a page twice does no harm. A session may hold a message, after a write above all, that is shown only once. */
export function canReadAhead(
  { settings, memory }: Call,
  { url, body, isApproximate }: Load,
  isSignedIn: boolean,
): boolean {
  const { noReadAhead, wroteAt = 0 } = memory.get();
  const isAllowed = settings.readAhead && (!isSignedIn || settings.readAheadSignedIn) && !noReadAhead;
  const followsWrite = wroteAt > performance.timeOrigin || postedSince(0).some(isWriteAddress);
  return (
    isAllowed && !followsWrite && !body && !isApproximate && url.origin === location.origin && !isRelativeMove(url)
  );
}

/** One violation cannot be foreseen, but the next can be avoided. */
async function noticingViolations<Result>({ memory }: Call, work: () => Promise<Result>): Promise<Result> {
  const watching = new AbortController();
  const onViolation = ({ effectiveDirective }: SecurityPolicyViolationEvent): void => {
    if (/^(connect|style|base)-/.test(effectiveDirective)) memory.update({ noReadAhead: true });
  };
  listen(window, 'securitypolicyviolation', onViolation, { signal: watching.signal });
  return work().finally(() => setTimeout(() => watching.abort(), VIOLATION_MS));
}

/**
 * Reads a destination before the tab goes there. `offer` is missing where only going there will tell.
 * Throws where there is nothing to go to.
 */
export async function readAhead(
  call: Call,
  url: URL,
  isSignedIn: boolean,
): Promise<{ url: URL; offer?: Offer; status?: number }> {
  call.step('Read the destination ahead');
  const response = await noticingViolations(call, () => requestPage(url, call.signal));
  stopIfAborted(call);
  if (response.kind === 'file') throw failed('http_error', 'The destination is a file to download, not a page.');
  if (response.kind === 'status' && response.status < 400)
    throw failed('http_error', `The server answered ${response.status}, with no page to show.`);
  // Some servers turn away requests from scripts, and serve the same page to a visit.
  if (response.kind === 'status' && response.status !== 403 && response.status !== 406)
    throw new EarlyAnswer(faultOf(response));
  if (response.kind === 'broken' && (await isCut(call, url))) throw new Unreachable(faultOf({ status: 'cut' }));
  if (response.kind !== 'page') return { url };

  const { document: source, url: reached, status } = response;
  const settings = mergeSettings(optionsIn(source));
  settings.exclude.push(...call.settings.exclude);
  settings.excludePaths.push(...call.settings.excludePaths);
  settings.hints.push(...call.settings.hints);
  settings.signedIn &&= call.settings.signedIn;
  const isGarbled = rawText(fromDocument(source, 'documentElement')).includes('\ufffd');
  const movesOn = query(source, 'meta[http-equiv=refresh i][content*=url i]:not(noscript *)');
  if (isGarbled || movesOn || !settings.exclude.every(isValidSelector)) return { url: reached, status };

  const { styleOf, isComplete } = await stylesFor(source, reached, call.signal);
  const offer = await inSlices(call.survey(treeOf(source, reached, settings, styleOf), settings));
  stopIfAborted(call);
  if (!isSignInAddress(url) && asksToSignIn(offer.page, reached.pathname !== url.pathname))
    throw new EarlyAnswer(signIn());
  const mayLeak = !isComplete && (isSignedIn || offer.page.isSignedIn());
  // A visitor stays signed in on a page that does not show it.
  const page = isSignedIn ? { ...offer.page, isSignedIn: () => true } : offer.page;
  return { url: reached, status, offer: offer.closed || mayLeak ? undefined : { ...offer, page } };
}
