// The one thing that a page is about, from what it shows and what it states.
import { datesWithin } from '../../controls/date-formats.js';
import type { Field } from '../../controls/field.js';
import type { Page } from '../../detect/page.js';
import { matches, query, rawText } from '../../dom/node.js';
import { mapped, where, type Steps } from '../../dom/steps.js';
import { fold, mentions } from '../../lexicon/match.js';
import { FACTS } from '../../lexicon/words/facts.js';
import { READING } from '../../lexicon/words/reading.js';
import type { PageItem } from '../../model/answer.js';
import { groupBy, indexed, memoize, once, share } from '../../model/collections.js';
import { shorten } from '../../model/text.js';
import { withoutSecrets } from '../../safety/secrets.js';
import { lineage, parentOf } from '../../tree/structure.js';
import { wordsOfName, type Content } from '../text/content.js';
import type { Line } from '../text/line.js';
import { linkedChars } from '../text/makeup.js';
import { amountsIn } from './amounts.js';
import { localeOf, type Locale } from './currencies.js';
import { statedThings, type Thing } from './embedded.js';
import { inWesternDigits } from './numbers.js';
import { priceUnder } from './prices.js';
import { defined } from './result-facts.js';
import { agreed, availabilitiesIn, codesIn, ratingCountIn, ratingsIn, speakOfStock } from './shown.js';
import { statedBy, statedName, TYPE_ORDER, typeOf, type Stated } from './stated.js';

export interface Subject {
  item?: PageItem;
  /** A `thing` has facts all over its page. An `article` has a body, and the rest is beside the point. */
  kind?: 'thing' | 'article' | 'story';
}

/** A thing's facts are within this many lines of its title. */
const REACH = { before: 40, after: 400, status: 40 };

/** How much two names have in common, as a share of the shorter. */
function likeness(name: string, other: string): number {
  const [shorter = [], longer = []] = [name, other].map(wordsOfName).sort((a, b) => a.length - b.length);
  const joined = longer.join('');
  return share(shorter, (word) => longer.includes(word) || (word.length > 3 && joined.includes(word)));
}

/** Things that are named as the page is. If any has the very name, the others are only its namesakes. */
function thingsNamed(name: string, things: Thing[]): Thing[] {
  const scored = things.map((thing) => {
    const own = statedName(thing) ?? '';
    const closeness = Math.min(own.length, name.length) / Math.max(own.length, name.length);
    return { thing, isSame: fold(own) === fold(name), isLike: likeness(own, name) >= 0.75 && closeness > 0.25 };
  });
  const sameTypes = new Set(scored.filter(({ isSame }) => isSame).map(({ thing }) => typeOf(thing)));
  return scored
    .filter(({ thing, isSame, isLike }) => isSame || (isLike && !sameTypes.has(typeOf(thing))))
    .map(({ thing }) => thing);
}

/** Where no heading titles the page, a line that is a stated thing's name may. */
function lineNaming({ reading, isKept }: Content, things: Thing[]): number {
  const [name, ...others] = new Set(things.flatMap((thing) => statedName(thing) ?? []));
  if (others.length > 1) return -1;
  return reading.lines.findIndex((line, index) => isKept[index] && line.text === name && linkedChars(line) === 0);
}

/** What the owner has excluded stays out, even where embedded data repeats it. */
function withoutExcluded({ inventory }: Page, stated: Stated): Stated {
  const text = inventory.excluded.map(rawText).join(' ').slice(0, 50_000);
  const [words, digits] = [` ${fold(text)} `, inWesternDigits(text).replace(/(?<=\d)[.,' ](?=\d)/g, '')];
  const isExcluded = ([key, value]: [string, unknown]): boolean => {
    if (key === 'availability') return mentions(text, FACTS.inStock, FACTS.outOfStock, FACTS.preorder);
    if (/date$/i.test(key)) return digits.includes(String(value).slice(0, 4));
    return typeof value === 'number'
      ? new RegExp(`(?<!\\d)${String(value).replace('.', '')}0{0,2}(?!\\d)`).test(digits)
      : String(value)
          .split(', ')
          .some((part) => words.includes(` ${fold(part)} `));
  };
  return text ? Object.fromEntries(Object.entries(stated).filter((entry) => !isExcluded(entry))) : stated;
}

/** One of several like tiles, each with a picture and a link, as "You may also like" has them. */
function isTile(element: Element): boolean {
  const isLike = (other: Element | null): boolean =>
    other !== null && other.tagName === element.tagName && other.className === element.className;
  const next = element.nextElementSibling;
  const previous = element.previousElementSibling;
  const neighbours = [previous?.previousElementSibling ?? null, previous, next, next?.nextElementSibling ?? null];
  return (
    neighbours.filter(isLike).length > 1 &&
    [element, isLike(next) ? next : previous].every((tile) => tile && query(tile, 'a[href]:not([href^="#"]) img'))
  );
}

/** The lines around the title that are not about other things. */
function* linesAbout({ list }: Page, { reading: { lines }, isKept }: Content, title: number): Steps<Line[]> {
  const holders = new Set(lines[title] && lineage(lines[title].phrases[0].element));
  const isOther = memoize(
    (near: Element) =>
      !holders.has(near) &&
      ((list?.isClear && list.hasLinks && parentOf(near) === list.container && !holders.has(list.container)) ||
        isTile(near)),
  );
  const near = indexed(lines).slice(Math.max(title - REACH.before, 0), title + REACH.after);
  const own = yield* where(
    near,
    ([index, { phrases }]) => index === title || (isKept[index] && !lineage(phrases[0].element).some(isOther)),
  );
  return own.map(([, line]) => line);
}

/** Embedded data describes the variant that the page came with. */
function hasOtherVariant({ forms, looseFields }: Page): boolean {
  const isChanged = ({ type, choices }: Field): boolean =>
    type === 'one' &&
    choices.some(
      ({ element, chosen }, index) =>
        chosen &&
        (matches(element, 'input,option')
          ? !matches(element, '[checked],[selected]') && (index > 0 || matches(element, 'input'))
          : index > 0 && !matches(element, '[role=tab]')),
    );
  return [...forms.flatMap(({ fields }) => fields), ...looseFields].some(isChanged);
}

function* shownFacts(page: Page, lines: Line[], title: number, all: Stated, locale: Locale): Steps<Stated> {
  const amounts = (yield* mapped(indexed(lines), ([index]) => amountsIn(lines, index, locale))).flat();
  const skus: string[] = [];
  for (const label of [FACTS.sku, FACTS.code])
    skus.push(...(yield* mapped(indexed(lines), ([index]) => codesIn(lines, index, label))).flat());
  const under = lines.slice(title + 1, title + REACH.status);
  const stock = availabilitiesIn(under);
  yield;
  const ratings = ratingsIn(under.slice(0, 12));
  const { price, currency, sku, availability, ...others } = all;
  const isOtherVariant = hasOtherVariant(page);
  const isShown = amounts.some(({ value }) => value === price);
  const prices = priceUnder(
    title,
    amounts,
    { price: isOtherVariant && !isShown ? undefined : price, currency },
    locale,
  );
  // Data with another price than the page shows is about another variant, or out of date.
  const isCurrent = !isOtherVariant && (price === undefined || prices.price === undefined || prices.price === price);
  return {
    ...prices,
    ...others,
    ...defined({
      availability: agreed(stock.length > 0 || !isCurrent || speakOfStock(under) ? stock : [availability]),
      sku: sku && (skus.includes(sku) || (skus.length === 0 && isCurrent)) ? sku : skus[0],
      // Stars are drawn to the nearest half, and the first may be one reviewer's.
      rating:
        all.rating && ratings.some((shown) => Math.abs(shown - (all.rating ?? 0)) <= 0.5)
          ? all.rating
          : agreed(ratings),
      ratingCount: ratingCountIn(under.slice(0, 12)),
    }),
  };
}

/** With no embedded data, a product's page is known by one price and a way to buy, a stock line or a code. */
function isOnSale({ list }: Page, lines: Line[], facts: Stated): boolean {
  const buys = lines.filter(
    (line) => linkedChars(line) > 0 && line.text.length < 40 && mentions(line.text, 'spend', READING.basket),
  );
  const signs = [facts.price, facts.availability, facts.sku, buys[0]].filter((sign) => sign !== undefined).length;
  return signs >= 2 && (facts.price ?? facts.sku) !== undefined && !(list?.isClear && buys.length > 3 && !facts.sku);
}

export function* subjectOf(page: Page, content: Content): Steps<Subject> {
  const all = yield* statedThings(page.tree);
  const things = yield* where(all, typeOf);
  const isDeclared =
    things.some((thing) => typeOf(thing) === 'Article') ||
    query(page.tree.document, 'meta[property="og:type"][content=article i]');
  const nothing: Subject = isDeclared ? { kind: 'article' } : {};
  const isTitled =
    content.title >= 0 && thingsNamed(content.reading.lines[content.title]?.text ?? '', things).length > 0;
  const named = isTitled ? -1 : lineNaming(content, things);
  const at = named < 0 ? content.title : named;
  const heading = content.reading.lines[at];
  if (!heading) return nothing;
  const own = thingsNamed(heading.text, things);
  const type = TYPE_ORDER.find((each) => own.some((thing) => typeOf(thing) === each));
  const locale = localeOf(page.tree);
  const byId = new Map(all.filter((thing) => thing['@id']).map((thing) => [thing['@id'], thing]));
  const shownDays = once(() =>
    content.reading.lines
      .slice(Math.max(at - REACH.before, 0), at + REACH.status)
      .flatMap(({ text }) => datesWithin(text)),
  );
  const statements = own
    .filter((thing) => typeOf(thing) === type)
    .slice(0, 50)
    .map((thing) => statedBy(thing, byId, locale, shownDays));
  const stated = withoutExcluded(page, merged(statements));
  const name = shorten(withoutSecrets(heading.text.replace(/ ?[¶#]$/, '')), 120);
  if (type === 'Article')
    return { kind: 'story', item: defined({ type, name, author: stated.author, date: stated.date }) };
  const lines = yield* linesAbout(page, content, at);
  const isSold = !type || /Product|Event|Book|Course|Application/.test(type);
  const facts = isSold ? yield* shownFacts(page, lines, lines.indexOf(heading), stated, locale) : stated;
  if (!type && !isOnSale(page, lines, facts)) return nothing;
  return { kind: 'thing', item: defined({ type: type ?? 'Product', name, ...facts }) };
}

/** Variants are often stated as things of one name. A key on which statements differ is left out. */
function merged(statements: Stated[]): Stated {
  const values = groupBy(
    statements.flatMap((each) => Object.entries(each)),
    ([key]) => key,
  );
  return defined(
    Object.fromEntries(
      [...values].map(([key, entries]) => [
        key,
        /sku|price|availability/.test(key) ? agreed(entries.map(([, value]) => value)) : entries[0][1],
      ]),
    ),
  );
}
