// The facts other than prices that a page shows.
import { readDates } from '../../controls/date-formats.js';
import { endsWith, fold, isExactly, mentions, patternOf, type Words } from '../../lexicon/match.js';
import { FACTS } from '../../lexicon/words/facts.js';
import { READING } from '../../lexicon/words/reading.js';
import type { Facts } from '../../model/answer.js';
import { once } from '../../model/collections.js';
import { codeOf } from '../../tree/roles.js';
import { closest } from '../../tree/structure.js';
import type { Line } from '../text/line.js';
import { exactDateOf } from '../text/spoken.js';
import { inWesternDigits } from './numbers.js';

const LABEL_CHARS = 60;

const shortTexts = (lines: Line[]): string[] =>
  lines
    .flatMap(({ text }) => text.split(/ [·•|] |\. /, 8))
    .filter(({ length }) => length < LABEL_CHARS)
    .map(inWesternDigits);

/** The one value that all agree on. */
export const agreed = <Value>(values: Value[]): Value | undefined =>
  new Set(values).size === 1 ? values[0] : undefined;

const STATES = [
  ['out_of_stock', FACTS.outOfStock],
  ['preorder', FACTS.preorder],
  ['in_stock', FACTS.inStock],
] as const;

const withoutKnownWords = once(
  () =>
    new RegExp([...STATES.map(([, words]) => words), FACTS.besideStock].map(patternOf).join('|') + '| \\d+(?= )', 'g'),
);

/** A statement counts only if nothing in it can make it mean something else, as "from 12 March" or "false" does. */
export function availabilityOf(text: string): Facts['availability'] {
  if (mentions(text, FACTS.stockAlert, READING.condition) || text.endsWith('?')) return undefined;
  if (isExactly(text, FACTS.unavailable)) return 'out_of_stock';
  const [state] = STATES.find(([, words]) => mentions(text, words)) ?? [];
  if (state === 'in_stock' && /^(0|no)\b|[:|] ?(0|no|false|\[ \]|[✗✘✕×❌])$/i.test(text)) return 'out_of_stock';
  const [statement = ''] = text
    .split(/[,;(–—]| - /)
    .filter((part) => STATES.some(([, words]) => mentions(part, words)));
  const isPlain =
    !` ${fold(statement)} `.replace(withoutKnownWords(), '').trim() && !/: ?(0|[^\p{L}\d✓✔✅[]*)$/u.test(statement);
  const isLater = state === 'in_stock' && /\b(from|on|ab|dès|desde) (\d|\p{L}+ \d)/iu.test(text);
  return (isPlain && !isLater) || (state === 'preorder' && !/:/.test(text)) ? state : undefined;
}

/** Whether the lines speak of stock at all, even in words that give no fact. */
export const speakOfStock = (lines: Line[]): boolean =>
  shortTexts(lines).some((text) => STATES.some(([, words]) => mentions(text, words)));

/** What each line says about stock. One size that is sold out says nothing about the others. */
export function availabilitiesIn(lines: Line[]): NonNullable<Facts['availability']>[] {
  const isChoice = ({ phrases }: Line): boolean =>
    phrases.some(({ element }) => closest(element, 'label,select,[role=radio],[role=option]'));
  return lines.flatMap((line, index) => {
    const next = lines[index + 1]?.text ?? '';
    const said = shortTexts([line]).flatMap(
      (text) =>
        availabilityOf(
          /^(yes|no|true|false|\d+)$/i.test(next) && !/\d/.test(text) ? `${text.replace(/:$/, '')}: ${next}` : text,
        ) ?? [],
    );
    return said.length > 0 && !isChoice(line) ? said : [];
  });
}

const OUT_OF_FIVE =
  /(?<![\d/.,])([0-5](?:[.,]\d\d?)?) ?(?:(\/|out of|of|von|sur|de|su|van|из) ?5(?![\d/]|[.,]0*[1-9])|stars?\b|sterne|étoiles|estrel|★(?![★☆]))/i;

function ratingOf(text: string, isNamed: boolean): number | undefined {
  const [, number, joiner] =
    OUT_OF_FIVE.exec(text) ?? /^(?:rating|rated):? ([0-5](?:[.,]\d\d?)?)(?: ?\(|$)/i.exec(text) ?? [];
  // "2 of 5" also counts pictures and pages.
  const isRating = !joiner || isNamed || /[.,]/.test(number ?? '') || mentions(text, FACTS.rating);
  if (number) return isRating && !/\bup\b|%|hotel/i.test(text) ? Number(number.replace(',', '.')) : undefined;
  return /(^|[^★☆])(?=[★☆]{5}([^★☆]|$))(★+)☆+/.exec(text)?.[3]?.length;
}

export function ratingsIn(lines: Line[]): number[] {
  return lines.flatMap((line) => {
    const isNamed =
      /\d/.test(line.text) &&
      line.text.length < LABEL_CHARS &&
      line.phrases.some(({ element }) => /rating|stars?\b/.test(codeOf(element)));
    return shortTexts([line]).flatMap((text) => ratingOf(text, isNamed) ?? []);
  });
}

export function ratingCountIn(lines: Line[]): number | undefined {
  const counts = shortTexts(lines).flatMap((text) => [
    ...text.matchAll(/(?<![\d.,/])(\d+(?:[., ]\d{3})*) (?=(\p{L}+(?: \p{L}+)?))/gu),
  ]);
  const count = counts.find(([, , words = '']) => mentions(words, FACTS.reviews))?.[1];
  return count ? Number(count.replace(/\D/g, '')) : undefined;
}

/** The code that follows a label such as "SKU", on its line or the next. */
export function codesIn(lines: Line[], index: number, label: Words): string[] {
  const { text = '' } = lines[index] ?? {};
  if (text.length > 200 || !mentions(text, label)) return [];
  const joined = `${text} ${lines[index + 1]?.text.slice(0, 50) ?? ''}`;
  // A shop may put its own name between the label and the colon.
  const isLabel = (before: string): boolean =>
    (endsWith(before, label) ||
      (/ \S+ \S+ \p{L}+ ?: $/u.test(before) && endsWith(before.replace(/\p{L}+ ?: $/u, ''), label))) &&
    !mentions(before.slice(-30), FACTS.otherCode);
  return [...joined.matchAll(/(?<![\w/-])(?=[A-Za-z_-]*\d)[A-Za-z\d][\w./-]{1,38}[A-Za-z\d]/g)]
    .filter(({ index: start }) => start <= text.length + 1 && isLabel(joined.slice(0, start)))
    .map(([code]) => code);
}

/** The dates that markup gives, or that stand alone. */
export function datesIn(lines: Line[]): string[] {
  const marked = lines.flatMap(({ phrases }) =>
    phrases.flatMap(
      ({ element }) =>
        (closest(element, '[datetime],[title]') && exactDateOf(closest(element, '[datetime],[title]') as Element)) ??
        [],
    ),
  );
  const written = shortTexts(lines)
    .filter((text) => text.length < 35 && /\d{4}/.test(text))
    .flatMap((text) => readDates(text).map((date) => date ?? ''));
  return marked.length > 0 ? marked : written;
}
