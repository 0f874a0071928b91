import { learn } from '../lexicon/match.js';
import { lazily } from '../webmcp/chunks.js';

const loadNonLatin = lazily(() => import('../lexicon/words/non-latin.js'));

export const learnOtherScripts = async (): Promise<void> => learn((await loadNonLatin()).NON_LATIN);
