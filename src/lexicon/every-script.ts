import { learn } from './match.js';
import { WORDS as ARABIC } from './words/arabic.js';
import { WORDS as CHINESE } from './words/chinese.js';
import { WORDS as CYRILLIC } from './words/cyrillic.js';
import { WORDS as HANGUL } from './words/hangul.js';
import { WORDS as JAPANESE } from './words/japanese.js';
import { WORDS as OTHER_SCRIPTS } from './words/other-scripts.js';

/** For where there is no waiting for words: in a call, in the SDK, and in what owners inspect. */
export function learnEveryScript(): void {
  learn('cyrillic', CYRILLIC);
  learn('arabic', ARABIC);
  learn('chinese', CHINESE);
  learn('japanese', JAPANESE);
  learn('hangul', HANGUL);
  learn('others', OTHER_SCRIPTS);
}
