import { correctorOf } from '../hints/corrector.js';
import { learnCorrector } from './kit.js';
import { learnEverything } from './learn-everything.js';

/** For where there is no waiting for chunks, not even for that of the hints: in the SDK, and in what owners inspect. */
export function learnForOwners(): void {
  learnEverything();
  learnCorrector(correctorOf);
}
