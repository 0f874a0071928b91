// Raised figures are cents, a numerator, a power or a footnote's mark. Run together with what is before them, they would be false.
import { matches } from '../../dom/node.js';
import { READING_MARKUP } from '../../lexicon/markup.js';
import { indexed } from '../../model/collections.js';
import { codeOf } from '../../tree/roles.js';
import { closest } from '../../tree/structure.js';
import { CURRENCY } from '../facts/currencies.js';
import { textOfPhrases, type Phrase } from './line.js';

const CURRENCY_BEFORE = new RegExp(`(${CURRENCY})\\s?[\\d.,' ]*\\d ?[.,]? ?$`, 'u');
const CURRENCY_AFTER = new RegExp(`^ ?(${CURRENCY})`, 'u');
const NEAR = 6;

function isCents({ text, element, look }: Phrase, before: string, after: string): boolean {
  const isDrawnSo =
    look.isRaised ||
    (/\d$/.test(before) && /^\d\d$/.test(text)) ||
    matches(element, 'sub,small') ||
    READING_MARKUP.cents.test(codeOf(element));
  const isFootnote = look.isLinked && !closest(element, 'a > *');
  if (!isDrawnSo || isFootnote || !/\d ?[.,]? ?$/.test(before) || /[.,]\d\d? ?$/.test(before)) return false;
  return CURRENCY_BEFORE.test(before) || CURRENCY_AFTER.test(text.replace(/^[.,]?\d\d/, '') + after);
}

/** Joins cents to their price, and puts `^` before other raised figures. */
export function withFiguresSpelt(phrases: Phrase[]): Phrase[] {
  const spelt: Phrase[] = [];
  for (const [index, phrase] of indexed(phrases)) {
    const before = (): string => textOfPhrases(spelt.slice(-NEAR)).slice(-30);
    const mayBeCents = /^[.,]?\d\d(\D{0,4})$/.test(phrase.text);
    const after = (): string => textOfPhrases(phrases.slice(index + 1, index + 3));
    if (
      phrase.look.isRaised &&
      /^\d+$/.test(phrase.text) &&
      /^[/⁄]\d/.test(after()) &&
      !/\p{L}$/u.test(before()) &&
      !phrases[index + 1]?.look.isRaised
    )
      spelt.push({ ...phrase, text: (/\d$/.test(before()) ? ' ' : '') + phrase.text });
    else if (mayBeCents && isCents(phrase, before(), after())) {
      while (/^[ .,]$/.test(spelt.at(-1)?.text ?? '')) spelt.pop();
      const whole = before();
      const point = /[.,]$/.test(whole) ? '' : /\d\.\d{3}$/.test(whole) || /^,/.test(phrase.text) ? ',' : '.';
      spelt.push({ ...phrase, text: point + phrase.text.replace(/^[.,]/, '') });
    } else {
      const startsRaised = phrase.look.isRaised && spelt.length > 0 && !spelt.at(-1)?.look.isRaised;
      spelt.push(
        startsRaised && /^[-−+]?\d|^[a-z]$/.test(phrase.text) ? { ...phrase, text: `^${phrase.text}` } : phrase,
      );
    }
  }
  return spelt;
}
