// Makes filters of what `field` hints name, and of controls that `safe` hints name.
import { compose } from '../classify/compose/compose.js';
import { partsAmong, type IsNamed, type Part } from './parts.js';
import type { Offer } from '../classify/offer.js';
import { named, unique, type Property, type Target } from '../classify/target.js';
import { nearest } from '../dom/tree.js';
import type { Ground } from '../model/clue.js';
import { LIMITS } from '../model/limits.js';
import { REFUSALS } from '../model/refusals.js';
import { labelOf, withChoices } from '../scan/field-state.js';
import { isSetByLinks, elementsOf, type Field } from '../scan/field.js';
import { choiceField } from './choices.js';
import type { TidyHint } from './given.js';

const HINTED: Ground = { id: 'hint-field', reason: 'A hint says that it filters' };

const overlaps = (field: Field, other: Field): boolean =>
  elementsOf(field).some((element) => elementsOf(other).includes(element));

/** Checkboxes under one name are one set, even with no heading above them. */
function asOneSet(properties: Property[], label: string): Property[] {
  const [first, second] = properties;
  if (!first || !second || properties.some(({ field }) => field.type !== 'boolean')) return properties;
  const choices = properties.map(({ field }) => ({
    label: labelOf(field),
    element: field.element,
    chosen: field.value === true,
  }));
  const state = withChoices({ element: first.field.element, labels: [label] }, choices, true);
  return [{ ...first, field: { ...state, widget: first.field.widget } }];
}

/** The filter of an offer, as hints add to it. */
export class HintedFilter {
  readonly #target: Target;
  /** The names that hints have given. Any other property gives way to them. */
  readonly #given = new Set<Property>();

  constructor(private readonly offer: Offer) {
    const found = offer.filters.find(({ name }) => name === 'filter');
    this.#target = found ?? { name: 'filter', label: '', properties: [], grounds: [], confidence: 0.8 };
  }

  /** Returns what is wrong with the hint, if anything is. */
  add(hint: TidyHint, elements: Element[]): string | undefined {
    const { page } = this.offer;
    const members = new Set(elements);
    const isWithin = (element: Element): unknown =>
      hint.as === 'safe' ? members.has(element) : nearest(element, (near) => members.has(near));
    const isNamed: IsNamed = (field) =>
      hint.as === 'safe' && isSetByLinks(field) ? false : elementsOf(field).some(isWithin);
    const found = partsAmong(page, isNamed);
    if (found.length === 0 && hint.as === 'field') {
      const field = choiceField(page, elements, hint.name);
      if (field) found.push({ field });
    }
    const present = this.#target.properties.filter(({ field }) => isNamed(field));
    const isOffered = ({ field }: Part): boolean =>
      (hint.as === 'safe' ? this.#otherProperties() : [])
        .concat(present)
        .some((property) => overlaps(property.field, field));
    const parts = found.filter((part): part is Part => !('code' in part) && !isOffered(part));
    const added = compose(page, named(parts));
    const own = [...present, ...added];
    if (hint.as === 'safe') return void this.#put(added, []);
    if (own.length === 0) {
      const verdict = found.find((part) => 'code' in part);
      return `${hint.for} cannot be a filter. ${verdict ? REFUSALS[verdict.code] : 'It holds no control or safe link that can be set.'}`;
    }
    return this.#describe(hint, hint.name ? asOneSet(own, hint.name) : own, present);
  }

  /** Settles the names, and takes what now filters out of the other lists. */
  finish(): void {
    const { offer } = this;
    const target = this.#target;
    if (!target.grounds.includes(HINTED)) return;
    const taken = new Set<string>();
    const ranked = target.properties.toSorted((a, b) => Number(this.#given.has(b)) - Number(this.#given.has(a)));
    for (const property of ranked) taken.add((property.name = unique(property.name, (name) => taken.has(name))));
    const kept = new Set(ranked.slice(0, LIMITS.properties));
    for (const { field } of ranked.slice(LIMITS.properties))
      offer.withheld.push({ code: 'limit', sideEffect: 'none', label: labelOf(field), element: field.element });
    target.properties = target.properties.filter((property) => kept.has(property));
    if (!offer.filters.includes(target)) offer.filters.unshift(target);

    const used = new Set(target.properties.flatMap(({ field, form }) => [...elementsOf(field), form?.element]));
    offer.withheld = offer.withheld.filter(({ element }) => !element || !used.has(element));
    const choosers = offer.choosers?.properties.filter(
      ({ field }) => !elementsOf(field).some((element) => used.has(element)),
    );
    offer.choosers = offer.choosers && choosers?.length ? { ...offer.choosers, properties: choosers } : undefined;
  }

  #otherProperties(): Property[] {
    const { searches, filters, writes, choosers } = this.offer;
    return [searches, filters, writes, choosers ?? []].flat().flatMap(({ properties }) => properties);
  }

  #describe({ name, description, for: selector }: TidyHint, own: Property[], replaced: Property[]): string | undefined {
    const isRange = own.length === 2 && own.every(({ field }) => field.range);
    const isNameable = own.length === 1 || isRange;
    const nameOf = ({ field }: Property): string => (isRange ? `${field.range?.end}_${name}` : name);
    const described = own.map((property) => ({
      ...property,
      ...(description && { description }),
      ...(name && isNameable && { name: nameOf(property) }),
    }));
    const isTaken = described.some((property) =>
      [...this.#given].some((other) => other.name === property.name && !replaced.includes(other)),
    );
    if (name && isNameable && !isTaken) for (const property of described) this.#given.add(property);
    this.#put(described, replaced);
    if (name && !isNameable)
      return `${selector} selects ${own.length} controls, and a name is for one. Give each a hint.`;
    return name && isTaken ? `Another hint has the name ${name}. Choose a different one.` : undefined;
  }

  /** Replaced properties keep their place, because filters are set in order. */
  #put(properties: Property[], replaced: Property[]): void {
    if (properties.length === 0) return;
    const target = this.#target;
    const at = target.properties.findIndex((property) => replaced.includes(property));
    target.properties = target.properties.filter((property) => !replaced.includes(property));
    target.properties.splice(at < 0 ? target.properties.length : at, 0, ...properties);
    target.grounds.push(HINTED);
  }
}
