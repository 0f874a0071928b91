import type { Call } from '../act/call.js';
import { look } from '../act/witness/look.js';
import { refused, type EarlyAnswer } from '../model/answer.js';
import type { Offer } from '../offer/offer.js';
import { withheld } from '../safety/verdict.js';

export const notOnThisPage = (what: string): EarlyAnswer => refused('not_on_this_page', `This page has no ${what}.`);

export function requireOpen(offer: Offer): Offer {
  if (offer.closed) throw withheld(offer.closed);
  return offer;
}

/** The page as it is now, if the settings allow tools on it. */
export const lookAgain = async (call: Call): Promise<Offer> => requireOpen(await look(call));
