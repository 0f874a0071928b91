import { lazily } from '../dom/chunks.js';
import { fromDocument, keyword } from '../dom/node.js';
import { learn, unlearntScripts, type MoreWords, type Script } from '../lexicon/match.js';

const FILES: Record<Script, () => Promise<{ WORDS: MoreWords }>> = {
  cyrillic: () => import('../lexicon/words/cyrillic.js'),
  arabic: () => import('../lexicon/words/arabic.js'),
  chinese: () => import('../lexicon/words/chinese.js'),
  japanese: () => import('../lexicon/words/japanese.js'),
  hangul: () => import('../lexicon/words/hangul.js'),
  others: () => import('../lexicon/words/other-scripts.js'),
};

/** Chinese and Japanese share their letters. Pages misstate their language, but not as the other of these two. */
function scriptsToLearn(): Script[] {
  const language = keyword(fromDocument(document, 'documentElement'), 'lang').slice(0, 2);
  const other = language === 'ja' ? 'chinese' : language === 'zh' && 'japanese';
  return unlearntScripts().filter((script) => script !== other);
}

export const lacksWords = (): boolean => scriptsToLearn().length > 0;

export const learnMetScripts = (): Promise<unknown> =>
  Promise.all(scriptsToLearn().map(async (script) => learn(script, (await lazily(FILES[script])()).WORDS)));
