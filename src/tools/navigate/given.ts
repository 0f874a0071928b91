// The addresses that answers have given in this tab, which `navigate` takes from any later page.
import { showPage } from '../../act/actions/follow.js';
import { allowedAddress } from '../../act/allowed-address.js';
import { Attempt } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { refuseIfUnsaved } from '../../act/fill/unsaved.js';
import { Stage } from '../../act/stage.js';
import { isSignInAddress } from '../../act/witness/sign-in.js';
import { currentAddress, parseAddress } from '../../dom/address.js';
import type { Answer } from '../../model/answer.js';
import { digest } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';

const MOST_ADDRESSES = 400;

const keyOf = (address: string): string => digest(parseAddress(address, currentAddress())?.href ?? '');

export function rememberAddresses({ memory }: Call, { url, results, links }: Answer): void {
  const addresses = [{ url }, ...(results?.items ?? []), ...(links ?? [])].flatMap((entry) => entry.url ?? []);
  // One with a private part left out leads somewhere else.
  const keys = addresses.filter((address) => !address.includes('…')).map(keyOf);
  if (keys.length > 0)
    memory.update({ given: [...new Set([...keys, ...(memory.get().given ?? [])])].slice(0, MOST_ADDRESSES) });
}

export const wasGiven = ({ memory }: Call, address: string): boolean =>
  memory.get().given?.includes(keyOf(address)) ?? false;

/** It is judged as a link to it would be, since the visitor may have signed in meanwhile. */
export function goToGiven(call: Call, offer: Offer, address: string): Promise<Answer> {
  const url = allowedAddress(offer.page, address);
  refuseIfUnsaved(call, offer);
  return Stage.run(call, offer, (stage) => {
    stage.aimAt({ key: `link ${url.href}`, label: 'An earlier address', trust: 'unclear', use: 'link' });
    stage.gate.hold(url);
    return showPage(
      new Attempt(stage, { to: 'open', by: 'link', label: '', isSignIn: isSignInAddress(url) }, url),
      'navigate',
    );
  });
}
