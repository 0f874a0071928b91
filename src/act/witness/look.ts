import { isConnected } from '../../dom/node.js';
import { finish, finishInSlices, promptTask, type Steps } from '../../dom/steps.js';
import type { Offer } from '../../offer/offer.js';
import type { Call } from '../call.js';

/** Runs a call's long work in short tasks, ahead of the page's timers, so that those do not redraw what is being read. */
export const inSlices = async <Result>(steps: Steps<Result>): Promise<Result> =>
  (await finishInSlices(() => steps, promptTask))[0];

/** Scans the live page and reads from it. If the page redraws its list in the meantime, does both again in one go. */
export async function lookAndRead<Result>(call: Call, read: (offer: Offer) => Steps<Result>): Promise<Result> {
  function* steps(): Steps<[Offer, Result]> {
    const offer = yield* call.survey();
    return [offer, yield* read(offer)];
  }
  const [{ page }, result] = await inSlices(steps());
  const isWhole = page.list?.items.every(([element]) => isConnected(element)) ?? true;
  return isWhole ? result : finish(steps())[1];
}

export const look = (call: Call): Promise<Offer> =>
  lookAndRead(call, function* (offer) {
    yield;
    return offer;
  });
