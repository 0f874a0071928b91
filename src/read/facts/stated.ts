// The fixed list of keys that are taken from embedded data.
import { readDates } from '../../controls/date-formats.js';
import type { Facts, PageItem } from '../../model/answer.js';
import { tidy } from '../../model/text.js';
import { looksLikeToken } from '../../safety/address-rules.js';
import type { Locale } from './currencies.js';
import { isThing, listOf, type Thing } from './embedded.js';
import { NUMBER, valueOfNumber } from './numbers.js';
import { defined } from './result-facts.js';
import { SUBTYPES } from './schema-types.js';
import { agreed } from './shown.js';

export type Stated = Partial<PageItem>;

const VALUE_CHARS = 80;
const ENTITIES: Record<string, string> = { amp: '&', quot: '"', apos: "'", nbsp: ' ', lt: '<', gt: '>' };

export const TYPE_ORDER = Object.keys(SUBTYPES);

function unescaped(text: string): string {
  return text.replace(
    /&(?:#(\d{1,5})|#x([\da-f]{1,4})|(amp|quot|apos|nbsp|lt|gt));/gi,
    (_, decimal?: string, hex?: string, name: string = '') =>
      ENTITIES[name.toLowerCase()] ?? String.fromCharCode(Number(decimal ?? `0x${hex}`)),
  );
}

function textIn(value: unknown): string | undefined {
  const [first] = listOf(value);
  const plain = isThing(first) ? listOf(first.name ?? first['@value'])[0] : first;
  return typeof plain === 'string' || typeof plain === 'number'
    ? tidy(unescaped(String(plain).slice(0, 400))) || undefined
    : undefined;
}

/** A name or a code. Anything longer is prose that no visitor has seen. */
function labelIn(value: unknown): string | undefined {
  const text = textIn(value);
  return text && text.length <= VALUE_CHARS && !/:\/\//.test(text) && !looksLikeToken(text) ? text : undefined;
}

function numberFrom(value: unknown, locale: Locale): number | undefined {
  const text = textIn(value) ?? '';
  if (
    /^\d{1,15}(\.\d+)?$/.test(text) &&
    !(typeof listOf(value)[0] === 'string' && /^[1-9]\d{0,2}\.\d\d[1-9]$/.test(text))
  )
    return Number(text);
  const [written, ...others] = text.match(new RegExp(NUMBER, 'g')) ?? [];
  return written && others.length === 0 && !text.startsWith('-') && text.length < 25
    ? valueOfNumber(written, locale)
    : undefined;
}

const dateFrom = (value: unknown): string | undefined => readDates(textIn(value)?.slice(0, 40) ?? '')[0];

function availabilityFrom(value: unknown): Facts['availability'] {
  const text = textIn(value)?.replace(/.*\/|[\s_]/g, '') ?? '';
  if (/^(OutOfStock|SoldOut|Discontinued|oos)$/i.test(text)) return 'out_of_stock';
  if (/^Pre(Order|Sale)$/i.test(text)) return 'preorder';
  return /^(InStock|LimitedAvailability|OnlineOnly)$/i.test(text) ? 'in_stock' : undefined;
}

/** A price that holds only for members, a quantity or a period, or is a former one, is not what anyone pays for one. */
const CONDITIONS = [
  'referenceQuantity',
  'validForMemberTier',
  'billingDuration',
  'billingIncrement',
  'priceComponentType',
  'appliesToDeliveryMethod',
  'appliesToPaymentMethod',
];

function isPlainPrice(specification: Thing): boolean {
  const { priceType, eligibleQuantity } = specification;
  const [quantity] = listOf(eligibleQuantity).filter(isThing);
  return (
    typeNamesOf(specification).every((name) =>
      /^((unit|compound)?pricespecification|(aggregate)?offer(forpurchase)?)$/.test(name),
    ) &&
    CONDITIONS.every((key) => specification[key] === undefined) &&
    (!priceType || /SalePrice$/.test(textIn(priceType) ?? '')) &&
    !(Number(textIn(quantity?.minValue ?? quantity?.value)) > 1)
  );
}

/** Several offers state a price, or whether there is stock, only if they agree. */
function offered(all: Thing[], locale: Locale): Stated {
  const offers = all.filter(isPlainPrice);
  const priced = offers.flatMap((offer): Thing[] => {
    const specifications = listOf(offer.priceSpecification).filter(isThing).filter(isPlainPrice);
    return (offer.price ?? offer.lowPrice) === undefined && specifications.length > 0 ? specifications : [offer];
  });
  const prices = priced.flatMap(({ price, lowPrice, highPrice }) =>
    price === undefined && lowPrice !== undefined ? [lowPrice, highPrice] : [price],
  );
  const stock = offers.flatMap(({ availability }) => availabilityFrom(availability) ?? []);
  return {
    price:
      agreed(
        prices
          .filter((price) => price !== undefined || prices.length > priced.length)
          .map((price) => numberFrom(price, locale)),
      ) || undefined,
    currency: agreed(
      [...priced, ...offers].flatMap(
        ({ priceCurrency }) => /^[A-Z]{3}$/.exec(textIn(priceCurrency)?.toUpperCase() ?? '')?.[0] ?? [],
      ),
    ),
    availability: agreed(stock),
  };
}

function placeFrom(place: Thing | undefined): string | undefined {
  const [address] = listOf(place?.address);
  const parts = isThing(address) ? [address.streetAddress, address.addressLocality] : [address];
  return parts.flatMap((part) => labelIn(part) ?? []).join(', ') || undefined;
}

const typeNamesOf = (thing: Thing): string[] =>
  listOf(thing['@type']).flatMap(
    (type) =>
      textIn(type)
        ?.replace(/\/$/, '')
        .replace(/.*[/:]/, '')
        .toLowerCase() || [],
  );

export function typeOf(thing: Thing): string | undefined {
  const names = typeNamesOf(thing);
  return Object.entries(SUBTYPES).find(([, subtypes]) => names.some((name) => subtypes.includes(` ${name} `)))?.[0];
}

export const statedName = (thing: Thing): string | undefined => textIn(thing.headline ?? thing.name ?? thing.title);

const EVENT_STATUSES = {
  cancelled: /Cancell?ed$/i,
  postponed: /Postponed$/i,
  rescheduled: /Rescheduled$/i,
  moved_online: /MovedOnline$/i,
};

const eventStatusFrom = (value: unknown): PageItem['eventStatus'] =>
  Object.entries(EVENT_STATUSES).find(([, pattern]) =>
    pattern.test(textIn(value) ?? ''),
  )?.[0] as PageItem['eventStatus'];

/** An instant in UTC may fall on the day before or after where the event is. Only the page can say which. */
function dayFrom(value: unknown, shownDays: () => string[]): string | undefined {
  const text = textIn(value) ?? '';
  if (!/T\d\d:\d\d.*(Z|[+-]00:?00)$/.test(text)) return dateFrom(value);
  const days = [-12, 0, 14].map((hours) => new Date(Date.parse(text) + hours * 3_600_000).toJSON()?.slice(0, 10));
  const [day, ...others] = new Set(shownDays().filter((shown) => days.includes(shown)));
  return others.length === 0 ? day : undefined;
}

/** `byId` finds what a graph refers to. */
export function statedBy(thing: Thing, byId: Map<unknown, Thing>, locale: Locale, shownDays: () => string[]): Stated {
  const under = (holder: Thing, key: string): Thing[] =>
    listOf(holder[key])
      .slice(0, 200)
      .filter(isThing)
      .map((each) => ({ ...byId.get(each['@id']), ...each }));
  const named = (key: string): string | undefined => labelIn(under(thing, key)[0] ?? thing[key]);
  const offers = [thing, ...under(thing, 'hasVariant')]
    .flatMap((each) => under(each, 'offers'))
    .flatMap((offer) => (offer.offers ? under(offer, 'offers') : [offer]));
  const [rated = {}] = under(thing, 'aggregateRating');
  const rating = numberFrom(rated.ratingValue, locale);
  const isOutOfFive = rating && rating <= 5 && (numberFrom(rated.bestRating, locale) ?? 5) === 5;
  const type = typeOf(thing);
  const isPlace = type === 'LocalBusiness';
  return defined({
    ...offered(offers, locale),
    sku: labelIn(thing.sku) ?? agreed(offers.map(({ sku }) => labelIn(sku))),
    brand: named('brand')?.replace(/.*: /, ''),
    rating: isOutOfFive ? Math.round(rating * 100) / 100 : undefined,
    ratingCount: numberFrom(rated.ratingCount ?? rated.reviewCount, locale) || undefined,
    author: type === 'Product' ? undefined : named('author'),
    date:
      type === 'Product'
        ? undefined
        : thing.startDate
          ? dayFrom(thing.startDate, shownDays)
          : dateFrom(thing.datePosted ?? thing.datePublished),
    endDate: thing.endDate ? dayFrom(thing.endDate, shownDays) : dateFrom(thing.validThrough),
    eventStatus: eventStatusFrom(thing.eventStatus),
    location: isPlace
      ? placeFrom(thing)
      : (named('location') ?? placeFrom(under(thing, 'location')[0] ?? under(thing, 'jobLocation')[0])),
    employer: named('hiringOrganization'),
    totalTime: /^P[\dDTHMS]+$/.exec(labelIn(thing.totalTime) ?? '')?.[0],
    servings: labelIn(thing.recipeYield),
    phone: isPlace ? labelIn(thing.telephone) : undefined,
  });
}
