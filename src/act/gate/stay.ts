import { currentAddress } from '../../dom/address.js';
import { EarlyAnswer } from '../../model/answer.js';
import { STAY_KEY } from '../../model/keys.js';
import { publicAddress } from '../../safety/redact.js';
import type { Load } from './loads.js';

/** Ends the call where the page is only a preview, which must stay. Its host is told what would have been requested. */
export function stopIfStaying({ url, body }: Load): void {
  const show = Reflect.get(document, Symbol.for(STAY_KEY)) as ((request: string) => void) | undefined;
  if (!show) return;
  const request = `${body ? 'POST' : 'GET'} ${publicAddress(url, currentAddress())}`;
  show(request);
  throw new EarlyAnswer({
    status: 'prepared',
    message: `This page is a preview, so it stayed. On a site, it would request ${request}`,
  });
}
