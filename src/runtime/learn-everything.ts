import { learnEveryScript } from '../lexicon/every-script.js';
import { COMPOSITES } from './composites.js';
import { learnKit } from './kit.js';

/** For where there is no waiting for chunks: in a call, in the SDK, and in what owners inspect. */
export function learnEverything(): void {
  learnEveryScript();
  learnKit(COMPOSITES);
}
