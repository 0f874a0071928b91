// The sums of money in a page's lines, and what the words around each make of it.
import { READING_MARKUP } from '../../lexicon/markup.js';
import { beginsWith, endsWith, isExactly, mentions } from '../../lexicon/match.js';
import { FACTS } from '../../lexicon/words/facts.js';
import type { Ground } from '../../model/clue.js';
import { codeOf } from '../../tree/roles.js';
import { lineage, parentOf } from '../../tree/structure.js';
import { phraseAt, type Line, type Phrase } from '../text/line.js';
import { CURRENCY, currencyOf, type Locale } from './currencies.js';
import { inWesternDigits, NUMBER, valueOfNumber } from './numbers.js';

export interface Amount {
  /** Undefined where it could be read in two ways. */
  value: number | undefined;
  /** As it is written, or '' for a bare number after a word for price. */
  sign: string;
  /** `loose` is a lowest price, a range's end or a rate. `other` is not the thing's price at all. `unsure` may be either. */
  role: 'price' | 'old' | 'loose' | 'other' | 'unsure';
  /** The index of its line. */
  line: number;
  element: Element;
  isInSentence: boolean;
}

const CENTS = '(?:[.,][-–]|[⁰¹²³⁴-⁹]{2})?';
const SIGN_FIRST = `(${CURRENCY})\\.? ?(${NUMBER})(${CENTS})`;
const SIGN_LAST = `(?<![\\w.,^])(${NUMBER})(${CENTS}) ?(${CURRENCY})(\\d\\d(?![\\d.,]))?`;
const AMOUNT = new RegExp(`${SIGN_FIRST}|${SIGN_LAST}`, 'gu');
const LEADS = new RegExp(`^\\.? ?${NUMBER}(?![\\d.,]* ?(?:%|${CURRENCY}))`, 'u');
const LEADS_WITH_CENTS = new RegExp(`^ ?\\d+[.,]\\d\\d(?!\\d| ?(?:%|${CURRENCY}))`, 'u');
const BARE = new RegExp(`^([^\\d]*?)(${NUMBER})(?![\\d.,]| ?[%\\p{L}])`, 'u');
const NEAR_CHARS = 48;
const SENTENCE_CHARS = 90;
const LABEL_CHARS = 20;
const MOST_LINE_CHARS = 2000;

interface Found {
  start: number;
  end: number;
  sign: string;
  number: string;
}

function writtenIn(text: string): Found[] {
  const found: Found[] = [];
  AMOUNT.lastIndex = 0;
  for (let match; (match = AMOUNT.exec(text));) {
    const [all, signFirst, numberLast, centsLast, numberFirst, centsFirst, signLast = '', centsAfter] = match;
    const [start, end] = [match.index, match.index + all.length];
    const afterSign = end - (centsAfter?.length ?? 0);
    // In "Size 42 $30", the sign belongs to the number after it.
    if (
      numberFirst &&
      all.includes(` ${signLast}`) &&
      (/[.,]\d\d$/.test(numberFirst) ? LEADS_WITH_CENTS : LEADS).test(text.slice(afterSign))
    ) {
      AMOUNT.lastIndex = afterSign - signLast.length;
      continue;
    }
    const cents = centsAfter ?? (centsLast ?? centsFirst ?? '').normalize('NFKC').replace(/\D/g, '');
    found.push({
      start,
      end,
      sign: signFirst ?? signLast,
      number: (numberLast ?? numberFirst) + (cents && `.${cents}`),
    });
  }
  return found;
}

/** "Price: 188.99" has no sign. Its label may be on the line before. */
function bareIn(text: string, previous: string): Found[] {
  const [all = '', label = '', number] = BARE.exec(text) ?? [];
  const isLabelled =
    number &&
    (label.trim()
      ? isExactly(label, 'price') || (endsWith(label, 'price') && /: ?$/.test(label))
      : all === text && isExactly(previous, 'price'));
  return isLabelled ? [{ start: label.length, end: all.length, sign: '', number }] : [];
}

interface Setting {
  phrase: Phrase;
  /** The words between it and the amounts on each side, or a label on the line before. */
  before: string;
  after: string;
  isInRange: boolean;
  /** The words that stand right at it, in its own element. */
  touching: [before: string, after: string];
}

const isNamed = ({ element }: Phrase, name: RegExp): boolean =>
  lineage(element, 1)
    .concat(parentOf(element) ?? [])
    .some((near) => name.test(codeOf(near)));

const lastClause = (text: string): string =>
  text
    .replace(/[\s|]+$/, '')
    .split(/[.,;·•|%] /)
    .at(-1) ?? '';

/** The first that applies gives an amount its role. */
const ROLES: (Ground & { role: Amount['role']; applies(setting: Setting): unknown })[] = [
  { id: 'price-struck', reason: 'It is struck out', role: 'old', applies: ({ phrase }) => phrase.look.isStruck },
  {
    id: 'price-other',
    reason: 'It is a saving, or the cost of something else',
    role: 'other',
    applies: ({ before, after }) =>
      /(^|\s|\()[-−+]$|\+ $/.test(before) ||
      (mentions(lastClause(before), FACTS.otherSum) &&
        !endsWith(before, FACTS.now) &&
        !mentions(lastClause(before), FACTS.included)) ||
      (/^ ?\p{L}/u.test(after) && isExactly(after.split(/[.,;·•|()+]/)[0] ?? '', FACTS.charge) && !/:\s*$/.test(after)),
  },
  {
    id: 'price-old',
    reason: 'It is called the old price',
    role: 'old',
    applies: ({ phrase, before }) => endsWith(before, FACTS.was) || isNamed(phrase, READING_MARKUP.oldPrice),
  },
  {
    id: 'price-rate',
    reason: 'It is by the month or the kilo',
    role: 'other',
    applies: ({ after, before }) =>
      /\d ?[x×] ?(de )?$/.test(before) ||
      (/^\.?\*? ?(\/|(per|pro|je|par|por|al|a|za|за|в) )/i.test(after) &&
        !isExactly(after.split(/[(,]/)[0] ?? '', FACTS.each) &&
        /^[^\p{L}]*\p{L}/u.test(after)) ||
      beginsWith(after, FACTS.monthly),
  },
  {
    id: 'price-loose',
    reason: 'It is the lowest of several, or one end of a range',
    role: 'loose',
    applies: ({ before, after, isInRange }) =>
      isInRange ||
      endsWith(before, FACTS.from) ||
      /^ ?(\+$|[~〜～]|から|起|부터|[-–—] ?\d+([.,]\d+)?$)/i.test(after) ||
      (/^ ?\p{L}/u.test(after) && beginsWith(after, FACTS.magnitude)) ||
      /\d ?[-–—] ?$/.test(before),
  },
  {
    id: 'price-unsure',
    reason: 'Words that we do not know say what it is',
    role: 'unsure',
    applies: ({ touching: [before, after] }) =>
      (/\p{L}{2} ?$/u.test(before) && !endsWith(before, 'price', FACTS.now, FACTS.beforePrice)) ||
      (/^ ?\p{L}[^:]*$/u.test(after) &&
        !new RegExp(`^ ?(${CURRENCY})`, 'u').test(after) &&
        !beginsWith(after, FACTS.afterPrice, FACTS.each, FACTS.included, FACTS.was, FACTS.now, FACTS.inStock)),
  },
];

/** Words in another element are another thing on the same line, such as a badge or a button. */
function touching(own: string, amount: string, before: string, after: string): [string, string] {
  const at = own.indexOf(amount);
  return at < 0 ? ['', ''] : [own.slice(0, at).trim() && before, own.slice(at + amount.length).trim() && after];
}

export function amountsIn(lines: Line[], index: number, locale: Locale): Amount[] {
  const line = lines[index];
  if (!line || line.kind === 'code' || line.text.length > MOST_LINE_CHARS) return [];
  const text = inWesternDigits(line.text);
  if (!/\d/.test(text)) return [];
  const previous = lines[index - 1]?.text ?? '';
  const signed = writtenIn(text);
  const found = signed.length > 0 ? signed : bareIn(text, previous);
  const between = (at: number): string => text.slice(found[at - 1]?.end ?? 0, found[at]?.start);
  const isDash = (at: number): boolean =>
    at > 0 && at < found.length && /^ ?([-–—~〜]|to|bis|à|до) ?$/.test(between(at));
  const label = /^\D{2,30}:$/.test(previous) || isExactly(previous.slice(0, 30), FACTS.from, FACTS.was) ? previous : '';
  return found.map(({ start, end, sign, number }, at) => {
    const phrase = phraseAt(line, start + text.slice(start, end).search(/\d/));
    const before = (between(at) || (at === 0 ? label : '')).slice(-NEAR_CHARS);
    const setting = {
      phrase,
      before,
      after: between(at + 1).slice(0, NEAR_CHARS),
      isInRange: isDash(at) || isDash(at + 1),
      touching: touching(inWesternDigits(phrase.text), text.slice(start, end), between(at), between(at + 1)),
    };
    return {
      value: valueOfNumber(number, locale, currencyOf(sign, locale)),
      sign,
      role: ROLES.find((rule) => rule.applies(setting))?.role ?? 'price',
      line: index,
      element: phrase.element,
      isInSentence: text.length > SENTENCE_CHARS && start > LABEL_CHARS,
    };
  });
}
