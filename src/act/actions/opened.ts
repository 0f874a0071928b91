// The popup or dialog that a call has opened and left open, so that the agent can use what is in it.
import { dismiss } from '../../controls/popup.js';
import { EarlyAnswer } from '../../model/answer.js';
import { liveTree } from '../../tree/page-tree.js';
import { contains, within } from '../../tree/structure.js';
import { showsText } from '../../tree/text.js';
import { perTab, type Call } from '../call.js';
import { Stage } from '../stage.js';
import { look } from '../witness/look.js';

const openedIn = perTab((): { layer?: Element; trigger?: Element } => ({}));

export const noteOpened = (call: Call, layer: Element | undefined, trigger: Element): void =>
  void Object.assign(openedIn(call), { layer, trigger });

export function stillOpened(call: Call): Element | undefined {
  const { layer } = openedIn(call);
  return layer && showsText(liveTree(call.settings), layer) ? layer : undefined;
}

/** Closes it, unless what is about to be used is inside it. */
export async function closeOpened(stage: Stage, next?: Element): Promise<void> {
  const { call } = stage;
  const [layer, { trigger }] = [stillOpened(call), openedIn(call)];
  if (!layer || !trigger || (next && contains(layer, next))) return;
  const move = { act: stage.act.bind(stage), treeNow: () => liveTree(call.settings), signal: call.signal };
  await dismiss(move, layer, trigger, (tree) => !showsText(tree, layer));
}

/** The same, as an action of its own. `selector` names a part that it must have. */
export async function closeLeftOpen(call: Call, selector = '*'): Promise<void> {
  const layer = stillOpened(call);
  if (!layer || within(layer, selector, 50).length === 0) return;
  const offer = await look(call);
  const { container } = offer.page.list ?? {};
  // The agent may be at work on a list inside it.
  if (selector === '*' && container && contains(layer, container)) return;
  await Stage.run(call, offer, async (stage) => {
    stage.aimAt({
      key: `close ${location.pathname}`,
      label: 'Closing a popup',
      use: 'press',
      trust: 'unclear',
      neverSubmits: true,
    });
    await closeOpened(stage);
    return { status: 'succeeded' };
  }).catch((error: unknown) => {
    // What was asked does not depend on it.
    if (!(error instanceof EarlyAnswer)) throw error;
  });
}
