import { learnEveryScript } from '../lexicon/every-script.js';
import { COMPOSITES } from './composites.js';
import { learnKit } from './kit.js';

/** A call judges by every word and widget, whichever of them the scan has loaded. */
export function learnEverything(): void {
  learnEveryScript();
  learnKit(COMPOSITES);
}
