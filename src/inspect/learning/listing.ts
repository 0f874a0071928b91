// What a page shows of its list and its filters, as plain data for `wcc learn`.
import { meansAll, type Field } from '../../controls/field.js';
import { addressOf } from '../../detect/links.js';
import { listsAmong } from '../../detect/list/find-list.js';
import type { Item } from '../../detect/list/repeats.js';
import type { Page } from '../../detect/page.js';
import { attribute, matches, queryAll, rawText } from '../../dom/node.js';
import { finish } from '../../dom/steps.js';
import { groupBy } from '../../model/collections.js';
import type { ListingProperty, Params } from '../../model/learned.js';
import type { Value } from '../../model/schema.js';
import { digest, tidy } from '../../model/text.js';
import { paramsOfChoice } from '../../offer/choice-params.js';
import type { Offer } from '../../offer/offer.js';
import type { Property } from '../../offer/target.js';
import { pagingOf } from '../../read/paging.js';
import { listingOf } from '../../read/results.js';
import { readTitle } from '../../read/titles.js';
import { withoutSecrets } from '../../safety/secrets.js';
import { describeOffer } from '../../tools/built-in.js';
import { madeUpInput, sampleWord } from '../../tools/sample.js';
import { propertySchema } from '../../tools/target-schema.js';
import { objectSchema } from '../../model/schema.js';
import { within } from '../../tree/structure.js';
import { selectorFor } from '../selector.js';

export interface FilterFacts extends Pick<ListingProperty, 'name' | 'type'> {
  /** The name under which a form sends a text or a number. */
  param?: string;
  isLinks: boolean;
  /** A value to try. */
  sample: Value;
  /** `params` are those of the address that a choice leads to, where the markup tells. `lifts` means "All". */
  choices: { label: string; value: Value; params?: Params; lifts: boolean; isChosen: boolean }[];
}

export interface ListingFacts {
  heading: string;
  signature: string;
  isClear: boolean;
  /** A digest of each. */
  rows: string[];
  total?: number;
  hasNext: boolean;
  /** The name of the tool that turns its pages. */
  pager?: string;
  /** Where the next page is, if a link says. */
  next?: string;
  /** The names of the page's searches. The first is the site's, and any other more likely the list's own. */
  searches: string[];
  /** A word that some of the rows have. */
  word: string;
  filters: FilterFacts[];
}

/** The page's lists and numbers, by their selectors. Comparing two shows which of them answer to an action. */
export interface Measures {
  chosen?: string;
  lists: Record<string, string>;
  /** The lists whose rows have changed since the last measure. A call that fails puts them back. */
  redrawn: string[];
  numbers: Record<string, number>;
}

const MOST_ROWS = 200;
const MOST_CHOICES = 30;
const MOST_NUMBERS = 40;

/** A row may be only a linked picture. */
const digestOf = (item: Item): string =>
  digest(
    item
      .map(
        (part) =>
          rawText(part).slice(0, 300) +
          within(part, 'a[href]', 10)
            .map((link) => attribute(link, 'href'))
            .join(),
      )
      .join(),
  );

/** The rarest word that two titles share narrows a list, and still leaves one. */
function wordIn(page: Page, items: Item[]): string {
  const words = items.slice(0, 20).flatMap((item) => [...new Set(readTitle(page, item).title.match(/\p{L}{4,}/gu))]);
  const counted = [...groupBy(words, String).values()].sort((a, b) => a.length - b.length);
  return (counted.find(({ length }) => length > 1) ?? counted[0])?.[0] ?? sampleWord(page);
}

function choicesOf({ tree }: Page, field: Field): FilterFacts['choices'] {
  if (field.type === 'boolean')
    return [
      {
        label: 'true',
        value: true,
        params: paramsOfChoice(tree, field, field),
        lifts: false,
        isChosen: field.value === true,
      },
    ];
  return field.choices
    .filter(({ label }) => withoutSecrets(label) === label)
    .map((choice) => ({
      label: choice.label,
      value: choice.label,
      params: paramsOfChoice(tree, field, choice),
      lifts: meansAll(field, choice),
      isChosen: choice.chosen,
    }));
}

function filterFacts(page: Page, property: Property): FilterFacts | [] {
  const { name, field, form } = property;
  const type = field.type === 'one' || field.type === 'many' ? 'choice' : field.type;
  const choices = choicesOf(page, field);
  // The direction's link depends on the column, and a longer list of choices is for `filter` to search.
  if (
    field.sorts === 'direction' ||
    field.more ||
    (type === 'choice' && (choices.length === 0 || choices.length > MOST_CHOICES))
  )
    return [];
  const sample = madeUpInput(page, objectSchema({ [name]: propertySchema(property) }, [name]))[name] as Value;
  return {
    name,
    type,
    isLinks: field.choices.some(({ element }) => matches(element, 'a[href]')),
    param: (form?.isForm && attribute(field.element, 'name')) || undefined,
    sample,
    choices,
  };
}

export function listingFacts(offer: Offer): ListingFacts {
  const { page, searches, filters } = offer;
  const { items, total } = finish(listingOf(page));
  const next = pagingOf(page)?.moves.next;
  return {
    heading: page.tree.heading(),
    signature: page.list?.signature ?? '',
    isClear: Boolean(page.list?.isClear),
    rows: items.slice(0, MOST_ROWS).map(digestOf),
    total,
    hasNext: next !== undefined,
    pager: next && describeOffer(offer).find(({ category }) => category === 'paginate')?.name,
    next: next && addressOf(page.tree, next)?.href,
    searches: searches.map(({ name }) => name),
    word: wordIn(page, items),
    filters: (filters.find(({ name }) => name === 'filter')?.properties ?? []).flatMap((each) =>
      filterFacts(page, each),
    ),
  };
}

let watched = { observers: [] as MutationObserver[], redrawn: new Set<string>() };

/** Tells which of the lists that it was last given have changed, and watches these. */
function watch(lists: [selector: string, container: Element][]): string[] {
  const earlier = watched;
  const { observers, redrawn } = (watched = { observers: [] as MutationObserver[], redrawn: new Set<string>() });
  for (const observer of earlier.observers) observer.disconnect();
  for (const [selector, container] of lists) {
    const observer = new MutationObserver(() => redrawn.add(selector));
    observer.observe(container, { childList: true });
    observers.push(observer);
  }
  return [...earlier.redrawn];
}

export function measure({ tree, inventory, list }: Page): Measures {
  const named = <Found>(element: Element, found: Found): [string, Found][] => {
    const selector = selectorFor([element], { isWordless: true });
    // A bare tag is alone on this page only by chance.
    return selector && /[.#[]/.test(selector) ? [[selector, found]] : [];
  };
  const all = finish(listsAmong(tree, inventory.containers, { results: [] })).filter(({ items }) => items.length > 1);
  // A layout changes with the list in it.
  const lists = all.filter(
    (outer) => !all.some((inner) => inner.items.length > outer.items.length && outer.holds(inner.container)),
  );
  const isCount = (element: Element): boolean =>
    /^\D{0,30}\d[\d,.]*\D{0,30}$/.test(tidy(rawText(element))) &&
    !matches(element, 'a *,button *') &&
    tree.isShown(element) &&
    !lists.some((each) => each.isClear && each.holds(element));
  const counts = queryAll(tree.document, ':is(p,div,span,b,strong,small,output,h1,h2,h3):not(:has(p,div))').filter(
    isCount,
  );
  return {
    chosen: list && selectorFor([list.container], { isWordless: true }),
    lists: Object.fromEntries(
      lists.flatMap(({ container, items }) => named(container, digest(items.slice(0, MOST_ROWS).map(digestOf).join()))),
    ),
    redrawn: watch(lists.flatMap(({ container }) => named(container, container))),
    numbers: Object.fromEntries(
      counts.slice(0, MOST_NUMBERS).flatMap((each) => named(each, Number(rawText(each).replace(/\D/g, '')))),
    ),
  };
}
