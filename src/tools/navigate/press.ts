// `navigate` to a control that shows something: presses it, and answers with what has appeared.
import { answerWithPage, PATIENCE_MS } from '../../act/actions/follow.js';
import { closeOpened, noteOpened } from '../../act/actions/opened.js';
import { answerWithText } from '../../act/answer-with-text.js';
import { Attempt, type Answerer } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { Stage } from '../../act/stage.js';
import { lastPressIn } from '../../act/witness/sight.js';
import { hasNewLine, type Snapshot } from '../../act/witness/snapshot.js';
import { snapshotOf } from '../../act/witness/take-snapshot.js';
import { pointAndClick } from '../../controls/pointer.js';
import { surfaceOf } from '../../controls/popup.js';
import { isConnected } from '../../dom/node.js';
import type { Answer } from '../../model/answer.js';
import type { Offer } from '../../offer/offer.js';
import type { View } from '../../offer/views.js';
import { panelOf } from '../../read/text/folds.js';
import { compareFrom, isLayer, POPUPS } from '../../tree/compare.js';
import { MENUS } from '../../tree/roles.js';
import { closest, contains } from '../../tree/structure.js';
import { showsText } from '../../tree/text.js';

/** A popup, or a part of a menu, is read alone. A panel in the content is read in its place. */
function answerWithView(
  call: Call,
  now: Snapshot,
  { element, sign }: View,
  appeared: Element[],
  redrawn?: Element,
): Promise<Answer> {
  const { page } = now.offer;
  const parts = [...appeared, panelOf(element) ?? []].flat().filter((part) => showsText(page.tree, part));
  const popup = parts.find((part) => sign !== 'tab' && (isLayer(page.tree, part) || closest(part, MENUS)));
  if (popup) return answerWithText(call, page, { only: popup });
  const reaching = sign === 'opens' && isConnected(element) ? element : (parts.at(-1) ?? redrawn);
  const { container } = page.list ?? {};
  const isOfList = !reaching || (container && (contains(reaching, container) || contains(container, reaching)));
  return isOfList && sign !== 'opens'
    ? answerWithPage(call, now, 'navigate', false, reaching)
    : answerWithText(call, page, { reaching });
}

export async function pressView(call: Call, offer: Offer, view: View): Promise<Answer> {
  const { element, label, isOn, sign } = view;
  // A second press would close it.
  if (isOn) return answerWithView(call, await snapshotOf(call, offer), view, []);
  const { tree, inventory, hints } = offer.page;
  const isInPopup = closest(element, POPUPS) !== undefined;
  return Stage.run(call, offer, async (stage) => {
    stage.aimAt({
      key: `view ${tree.url.pathname} ${label}`,
      label,
      use: 'press',
      controls: [element],
      trust: 'unclear',
      neverSubmits: true,
      isLearned: offer.page.learned?.has('view', element),
      waives: hints?.waiverFor(element),
    });
    await closeOpened(stage, element);
    lastPressIn(call).control = element;
    const attempt = new Attempt(stage, { to: 'open', by: 'control', label });
    const watch = compareFrom(tree, inventory.roots, element);
    try {
      call.step('Pressed the control');
      stage.act(() => pointAndClick(surfaceOf(element)));
      const isMet = (now: Snapshot): boolean =>
        attempt.holds(now) && (now.text === stage.before.text || hasNewLine(stage.before, now));
      const settled = await stage.settle({
        isMet,
        patience: PATIENCE_MS,
        followsText: true,
        isProof: sign === 'opens',
      });
      const answer: Answerer = (now) => {
        const { page } = now.offer;
        if (page.tree.document !== document || page.tree.url.href !== tree.url.href)
          return answerWithPage(call, now, 'navigate');
        const appeared = /entries|looks/.test(sign) ? [] : watch.appeared(page.tree);
        const layer = appeared.find((part) => isLayer(page.tree, part) && showsText(page.tree, part));
        if (layer && sign !== 'tab') noteOpened(call, layer, element);
        const redrawn = watch.redrawn(page.tree);
        // A menu may show its next level in its own place.
        const around = isInPopup && redrawn && closest(redrawn, POPUPS);
        if (around) return answerWithText(call, page, { only: around });
        const hasNewRows = now.items !== stage.before.items && now.listing.items.length > 0;
        return answerWithView(call, now, view, appeared, hasNewRows ? page.list?.container : redrawn);
      };
      const load = stage.gate.held.at(-1);
      return await (load ? attempt.cross(load, answer) : attempt.conclude(settled, answer));
    } finally {
      watch.stop();
    }
  });
}
