// `navigate({ to: 'back' })`: closes the dialog that a result opened, or goes one step back in the tab's history.
import { showPage } from '../../act/actions/follow.js';
import { Attempt } from '../../act/attempt.js';
import { perTab, type Call } from '../../act/call.js';
import { refuseIfUnsaved } from '../../act/fill/unsaved.js';
import { navigationApi } from '../../act/gate/loads.js';
import { Stage } from '../../act/stage.js';
import { pending } from '../../act/witness/pending.js';
import { focused, press } from '../../controls/keyboard.js';
import { currentAddress, parseAddress } from '../../dom/address.js';
import { fromDocument } from '../../dom/node.js';
import { refused, type Answer } from '../../model/answer.js';
import type { Offer } from '../../offer/offer.js';
import { openDialogs } from '../../read/dialogs.js';
import { judgeAddress } from '../../safety/address-rules.js';
import { withheld } from '../../safety/verdict.js';
import { contains } from '../../tree/structure.js';

/** The dialog in which a result was opened, which `back` closes. */
export const openedBy = perTab((): { dialog?: Element } => ({}));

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
  const dialog = openDialogs(page).find((each) => each === openedBy(call).dialog);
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
    const attempt = new Attempt(stage, { to: 'open', by: 'back', label: '' });
    call.step('Went back');
    if (!sameDocument) {
      stage.leaveFor(
        { url, replaces: false, isBack: true },
        { asked: { ask: attempt.ask, before: attempt.before, wasSent: true } },
      );
      return pending(call, 'read_page');
    }
    const active = focused();
    if (dialog instanceof HTMLDialogElement) stage.act(() => dialog.close());
    else
      stage.act(() =>
        dialog ? press(active && contains(dialog, active) ? active : dialog, 'Escape') : history.back(),
      );
    return showPage(attempt, 'navigate');
  });
}
