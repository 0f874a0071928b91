import { judgeLink, type LinkUse } from '../classify/links.js';
import type { Offer } from '../classify/offer.js';
import type { Verdict } from '../classify/verdict.js';
import { click } from '../controls/events.js';
import { withoutFragment } from '../dom/address.js';
import { formOf } from '../dom/forms.js';
import { attribute, create, matches } from '../dom/node.js';
import { linesOf } from '../dom/text.js';
import { refused, type Answer, type EarlyAnswer } from '../model/answer.js';
import { REFUSALS } from '../model/refusals.js';
import { answerWithResults, answerWithText } from './answers.js';
import type { Call } from './call.js';
import { concludeLoad, nothingObserved } from './conclude.js';
import { expectArrival, leaveSoon, pending } from './leave.js';
import { opensElsewhere } from './loads.js';
import { asksToSignIn, failureFor, isSignInAddress, signInNeeded } from './sign-in.js';
import { takeSnapshot, wordsOf, type Snapshot } from './snapshot.js';
import { mayHaveWritten, Stage } from './stage.js';
import { refuseIfChanged, refuseIfUnsaved } from './unsaved.js';

const PATIENCE_MS = 2000;
const SHELL_CHARS = 30;

export const withheld = ({ code, message }: Verdict): EarlyAnswer => refused('withheld', message ?? REFUSALS[code]);

/** Uses a link or button in this tab, after judging it once more. */
export async function activate(stage: Stage, offer: Offer, element: Element, use: LinkUse): Promise<void> {
  const verdict = judgeLink(offer.page, element, use);
  if (verdict) throw withheld(verdict);
  const form = matches(element, 'button,input') ? formOf(element) : undefined;
  refuseIfChanged(stage.call, offer, form);
  if (form) stage.guard.permit = { form };
  const { url } = offer.page.link(element);
  stage.call.step(url ? 'Followed the link' : 'Pressed the button');
  if (url && opensElsewhere(element)) stage.guard.held.push({ url, replaces: false });
  else stage.act(() => click(element));
  await stage.breathe();
}

/** Holding such a link and replaying it would send the referrer that it is meant to hide. */
function followPrivately(call: Call, element: Element, url: URL): Answer {
  const copy = Object.assign(create('a'), {
    href: url.href,
    target: '_self',
    rel: attribute(element, 'rel'),
    referrerPolicy: attribute(element, 'referrerpolicy'),
  });
  call.tab.liftGuard?.();
  expectArrival(call);
  leaveSoon(call, () => copy.click());
  return pending(call, 'read_page');
}

/** A page that is mostly a list is answered as results, and any other as text. */
function answerWithPage(
  call: Call,
  { offer: { page }, listing, text }: Snapshot,
  use: LinkUse,
): Answer | Promise<Answer> {
  const listed = linesOf(page.view, listing.items.slice(0, 30).flat(), { limit: 1500 }).join('\n').length;
  const isListing =
    use === 'navigate' &&
    page.list?.isClear &&
    listing.items.length > 1 &&
    listed > text.length * 0.4 &&
    !page.view.url.hash;
  return isListing ? answerWithResults(call, listing) : answerWithText(call, page);
}

const isShell = ({ text, listing }: Snapshot): boolean =>
  text.length < SHELL_CHARS || (listing.isBusy && text.length < SHELL_CHARS * 10);

/** Follows a link to another page, or another view of this one, and answers with what is there. */
export async function follow(call: Call, offer: Offer, element: Element, use: LinkUse): Promise<Answer> {
  const { view } = offer.page;
  const url = offer.page.link(element).url as URL;
  const isHere =
    withoutFragment(url) === withoutFragment(view.url) && (url.hash === view.url.hash || !/^#!?\//.test(url.hash));
  if (!(isHere && url.hash)) refuseIfUnsaved(call, offer);
  if (matches(element, '[rel~=noreferrer i],[referrerpolicy]') && !isHere) return followPrivately(call, element, url);

  return Stage.run(call, offer, async (stage) => {
    await activate(stage, offer, element, use);
    const hasChanged = (now: Snapshot): boolean =>
      wordsOf(now) !== wordsOf(stage.before) || now.results !== stage.before.results;
    const hasMoved = (): boolean => location.href !== view.url.href;
    const isMet = (now: Snapshot): boolean => isHere || (hasMoved() && hasChanged(now) && now.text !== '');
    const { snapshot, isLoading } = await stage.settle({ isMet, patience: PATIENCE_MS, followsText: true });
    const load = stage.guard.held.at(-1);
    if (load) {
      return concludeLoad(stage, load, {
        reader: 'read_page',
        answer: (there, hasScripts) => (hasScripts && isShell(there) ? undefined : answerWithPage(call, there, use)),
      });
    }
    const failure = stage.activity.responses.find(
      (response) => response.status >= 400 && response.url === withoutFragment(url),
    );
    if (failure) throw failureFor(failure.status);
    const now = isHere ? await takeSnapshot(call) : snapshot;
    if (now.offer.closed)
      return { status: 'succeeded', message: 'The page was opened, and the site offers nothing on it.' };
    if (!isSignInAddress(url) && hasMoved() && asksToSignIn(now.offer.page, location.pathname !== url.pathname))
      throw signInNeeded();
    if (isLoading && !isMet(now)) return pending(call, 'read_page', 'The page is still loading.');
    if (stage.activity.hasPosted && !hasMoved() && !isHere) throw mayHaveWritten('No page was opened.');
    if (!isHere && !hasChanged(now) && !(hasMoved() && now.text !== stage.before.text))
      throw nothingObserved(stage, 'The link was followed, but the page did not change.');
    return answerWithPage(call, now, use);
  });
}
