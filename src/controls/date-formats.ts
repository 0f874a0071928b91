// Dates as pages write them, read into ISO 8601 and written back.
import { fromDocument } from '../dom/node.js';
import { fold } from '../lexicon/match.js';
import { indexed, memoize } from '../model/collections.js';

/** Which comes first where a date is all numbers and the year is last. */
export type DayOrder = 'dm' | 'md';

const NUMERIC = /(?<!\d)(\d{1,4})([-./])\s?(\d\d?)\2\s?(\d{1,4})(?!\d)/g;
const PATTERN = /(?:(?:d{1,2}|m{1,2}|t{2}|y{4}|j{4}|a{4})[-./]){2}(?:d{1,2}|m{1,2}|t{2}|y{4}|j{4}|a{4})/i;

const padded = (number: number, length = 2): string => String(number).padStart(length, '0');

/** Undefined for a day that does not exist. */
export function isoDate(year: number, month: number, day: number): string | undefined {
  const iso = `${padded(year, 4)}-${padded(month)}-${padded(day)}`;
  return year > 999 && new Date(iso).getUTCDate() === day ? iso : undefined;
}

const localesFor = (language: string): string[] =>
  /^[a-z]{2,3}(-[a-z]{2})?$/i.test(language) ? ['en', language] : ['en'];

const weekdayNames = memoize((language: string): Set<string> => {
  const formats = localesFor(language).flatMap((locale) =>
    (['long', 'short'] as const).map((weekday) => new Intl.DateTimeFormat(locale, { weekday })),
  );
  return new Set(
    formats.flatMap(({ format }) => [1, 2, 3, 4, 5, 6, 7].map((day) => fold(format(new Date(2026, 0, day))))),
  );
});

/** Whether a word names a month or a day of the week. */
export function isDateWord(word: string): boolean {
  const { lang } = fromDocument(document, 'documentElement');
  return monthNames(lang).has(fold(word)) || weekdayNames(lang).has(fold(word));
}

const monthNames = memoize((language: string): Map<string, number> => {
  const names = new Map<string, number>([['sept', 9]]);
  for (const locale of localesFor(language))
    for (const month of ['long', 'short'] as const)
      for (const day of [undefined, 'numeric'] as const) {
        const format = new Intl.DateTimeFormat(locale, { month, day, calendar: 'gregory' });
        for (let index = 0; index < 12; index++) {
          const name = format.formatToParts(new Date(2000, index, 15)).find(({ type }) => type === 'month');
          if (name && /\p{L}/u.test(name.value)) names.set(fold(name.value), index + 1);
        }
      }
  return names;
});

const monthNamed = (word: string): number | undefined =>
  monthNames(fromDocument(document, 'documentElement').lang).get(word);

const wordsIn = (text: string): string[] => fold(text.replace(/\d+:\d+(:\d+)?/g, '')).match(/\d+|[^\d ]+/g) ?? [];

/** The months that captions such as "March 2026" name, counted from the year 0. */
export function monthsIn(text: string): number[] {
  const words = wordsIn(text);
  const months = words.flatMap((word) => monthNamed(word) ?? []);
  const years = words.filter((word) => /^\d{4}$/.test(word)).map(Number);
  return years.length > 0 ? months.map((month, index) => (years[index] ?? years[0] ?? 0) * 12 + month - 1) : [];
}

function spelledDates(text: string): (string | undefined)[] {
  const words = wordsIn(text).filter((word) => /^\d/.test(word) || monthNamed(word));
  const dates: (string | undefined)[] = [];
  const days = words.filter((word) => /^\d\d?$/.test(word)).map(Number);
  for (const [index, month] of indexed(monthsIn(words.join(' '))))
    dates.push(isoDate(Math.floor(month / 12), (month % 12) + 1, days[index] ?? NaN));
  return dates;
}

/** The dates in a text, in order. One that could be read in two ways, or not at all, is undefined. */
export function readDates(text: string, order?: DayOrder): (string | undefined)[] {
  const numeric = [...text.replace(/[年月]/g, '-').matchAll(NUMERIC)].map((found) => {
    const [first = 0, second = 0, third = 0] = [found[1], found[3], found[4]].map(Number);
    if (first > 999) return isoDate(first, second, third);
    const ways = { dm: isoDate(third, second, first), md: isoDate(third, first, second) };
    return order ? ways[order] : ways.dm && ways.md && ways.dm !== ways.md ? undefined : (ways.dm ?? ways.md);
  });
  return numeric.length > 0 ? numeric : spelledDates(text);
}

/** The pattern that a text states, such as `dd.mm.yyyy`. */
export const datePatternIn = (text: string): string | undefined =>
  PATTERN.exec(text)?.[0].toLowerCase().replace(/[ja]/g, 'y').replace(/t/g, 'd');

export const orderOf = (pattern: string): DayOrder => (pattern.indexOf('d') < pattern.indexOf('m') ? 'dm' : 'md');

export function writeDate(iso: string, pattern: string): string {
  const [y = '', m = '', d = ''] = iso.split('-');
  return iso && pattern.replace(/y+/, y).replace(/m+/, m).replace(/d+/, d);
}

/** The days that a line names, in a sentence too. One that markup gave, in brackets, is not the page's own word. */
export function datesWithin(text: string): string[] {
  const written =
    text.replace(/\(\d{4}-\d\d-\d\d\)/g, '').match(/(?:[\p{L}\d]+[.,/ -]{1,2}){2}\d{4}\b|\d{4}-\d\d-\d\d/gu) ?? [];
  return written.flatMap((each) => readDates(each)[0] ?? []);
}
