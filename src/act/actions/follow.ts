// Using a link: pressing it behind the gate, and what is observed of the page that it opens.
import { click } from '../../controls/pointer.js';
import { webAddressOf } from '../../detect/page.js';
import { withoutFragment } from '../../dom/address.js';
import { attribute, create, matches } from '../../dom/node.js';
import type { Answer } from '../../model/answer.js';
import { shorten } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';
import { judgeLink, type LinkUse } from '../../safety/link-rules.js';
import { withheld } from '../../safety/verdict.js';
import { formOf } from '../../tree/forms.js';
import { linesOf } from '../../tree/text.js';
import { answerWithText } from '../answer-with-text.js';
import { answerWithResults } from '../answers.js';
import { Attempt, type Answerer } from '../attempt.js';
import type { Call } from '../call.js';
import { refuseIfChanged, refuseIfUnsaved } from '../fill/unsaved.js';
import { opensElsewhere, targetsFrame } from '../gate/loads.js';
import { Stage } from '../stage.js';
import { pending } from '../witness/pending.js';
import { isSignInAddress } from '../witness/sign-in.js';
import { type Snapshot } from '../witness/snapshot.js';
import { takeSnapshot } from '../witness/take-snapshot.js';

export const PATIENCE_MS = 2000;

/** Uses a link or button in this tab, after judging it once more. */
export async function activate(stage: Stage, offer: Offer, element: Element, use: LinkUse): Promise<void> {
  const verdict = judgeLink(offer.page, element, use);
  if (verdict) throw withheld(verdict);
  const form = matches(element, 'button,input') ? formOf(element) : undefined;
  refuseIfChanged(stage.call, offer, form);
  const { url, wording } = offer.page.link(element);
  const label = shorten(wording[0] ?? 'Link', 60);
  const isLearned = offer.page.learned?.has('next', element);
  // A pager or a facet is known by its place beside the results. Any other link may lead anywhere.
  const trust = use === 'control' && !isLearned ? 'clear' : 'unclear';
  stage.aimAt({
    key: `link ${url?.href ?? location.pathname} ${label}`,
    label,
    use: use === 'control' ? 'page' : 'link',
    trust,
    isLearned,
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
function followPrivately({ stage, ask, before }: Attempt, element: Element, url: URL): Answer {
  const copy = Object.assign(create('a'), {
    href: url.href,
    target: '_self',
    rel: attribute(element, 'rel'),
    referrerPolicy: attribute(element, 'referrerpolicy'),
  });
  stage.leaveFor({ url, replaces: false, link: copy }, { asked: { ask, before, wasSent: true } });
  return pending(stage.call, 'read_page');
}

/** A page that is mostly a list is answered as results, and any other as text. */
export function answerWithPage(
  call: Call,
  now: Snapshot,
  use: LinkUse,
  isLoading = false,
  reaching?: Element,
): Promise<Answer> {
  const { listing, text } = now;
  const { page } = now.offer;
  const listed = linesOf(page.tree, listing.items.slice(0, 30).flat(), { limit: 1500 }).join('\n').length;
  const isListing =
    use === 'navigate' &&
    page.list?.isClear &&
    listing.items.length > 1 &&
    listed > text.length * 0.4 &&
    !/^#[^/!]/.test(page.tree.url.hash);
  return isListing
    ? answerWithResults(call, now, { isLoading })
    : answerWithText(call, page, { reaching }, isLoading ? { message: 'The page is still loading.' } : {});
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
    const attempt = new Attempt(
      stage,
      { to: 'open', by: isHere ? 'here' : 'link', label, isSignIn: url && isSignInAddress(url) },
      url,
    );
    if (url && matches(element, '[rel~=noreferrer i],[referrerpolicy]') && !isHere)
      return followPrivately(attempt, element, url);
    await activate(stage, offer, element, use);
    return showPage(attempt, use);
  });
}

/** Waits for the page or view that was asked for, and answers with what is there. */
export async function showPage(attempt: Attempt, use: LinkUse): Promise<Answer> {
  const { stage, ask, url } = attempt;
  const { call, before, gate } = stage;
  const isHere = ask.to === 'open' && ask.by === 'here';
  // A router may draw first and change the address after.
  const isMet = (now: Snapshot): boolean =>
    isHere || (now.text !== '' && attempt.holds(now) && (!url || location.href !== before.offer.page.tree.url.href));
  const settled = await stage.settle({ isMet, patience: PATIENCE_MS, followsText: true });
  const answer: Answerer = (now, _, { before: { text }, after }) =>
    // A panel may open behind a long list, where only its name leads to it.
    ask.to === 'open' && ask.by === 'row' && after.text === text
      ? answerWithText(call, now.offer.page, { query: ask.label })
      : answerWithPage(call, now, use, after.isLoading);
  const load = gate.held.at(-1);
  if (load) return attempt.cross(load, answer);
  return attempt.conclude(isHere ? { ...settled, snapshot: await takeSnapshot(call) } : settled, answer);
}
