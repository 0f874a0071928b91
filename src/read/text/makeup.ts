import { mapped, type Steps } from '../../dom/steps.js';
import { charsIn, type Line, type Part } from './line.js';

/** What a stretch of lines is made of. */
export interface Makeup {
  chars: number;
  /** The share of the characters that are in links or on buttons. */
  linked: number;
  /** The characters that are in sentences, code or tables. */
  prose: number;
}

export type Stretch = Pick<Part, 'start' | 'end'>;

const PARAGRAPH_CHARS = 100;
const SENTENCE_CHARS = 30;

/** A Chinese, Japanese or Korean character says as much as several letters. */
export const weightOf = (text: string): number =>
  /[\u3040-\u9fff\uac00-\ud7af]/.test(text) ? text.length * 2.5 : text.length;

export const linkedChars = (line: Line): number => charsIn(line, ({ isLinked, isControl }) => isLinked || isControl);

export function proseIn(line: Line): number {
  const own = charsIn(line, (look) => !look.isLinked && !look.isControl && !look.isPicture && !look.isSign);
  const weight = (weightOf(line.text) * own) / line.text.length;
  if (line.kind === 'code' || line.kind === 'row') return weight;
  const isSentence =
    weight > PARAGRAPH_CHARS || (weight > SENTENCE_CHARS && /[.!?:。！？؟।]\W{0,2}$/.test(line.text.slice(-3)));
  return line.kind === 'text' && isSentence && own > line.text.length / 4 ? weight : 0;
}

/** Adds up a measure over any stretch of lines, in constant time. */
export function* totals<Item>(items: Item[], measure: (item: Item) => number): Steps<(stretch: Stretch) => number> {
  let sum = 0;
  const sums = [0, ...(yield* mapped(items, (item) => (sum += measure(item))))];
  return ({ start, end }) => (sums[end] ?? 0) - (sums[start] ?? 0);
}

export function* makeupIn(lines: Line[]): Steps<(stretch: Stretch) => Makeup> {
  const chars = yield* totals(lines, ({ text }) => text.length);
  const linked = yield* totals(lines, linkedChars);
  const prose = yield* totals(lines, proseIn);
  return (stretch) => ({ chars: chars(stretch), linked: linked(stretch) / chars(stretch), prose: prose(stretch) });
}

export const holdsLine = ({ start, end }: Stretch, index: number): boolean => start <= index && index < end;
