// Which of the amounts that are shown is the price.
import type { Facts } from '../../model/answer.js';
import { best } from '../../model/collections.js';
import { codeOf } from '../../tree/roles.js';
import { lineage } from '../../tree/structure.js';
import type { Amount } from './amounts.js';
import { currencyOf, isSharedSign, type Locale } from './currencies.js';

export type Prices = Pick<Facts, 'price' | 'currency' | 'oldPrice'>;

/** How many lines a price and its old price may be apart. */
const NEAR_LINES = 3;
/** How far under the title a price is looked for, where the page states none. */
const FAR_LINES = 60;
/** A price that is further from the title than this does not overrule the stated one. */
const CONTEST_LINES = 20;

function pricesAt(amount: Amount | undefined, all: Amount[], locale: Locale, statedCurrency?: string): Prices {
  if (amount?.value === undefined) return {};
  const { value: price, sign, line } = amount;
  const old = all.find(
    (other) => other.role === 'old' && Math.abs(other.line - line) <= NEAR_LINES && (other.value ?? 0) > price,
  );
  const shown = currencyOf(sign, locale);
  return { price, currency: !sign || isSharedSign(sign) ? (statedCurrency ?? shown) : shown, oldPrice: old?.value };
}

/** A larger sum that comes first may be the price, and the other only a charge. */
const outranks = (other: Amount, amount: Amount): boolean =>
  other.role === 'unsure' &&
  other.line <= amount.line &&
  amount.line - other.line <= NEAR_LINES &&
  (other.value ?? 0) > (amount.value ?? 0);

/** For a result, which has one price or none that is sure. */
export function onlyPriceAmong(amounts: Amount[], locale: Locale): Prices {
  const [first, ...others] = amounts.filter(
    ({ role, isInSentence }) => (role === 'price' || role === 'loose') && !isInSentence,
  );
  const isOnly =
    first?.role === 'price' &&
    others.every(({ value }) => value === first.value) &&
    !amounts.some((other) => outranks(other, first));
  return isOnly ? pricesAt(first, amounts, locale) : {};
}

const isNamedPrice = ({ element }: Amount): boolean =>
  lineage(element, 2).some((near) => /price|preis|prix|prec/.test(codeOf(near)));

/** For a page about one thing. What it shows wins over what it states. */
export function priceUnder(title: number, amounts: Amount[], stated: Prices, locale: Locale): Prices {
  const distance = ({ line }: Amount): number => (line >= title ? line - title : (title - line) * 4);
  const near = amounts.filter((amount) => distance(amount) < FAR_LINES);
  const candidates = near.filter(
    ({ role, isInSentence, value }) => (role === 'price' || role === 'loose') && !isInSentence && value !== 0,
  );
  const confirmed = best(
    amounts.filter(
      ({ role, value }) => (role === 'price' || role === 'unsure') && value !== undefined && value === stated.price,
    ),
    (amount) => 1 / (1 + distance(amount)),
  );
  const likeliest = best(candidates, (amount) => (isNamedPrice(amount) ? 3 : 1) / (8 + distance(amount)));
  const isContested = likeliest && distance(likeliest) < (stated.price === undefined ? FAR_LINES : CONTEST_LINES);
  if (confirmed && (!isContested || distance(confirmed) < FAR_LINES))
    return pricesAt(confirmed, amounts, locale, stated.currency);
  if (!isContested) return stated.price === undefined || near.some(({ value }) => value === stated.price) ? {} : stated;
  const { value = 0, line, sign } = likeliest;
  // A like sum beside it may as well be the price, whatever its words.
  const isRival = (other: Amount): boolean =>
    other.value !== value &&
    other.sign === sign &&
    ((other.line === line && candidates.includes(other)) ||
      (/price|loose|unsure/.test(other.role) &&
        Math.abs(other.line - line) <= 1 &&
        Math.abs(Math.log2((other.value ?? 0) / value)) <= 1));
  const hasRival = near.some((other) => isRival(other) || outranks(other, likeliest));
  return likeliest.role === 'price' && !hasRival ? pricesAt(likeliest, amounts, locale, stated.currency) : {};
}
