// Which of a filter's values are in force. They are read back from the page and its address, never from the input.
import { elementsOf, holds, isSetByLinks } from '../../controls/field.js';
import type { Page } from '../../detect/page.js';
import { baseAddress, currentAddress, decode, parseAddress } from '../../dom/address.js';
import { attribute } from '../../dom/node.js';
import type { Answer } from '../../model/answer.js';
import type { Ask, Trace, Wanted } from '../../model/ask.js';
import type { Value, Values } from '../../model/schema.js';
import { digest } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';
import { valuesOf, type Property } from '../../offer/target.js';
import { withSortValues } from '../../read/order.js';
import { perTab, type Call } from '../call.js';

import { idleValueOf, isIdle, isOrder } from '../fill/idle.js';
import { withReadBacks } from '../fill/read-backs.js';
import { differsFromMarkup } from '../fill/unsaved.js';
import type { Sight } from '../judge/evidence.js';
import { isAmong, states } from '../judge/is-filtered.js';

type Setting = Extract<Ask, { wanted: unknown }>;

const MOST_OTHERS = 40;

/** The value that each control had when a filter was last applied in place. */
const appliedIn = perTab(() => new WeakMap<Element, string>());

/** An address's parameters, also those in a hash route. The parts of its path have no name. */
export function paramsOf({ pathname, searchParams, hash }: URL): [string, string][] {
  const [route = '', query = /=/.test(route) ? route : ''] = hash.slice(1).split('?');
  const parts = `${pathname}/${route}`.split('/').filter(Boolean);
  return [...searchParams, ...new URLSearchParams(query), ...parts.map((part): [string, string] => ['', decode(part)])];
}

/** What a native control sends under its name when it holds a value. */
function sentFor({ field }: Property, wanted: Value): string[] {
  const valueOf = (element: Element): string => (element as HTMLInputElement).value;
  if (field.type === 'boolean') return wanted ? [valueOf(field.element)] : [];
  const labels = [wanted].flat();
  return field.choices.length > 0
    ? field.choices.filter(({ label }) => labels.includes(label)).map(({ element }) => valueOf(element))
    : [String(wanted)];
}

/** The parameter by which a facet's link differs from the page that it is on, if that is just one. */
function linkedAs({ field }: Property, value: Value): Pick<Wanted, 'key' | 'sent'> {
  const link = field.choices.find(({ label }) => label === value)?.element;
  const url = link && !field.sorts ? parseAddress(attribute(link, 'href'), baseAddress()) : undefined;
  const here = currentAddress().searchParams;
  const others = field.choices
    .slice(0, MOST_OTHERS)
    .flatMap(({ element }) => (element !== link && parseAddress(attribute(element, 'href'), baseAddress())) || []);
  const isItsOwn = ([key, sent]: [string, string]): boolean =>
    sent !== '' && here.get(key) !== sent && !others.some(({ searchParams }) => searchParams.get(key) === sent);
  const [own, more] = [...(url?.searchParams ?? [])].filter(isItsOwn);
  return own && !more ? { key: own[0], sent: [own[1]] } : { key: '', sent: [] };
}

export function wantedOf(property: Property, value: Value, how?: Pick<Wanted, 'wasInForce' | 'isGiven'>): Wanted {
  const { name, field } = property;
  const others = field.choices.slice(0, MOST_OTHERS).map(({ label }) => label);
  return {
    name,
    value,
    effect: isOrder(property) ? 'orders' : isIdle(property, value) ? 'lifts' : 'narrows',
    ...(isSetByLinks(field)
      ? linkedAs(property, value)
      : {
          key: attribute(field.element, 'name'),
          sent: sentFor(property, value).filter((each) => typeof each === 'string' && each),
        }),
    others: others.filter((label) => ![value].flat().includes(label)),
    isMarkedByPage: isSetByLinks(field),
    wasInForce: false,
    isGiven: false,
    ...how,
  };
}

/** The properties of the tool that was called, as a page has them. */
export function propertiesFor(
  call: Call,
  { page, filters, choosers }: Offer,
  { to, tool, wanted }: Setting,
): Property[] {
  if (to === 'choose') return choosers?.properties ?? [];
  const properties = withReadBacks(call, filters.find(({ name }) => name === tool)?.properties ?? []);
  const column = properties.find(({ field }) => field.sorts === 'column');
  return withSortValues(page, properties, wanted.find(({ name }) => name === column?.name)?.value);
}

/** Whether a control's value is known to have been sent: it is in the address, or a call has applied it. */
export function isApplied(call: Call, { tree }: Page, property: Property): boolean {
  const { element, value = '' } = property.field;
  return (
    appliedIn(call).get(element) === String(value) || states([...tree.url.searchParams], wantedOf(property, value))
  );
}

/** Whether a control in a form has been changed, with no sign that the form was sent since. */
export function isUnsent(call: Call, page: Page, property: Property): boolean {
  const isInForm = property.submitter ?? property.form?.isForm;
  return Boolean(isInForm) && elementsOf(property.field).some(differsFromMarkup) && !isApplied(call, page, property);
}

/** The properties that are sent along with those that were set. */
function sentWith(properties: Property[], wanted: Wanted[]): Property[] {
  const given = properties.filter(({ name }) => wanted.some((each) => each.name === name));
  return properties.filter((property) =>
    given.some(
      ({ name, form, submitter }) =>
        name === property.name ||
        (form ? form.element === property.form?.element : submitter && submitter === property.submitter),
    ),
  );
}

export function noteApplied(call: Call, offer: Offer, ask: Setting): void {
  for (const { field } of sentWith(propertiesFor(call, offer, ask), ask.wanted))
    appliedIn(call).set(field.element, String(field.value ?? ''));
}

/** The values that narrow the results on a page, and those that were given if they are in force. */
function valuesInForce(call: Call, page: Page, properties: Property[], wanted: Wanted[]): Values {
  const isLive = page.tree.document === document;
  const sent = sentWith(properties, wanted);
  const given = wanted.filter(({ isGiven }) => isGiven);
  const isWaiting = (property: Property): boolean =>
    isLive && property.submitter !== undefined && !sent.includes(property) && isUnsent(call, page, property);
  const isTelling = (property: Property): boolean => {
    const { name, field } = property;
    const own = given.find((each) => each.name === name);
    return own ? holds(field, own.value) : field.value !== undefined && !isIdle(property, field.value);
  };
  return valuesOf(properties.filter((property) => isTelling(property) && !isWaiting(property)));
}

/** A popup's hits are not the filters' to narrow. */
const narrowersIn = (call: Call, { page, filters }: Offer): Property[] =>
  (page.list?.popup ? [] : filters)
    .flatMap((filter) => withReadBacks(call, filter.properties))
    .filter((property) => idleValueOf(property) !== undefined);

export function filtersInForce(call: Call, offer: Offer): Pick<Sight, 'filters' | 'inAddress' | 'idle'> {
  const properties = narrowersIn(call, offer);
  const filters = valuesInForce(call, offer.page, properties, []);
  const params = paramsOf(offer.page.tree.url);
  const names = (passes: (property: Property) => unknown): string[] =>
    properties.filter(passes).map(({ name }) => name);
  return {
    filters,
    inAddress: names(
      (each) => Object.hasOwn(filters, each.name) && isAmong(params, wantedOf(each, filters[each.name] as Value)),
    ),
    idle: names((each) => each.field.value !== undefined && isIdle(each, each.field.value)),
  };
}

/** `values` for the answer to an action. A control may still show a value that the action has dropped from the address. */
export function valuesAfter(
  call: Call,
  offer: Offer,
  ask: Ask,
  before?: Trace,
  hasSucceeded = true,
): Pick<Answer, 'values'> {
  if (ask.to === 'find') {
    const values = {
      ...filtersInForce(call, offer).filters,
      ...Object.fromEntries(hasSucceeded ? ask.sought.map(({ name, value }) => [name, value]) : []),
    };
    return Object.keys(values).length > 0 ? { values } : {};
  }
  if (ask.to !== 'search' && ask.to !== 'filter') return {};
  const wanted = ask.to === 'filter' ? ask.wanted : [];
  const properties = ask.to === 'filter' ? propertiesFor(call, offer, ask) : narrowersIn(call, offer);
  const { inAddress } = filtersInForce(call, offer);
  const isDropped = (name: string): boolean =>
    Boolean(before?.inAddress.includes(name)) &&
    !inAddress.includes(name) &&
    !wanted.some((each) => each.name === name);
  const shown = Object.entries(valuesInForce(call, offer.page, properties, wanted)).filter(
    ([name]) => !isDropped(name),
  );
  // A server may apply a value and not show it. A control that has let go of it in place has not.
  const hasMoved = digest(offer.page.tree.url.href) !== before?.address;
  const stated = wanted.filter(
    (each) => hasSucceeded && hasMoved && each.isGiven && isAmong(paramsOf(offer.page.tree.url), each),
  );
  const values = Object.fromEntries([...shown, ...stated.map(({ name, value }): [string, Value] => [name, value])]);
  return ask.to === 'filter' || shown.length > 0 ? { values } : {};
}
