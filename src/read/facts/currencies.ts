import { fromDocument, keyword } from '../../dom/node.js';
import type { PageTree } from '../../tree/page-tree.js';

/** Signs that stand for one currency, wherever they are written. */
const SIGNS: Record<string, string> = {
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  '₽': 'RUB',
  '₩': 'KRW',
  '₺': 'TRY',
  '₴': 'UAH',
  '₪': 'ILS',
  '₫': 'VND',
  '฿': 'THB',
  '₸': 'KZT',
  '₦': 'NGN',
  '₱': 'PHP',
  US$: 'USD',
  'US $': 'USD',
  CA$: 'CAD',
  C$: 'CAD',
  'C $': 'CAD',
  AU$: 'AUD',
  'AU $': 'AUD',
  A$: 'AUD',
  NZ$: 'NZD',
  HK$: 'HKD',
  S$: 'SGD',
  MX$: 'MXN',
  NT$: 'TWD',
  R$: 'BRL',
  zł: 'PLN',
  Kč: 'CZK',
  Ft: 'HUF',
  lei: 'RON',
  kn: 'HRK',
  TL: 'TRY',
  Rp: 'IDR',
  RM: 'MYR',
  грн: 'UAH',
  лв: 'BGN',
  тг: 'KZT',
  円: 'JPY',
  원: 'KRW',
  'ر.س': 'SAR',
  'د.إ': 'AED',
  'ج.م': 'EGP',
  'د.ك': 'KWD',
};

/** Signs that several currencies share, each by a language or a region. */
const SHARED_SIGNS: Record<string, Record<string, string>> = {
  $: { us: 'USD', ca: 'CAD', au: 'AUD', nz: 'NZD', sg: 'SGD', hk: 'HKD', mx: 'MXN', ar: 'ARS', cl: 'CLP' },
  '¥': { ja: 'JPY', jp: 'JPY', zh: 'CNY', cn: 'CNY' },
  元: { cn: 'CNY', tw: 'TWD' },
  kr: { sv: 'SEK', se: 'SEK', da: 'DKK', dk: 'DKK', no: 'NOK', nb: 'NOK', is: 'ISK' },
  Rs: { in: 'INR', pk: 'PKR' },
  руб: { ru: 'RUB', by: 'BYN' },
  'р.': { ru: 'RUB', by: 'BYN' },
  'Fr.': { ch: 'CHF' },
  ريال: { sa: 'SAR' },
};

const CODES =
  'USD EUR GBP CHF JPY CNY INR CAD AUD NZD SEK NOK DKK PLN CZK HUF RON RUB UAH TRY BRL MXN ZAR AED SAR KWD EGP ILS KRW SGD HKD THB IDR'.split(
    ' ',
  );

const signs = [...Object.keys(SIGNS), ...Object.keys(SHARED_SIGNS), ...CODES].sort((a, b) => b.length - a.length);
const isWord = (sign: string): boolean => /^[A-Za-zА-я]/.test(sign);
const either = (some: string[]): string => some.join('|').replace(/[$.]/g, '\\$&');

/** The source of a regular expression, for the `u` flag, that matches a currency's sign or code. */
export const CURRENCY = `(?<!\\p{L})(?:${either(signs.filter(isWord))})(?!\\p{L})|${either(signs.filter((sign) => !isWord(sign)))}`;

/** What a page says about how to read its numbers. */
export interface Locale {
  /** Its language tag, or ''. */
  language: string;
  /** The last label of its host's name. */
  domain: string;
}

export const localeOf = (tree: PageTree): Locale => ({
  language: keyword(fromDocument(tree.document, 'documentElement'), 'lang').replace('_', '-'),
  domain: tree.url.hostname.split('.').at(-1) ?? '',
});

export const isSharedSign = (sign: string): boolean => Object.hasOwn(SHARED_SIGNS, sign);

export function currencyOf(sign: string, { language, domain }: Locale): string | undefined {
  const byPlace = SHARED_SIGNS[sign];
  if (!byPlace) return SIGNS[sign] ?? (sign || undefined);
  const [tongue = '', region = ''] = language.split('-');
  const places = [domain, region, sign === '$' ? '' : tongue];
  return places.map((place) => (Object.hasOwn(byPlace, place) ? byPlace[place] : undefined)).find(Boolean);
}
