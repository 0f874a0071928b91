// Filters that are on the page only while a popover or a drawer is open.
import type { Call } from '../../act/call.js';
import { inSlices } from '../../act/witness/look.js';
import { EarlyAnswer } from '../../model/answer.js';
import type { Offer } from '../../offer/offer.js';
import type { Target } from '../../offer/target.js';
import { viewsOf } from '../../offer/views.js';
import { pressView } from '../navigate/press.js';

/** Opens it if the input asks for a filter that is not at hand, or for none. Returns whether it did. */
export async function openDrawer(
  call: Call,
  offer: Offer,
  target: Target | undefined,
  input: unknown,
): Promise<boolean> {
  const names = Object.keys(input ?? {});
  const isAtHand = (name: string): boolean => Boolean(target?.properties.some((each) => each.name === name));
  if (call.tool !== 'filter' || !offer.filterOpener || (names.length > 0 && names.every(isAtHand))) return false;
  const view = (await inSlices(viewsOf(offer.page))).get(offer.filterOpener);
  if (!view || view.verdict) return false;
  const answer = await pressView(call, offer, view);
  if (call.tab.isLeaving || answer.status !== 'succeeded') throw new EarlyAnswer(answer);
  return true;
}
