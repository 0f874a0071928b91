// Using a link: pressing it behind the gate, and what is observed of the page that it opens.
import { click } from '../../controls/pointer.js';
import { webAddressOf } from '../../detect/page.js';
import { currentAddress, withoutFragment } from '../../dom/address.js';
import { attribute, create, matches } from '../../dom/node.js';
import type { Answer } from '../../model/answer.js';
import { shorten } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';
import { judgeLink, type LinkUse } from '../../safety/link-rules.js';
import { withheld } from '../../safety/verdict.js';
import { formOf } from '../../tree/forms.js';
import { linesOf } from '../../tree/text.js';
import { concludeLoad } from '../ahead/conclude.js';
import { answerWithText } from '../answer-with-text.js';
import { answerWithResults } from '../answers.js';
import type { Call } from '../call.js';
import { refuseIfChanged, refuseIfUnsaved } from '../fill/unsaved.js';
import { opensElsewhere, targetsFrame } from '../gate/loads.js';
import { Stage } from '../stage.js';
import { complaintOf } from '../witness/complaint.js';
import { pending } from '../witness/owed.js';
import { repliesToRead } from '../witness/replies.js';
import { asksToSignIn, isSignInAddress } from '../witness/sign-in.js';
import { wordsOf, type Snapshot } from '../witness/snapshot.js';
import { takeSnapshot } from '../witness/take-snapshot.js';
import { isWitnessed, type ReadObservations } from '../witness/witness.js';

const PATIENCE_MS = 2000;
const SHELL_CHARS = 30;
/** A page with more text than this has content of its own, whatever else it says. */
const CONTENT_CHARS = 300;

const NOTHING_OPENED = { change: 'none', isRelevant: false, silence: 'It was pressed, but nothing opened.' } as const;

/** Uses a link or button in this tab, after judging it once more. */
export async function activate(stage: Stage, offer: Offer, element: Element, use: LinkUse): Promise<void> {
  const verdict = judgeLink(offer.page, element, use);
  if (verdict) throw withheld(verdict);
  const form = matches(element, 'button,input') ? formOf(element) : undefined;
  refuseIfChanged(stage.call, offer, form);
  const { url, wording } = offer.page.link(element);
  const label = shorten(wording[0] ?? 'Link', 60);
  // A pager or a facet is known by its place beside the results. Any other link may lead anywhere.
  const trust = use === 'control' ? 'clear' : 'unclear';
  stage.aimAt({
    key: `link ${url?.href ?? location.pathname} ${label}`,
    label,
    use: use === 'control' ? 'page' : 'link',
    trust,
    form,
    address: url,
    waives: offer.page.hints?.waiverFor(element),
  });
  stage.call.step(url ? 'Followed the link' : 'Pressed the button');
  if (url && opensElsewhere(element) && !targetsFrame(element)) stage.gate.hold(url);
  else stage.act(() => click(element));
  await stage.breathe();
}

/** Holding such a link and replaying it would send the referrer that it is meant to hide. */
function followPrivately(stage: Stage, element: Element, url: URL): Answer {
  const copy = Object.assign(create('a'), {
    href: url.href,
    target: '_self',
    rel: attribute(element, 'rel'),
    referrerPolicy: attribute(element, 'referrerpolicy'),
  });
  stage.leaveFor({ url, replaces: false, link: copy }, { owes: 'read_page' });
  return pending(stage.call, 'read_page');
}

/** A page that is mostly a list is answered as results, and any other as text. */
function answerWithPage(
  call: Call,
  { offer: { page }, listing, text }: Snapshot,
  use: LinkUse,
  isLoading = false,
): Promise<Answer> {
  const listed = linesOf(page.tree, listing.items.slice(0, 30).flat(), { limit: 1500 }).join('\n').length;
  const isListing =
    use === 'navigate' &&
    page.list?.isClear &&
    listing.items.length > 1 &&
    listed > text.length * 0.4 &&
    !page.tree.url.hash;
  return isListing
    ? answerWithResults(call, listing, { isLoading })
    : answerWithText(call, page, {}, isLoading ? { message: 'The page is still loading.' } : {});
}

const isShell = ({ text, listing }: Snapshot): boolean =>
  text.length < SHELL_CHARS || (listing.isBusy && text.length < CONTENT_CHARS);

const hasChanged = (before: Snapshot, now: Snapshot): boolean =>
  wordsOf(now) !== wordsOf(before) || now.results !== before.results;

const hasMoved = ({ offer }: Snapshot): boolean => location.href !== offer.page.tree.url.href;

/** What any page shows of itself, wherever it is read. `label` is the link's, which may name a page about errors. */
function observePage(now: Snapshot, label: string): Pick<ReadObservations, 'kind' | 'isRelevant' | 'complaint'> {
  const hasContent = now.text.length >= CONTENT_CHARS;
  return {
    kind: 'read',
    isRelevant: hasContent,
    complaint: hasContent ? undefined : complaintOf(now, undefined, label),
  };
}

function observeInPlace(
  { gate, before }: Stage,
  url: URL,
  label: string,
  now: Snapshot,
  isLoading: boolean,
): ReadObservations {
  const { exchanges } = gate.traffic;
  // Where a router has asked for the link's own address, that request alone decides.
  const direct = exchanges.filter(({ request }) => withoutFragment(request.url) === withoutFragment(url));
  const replies = repliesToRead(direct.length > 0 ? direct : exchanges).map((reply) => ({ ...reply, isProof: false }));
  const isOther = hasChanged(before, now) || (hasMoved(before) && now.text !== before.text);
  const seen = observePage(now, label);
  // An old page under a new heading or a spinner is not the new one.
  const isAwaited = replies.some(({ status }) => status === 'open') && (direct.length > 0 || !seen.isRelevant);
  return {
    ...seen,
    replies,
    change: isOther && !isAwaited && !(isLoading && isShell(now)) ? 'fresh' : 'none',
    isRelevant: seen.isRelevant && isOther && direct.length === 0 && !complaintOf(now, before, label),
    isLoading,
    asksToSignIn:
      !isSignInAddress(url) && hasMoved(before) && asksToSignIn(now.offer.page, location.pathname !== url.pathname),
    silence: 'The link was followed, but the page did not change.',
  };
}

/** Follows a link to another page, or another view of this one, and answers with what is there. */
export async function follow(call: Call, offer: Offer, element: Element, use: LinkUse): Promise<Answer> {
  const { tree } = offer.page;
  const { wording } = offer.page.link(element);
  // A control that a hint calls safe may have no address.
  const url = webAddressOf(offer.page, element);
  const label = wording[0] ?? '';
  const isHere =
    url &&
    withoutFragment(url) === withoutFragment(tree.url) &&
    (url.hash === tree.url.hash || !/^#!?\//.test(url.hash));
  if (!(isHere && url.hash)) refuseIfUnsaved(call, offer);

  return Stage.run(call, offer, async (stage) => {
    if (url && matches(element, '[rel~=noreferrer i],[referrerpolicy]') && !isHere)
      return followPrivately(stage, element, url);
    await activate(stage, offer, element, use);
    return answerArrival(stage, { url, label, use, isHere, hasOpened: url ? undefined : () => true });
  });
}

export interface Journey {
  /** Where it leads, if that is known. */
  url?: URL;
  label: string;
  use: LinkUse;
  /** Whether it leads to the page that is open. */
  isHere?: boolean;
  /** For what is no link, any change of the page is not enough. This tells whether the right thing is shown. */
  hasOpened?(now: Snapshot): boolean;
}

/** Waits for the page or view that was asked for, and answers with what is there. */
export async function answerArrival(stage: Stage, { url, label, use, isHere, hasOpened }: Journey): Promise<Answer> {
  const { call, before, gate } = stage;
  const isMet = (now: Snapshot): boolean =>
    isHere || (hasChanged(before, now) && now.text !== '' && (hasOpened?.(now) ?? hasMoved(before)));
  const { snapshot, isLoading } = await stage.settle({ isMet, patience: PATIENCE_MS, followsText: true });
  const load = gate.held.at(-1);
  if (load) {
    const observeAhead = (there: Snapshot, hasScripts: boolean): ReadObservations => ({
      ...observePage(there, label),
      replies: [],
      change: 'restated',
      isLoading: hasScripts && isShell(there),
    });
    return concludeLoad(stage, load, {
      reader: 'read_page',
      answer: (there, hasScripts) =>
        isWitnessed(observeAhead(there, hasScripts)) ? answerWithPage(call, there, use) : undefined,
    });
  }
  stage.stopIfAnyStopped(isMet(snapshot) ? (isShell(snapshot) ? 'restated' : 'fresh') : 'none');
  const now = isHere ? await takeSnapshot(call) : snapshot;
  if (now.offer.closed)
    return { status: 'succeeded', message: 'The page was opened, and the site offers nothing on it.' };
  const observe = (page: Snapshot, isBusy: boolean): ReadObservations => ({
    ...observeInPlace(stage, url ?? currentAddress(), label, page, isBusy),
    ...(hasOpened?.(page) === false && NOTHING_OPENED),
    isRepeat: isHere,
  });
  if (isWitnessed(observe(now, isLoading))) return answerWithPage(call, now, use, isLoading);
  stage.owe(observe);
  return pending(call, 'read_page', 'The page is still loading.');
}
