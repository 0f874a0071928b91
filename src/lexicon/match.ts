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

/** A concept of the scan by its name, or any other list of words. */
export type Concept = keyof typeof CONCEPTS | Words;

const ACCENTS = /[\u0300-\u036f\u064b-\u065f]/g;
const SEPARATORS = /[^a-z\d\xdf-\u060b\u0620-\u1fff\u3040-\ud7ff]+/g;
/** Thai, Chinese, Japanese and Korean put no space between a word and its neighbour or its ending. */
export const UNSPACED = /[\u0e00-\u0e7f\u1100-\u11ff\u3040-\u9fff]/;

const unaccented = (text: string): string =>
  text.normalize('NFKD').toLowerCase().replace(ACCENTS, '').replace(/ı/g, 'i');

/** Lower-case words without accents or punctuation, one space apart. */
export function fold(text: string): string {
  return unaccented(text).replace(SEPARATORS, ' ').trim();
}

/** The words in an identifier such as `addToCart` or `ctl00$Main$q`. */
export function foldCode(identifier: string): string {
  return fold(identifier.replace(/([a-z])(?=[A-Z\d])/g, '$1 '));
}

/** A regular expression's source that matches the concept's words in folded text with a space at each end. */
export function patternOf(concept: Concept): string {
  const words = unaccented((typeof concept === 'string' ? CONCEPTS[concept] : concept).join('|'))
    .replace(/['-]/g, ' ')
    .replace(/\*/g, '[^ ]*')
    .split('|');
  const unspaced = words.filter((word) => UNSPACED.test(word));
  const spaced = words.filter((word) => !UNSPACED.test(word));
  return `(?: (?:${spaced.join('|')})(?= )${unspaced.map((word) => `| ?${word}`).join('')})`;
}

function matcher(before: string, after: string): (text: string, ...concepts: Concept[]) => boolean {
  const expressionOf = memoize((concept: Concept) => new RegExp(before + patternOf(concept) + after));
  return (text, ...concepts) => {
    if (!text) return false;
    const padded = ` ${fold(text)} `;
    return concepts.some((concept) => expressionOf(concept).test(padded));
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
