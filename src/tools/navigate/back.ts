// `navigate({ to: 'back' })`: closes the dialog or menu that a call opened, or goes one step back in the tab's history.
import { answerWithPage, showPage } from '../../act/actions/follow.js';
import { closeOpened, stillOpened } from '../../act/actions/opened.js';
import { Attempt } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { refuseIfUnsaved } from '../../act/fill/unsaved.js';
import { navigationApi } from '../../act/gate/loads.js';
import { Stage } from '../../act/stage.js';
import { pending } from '../../act/witness/pending.js';
import { likenessOf } from '../../act/witness/snapshot.js';
import { currentAddress, parseAddress } from '../../dom/address.js';
import { fromDocument } from '../../dom/node.js';
import { refused, type Answer } from '../../model/answer.js';
import { digest } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';
import { judgeAddress } from '../../safety/address-rules.js';
import { withheld } from '../../safety/verdict.js';

/** The page before this one, if it is known to be this site's. */
function previousEntry(): { url: URL | undefined; sameDocument: boolean } | undefined {
  const api = navigationApi();
  if (api) {
    // eslint-disable-next-line no-restricted-syntax -- These are the tab's entries, not an array's.
    const entry = api.entries()[(api.currentEntry?.index ?? 0) - 1];
    return entry && { url: parseAddress(entry.url ?? ''), sameDocument: entry.sameDocument };
  }
  const isAsLoaded = performance.getEntriesByType('navigation')[0]?.name === location.href;
  const referrer = parseAddress(fromDocument(document, 'referrer'));
  if (!isAsLoaded) return { url: currentAddress(), sameDocument: true };
  return history.length > 1 && referrer?.origin === location.origin
    ? { url: referrer, sameDocument: false }
    : undefined;
}

export async function goBack(call: Call, offer: Offer): Promise<Answer> {
  const { page } = offer;
  const dialog = stillOpened(call);
  const { url, sameDocument } = dialog ? { url: page.tree.url, sameDocument: true } : (previousEntry() ?? {});
  if (!url) throw refused('not_found', 'This tab has no earlier page of this site.', { field: 'to' });
  const verdict = judgeAddress(url, { here: page.tree.url, isSignedIn: page.isSignedIn, isLink: true });
  if (verdict) throw withheld(verdict);
  refuseIfUnsaved(call, offer);
  return Stage.run(call, offer, async (stage) => {
    stage.aimAt({
      key: `back ${location.pathname}`,
      label: 'Back',
      trust: 'unclear',
      use: 'link',
      echoes: ['popstate', 'hashchange', 'navigate', 'currententrychange'],
    });
    const attempt = new Attempt(stage, { to: 'open', by: dialog ? 'closing' : 'back', label: '' });
    call.step('Went back');
    if (!sameDocument) {
      const load = { url, replaces: false, isBack: true };
      const { left = [] } = call.memory.get();
      // The server's copy answers for the page only if that looked the same when it was left.
      if (left.some((each) => each.startsWith(`${digest(url.href)} `)))
        return attempt.cross(load, async (there) =>
          left.includes(likenessOf(there)) ? answerWithPage(call, there, 'navigate') : undefined,
        );
      stage.leaveFor(load, { asked: { ask: attempt.ask, before: attempt.before, wasSent: true } });
      return pending(call, 'read_page');
    }
    if (dialog) await closeOpened(stage);
    else stage.act(() => history.back());
    return showPage(attempt, 'navigate');
  });
}
