// Numbers as shops write them.
import { memoize } from '../../model/collections.js';
import type { Locale } from './currencies.js';

/** The source of a regular expression: digits in groups, as in 1.079,50 or 1'079.50 or 1,07,950, or else in one run. */
export const NUMBER = `(?:\\d{1,3}(?:,\\d\\d(?=,))*(?:[.,' ]\\d{3}(?!\\d))+|\\d+)(?:[.,]\\d{1,3}(?!\\d))?`;

const ZEROS = [0x660, 0x6f0, 0x966, 0xff10];
const SIGNS: Record<string, string> = { '٫': '.', '٬': ',', '’': "'", '，': ',', '．': '.', '￥': '¥', '＄': '$' };

/** The same text, and as long, with Western digits and separators. */
export const inWesternDigits = (text: string): string =>
  text.replace(/[٠-٩۰-۹०-९０-９٫٬’，．￥＄]/g, (sign) => {
    const code = sign.charCodeAt(0);
    return SIGNS[sign] ?? String(code - (ZEROS.findLast((zero) => zero <= code) ?? 0));
  });

const decimalPointIn = memoize((language: string): string | undefined =>
  /^[a-z]{2,3}(-[a-z]{2})?$/.test(language) ? /[.,]/.exec(new Intl.NumberFormat(language).format(0.5))?.[0] : undefined,
);

const WHOLE_UNITS = /JPY|KRW|IDR|VND|HUF|CLP|ISK/;

/** Whether the one separator in 1.079 or 1,079 parts the thousands. Undefined where it could be either. */
function partsThousands(separator: string, currency: string, { language }: Locale): boolean | undefined {
  if (WHOLE_UNITS.test(currency)) return true;
  if (currency === 'KWD') return separator === ',';
  const point = /USD|GBP|INR|CHF|AUD/.test(currency) ? '.' : decimalPointIn(language);
  // Fuel is priced to a thousandth.
  return separator === (point ?? (currency ? '' : '.')) ? undefined : true;
}

/** The value of a text that `NUMBER` matches, unless it is ambiguous. */
export function valueOfNumber(written: string, locale: Locale, currency = ''): number | undefined {
  const [, whole = written, separator = '', last = ''] = /^(.*)([.,])(\d+)$/.exec(written) ?? [];
  const isAlone = /^[1-9]\d{0,2}$/.test(whole);
  const isGroup =
    last.length === 3 && (isAlone ? partsThousands(separator, currency, locale) : whole.includes(separator));
  if (isGroup === undefined) return undefined;
  return Number(whole.replace(/\D/g, '') + (isGroup ? '' : '.') + last);
}
