import { memoize } from '../model/collections.js';
import { DANGER } from './words/danger.js';
import { FINDING } from './words/finding.js';
import { PAGING } from './words/paging.js';

/**
 * A concept's words, one entry for each language. All are matched at once, because pages often misstate their language.
 * Alternatives are separated by `|`, and `*` stands for any ending or any one word. Letter case and accents do not count.
 */
export type Words = string[];

const CONCEPTS = { ...FINDING, ...PAGING, ...DANGER };

/** Words that only a call needs are passed as they are, so that they load with its code. */
export type Concept = keyof typeof CONCEPTS | Words;

export type MoreWords = Partial<Record<keyof typeof CONCEPTS, Words>>;

/** The letters of each script whose words are in a file of their own. */
const SCRIPTS = {
  cyrillic: /[\u0400-\u052f]/,
  arabic: /[\u0600-\u06ff]/,
  chinese: /[\u3400-\u9fff]/,
  japanese: /[\u3040-\u9fff]/,
  hangul: /[\u1100-\u11ff\uac00-\ud7ff]/,
  others: /[\u0370-\u03ff\u0590-\u05ff\u0904-\u0e7f]/,
};

export type Script = keyof typeof SCRIPTS;

const met = new Set<Script>();
const learnt = new Map<Script, MoreWords>();

export function learn(script: Script, words: MoreWords): void {
  learnt.set(script, words);
}

/** The scripts in which text has come by, and whose words are not loaded yet. */
export const unlearntScripts = (): Script[] => [...met].filter((script) => !learnt.has(script));

/** Caches what is built from the vocabulary, until the vocabulary grows. */
export function fromVocabulary<Built>(build: () => Built): () => Built {
  const cached = memoize<unknown, Built>(build);
  return () => cached(learnt.size);
}

const OTHER_SCRIPT = /[\u0370-\u1dff\u3040-\ud7ff]/;
const ACCENTS = /[\u0300-\u036f\u064b-\u065f]/g;
const SEPARATORS = /[^a-z\d\xdf-\u060b\u0620-\u1fff\u3040-\ud7ff]+/g;
/** Thai, Chinese, Japanese and Korean put no space between a word and its neighbour or its ending. */
const UNSPACED = /[\u0e00-\u0e7f\u1100-\u11ff\u3040-\u9fff]/;

const unaccented = (text: string): string =>
  text.normalize('NFKD').toLowerCase().replace(ACCENTS, '').replace(/ı/g, 'i');

/** Lower-case words without accents or punctuation, one space apart. */
export function fold(text: string): string {
  if (OTHER_SCRIPT.test(text))
    for (const [script, letters] of Object.entries(SCRIPTS)) if (letters.test(text)) met.add(script as Script);
  return unaccented(text).replace(SEPARATORS, ' ').trim();
}

/** The words in an identifier such as `addToCart` or `ctl00$Main$q`. */
export function foldCode(identifier: string): string {
  return fold(identifier.replace(/([a-z])(?=[A-Z\d])/g, '$1 '));
}

/** A regular expression's source that matches the concept's words in folded text with a space at each end. */
export function patternOf(concept: Concept): string {
  const words = unaccented(
    (typeof concept === 'string'
      ? [...CONCEPTS[concept], ...[...learnt.values()].flatMap((more) => more[concept] ?? [])]
      : concept
    ).join('|'),
  )
    .replace(/['-]/g, ' ')
    .replace(/\*/g, '[^ ]*')
    .split('|');
  const unspaced = words.filter((word) => UNSPACED.test(word));
  const spaced = words.filter((word) => !UNSPACED.test(word));
  return `(?: (?:${spaced.join('|')})(?= )${unspaced.map((word) => `| ?${word}`).join('')})`;
}

function matcher(before: string, after: string): (text: string, ...concepts: Concept[]) => boolean {
  const expressions = fromVocabulary(() =>
    memoize((concept: Concept) => new RegExp(before + patternOf(concept) + after)),
  );
  return (text, ...concepts) => {
    if (!text) return false;
    const padded = ` ${fold(text)} `;
    return concepts.some((concept) => expressions()(concept).test(padded));
  };
}

export const mentions = matcher('', '');
export const beginsWith = matcher('^', '');
export const endsWith = matcher('', ' $');
export const isExactly = matcher('^', ' $');

/** A rough count that also works for scripts written without spaces. */
export function wordCount(text: string): number {
  return UNSPACED.test(text.normalize('NFD')) ? Math.ceil(text.length / 3) : fold(text).split(' ').length;
}
