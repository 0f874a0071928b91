// Better names than a field's own label gives. The earlier name is kept, so that it is still accepted.
import { matches } from '../../dom/node.js';
import { isExactly } from '../../lexicon/match.js';
import { labelOf } from '../../scan/field-state.js';
import type { Page } from '../../scan/page.js';
import { titleBefore } from '../../scan/titles.js';
import { nameOf, unique, type Former, type Property } from '../target.js';

const TYPES = { text: 'string', one: 'string', many: 'string[]', boolean: 'boolean', number: 'number' };

const saysNothing = (label: string): boolean =>
  !/\p{L}/u.test(label) || isExactly(label, 'filter', 'all', ['select|choose|please select|select an option']);

function betterName({ view }: Page, { name, field, formerly }: Property): string | undefined {
  if (field.range) return `${field.range.end}_${nameOf({ ...field, labels: [field.range.label] })}`;
  if (formerly?.[0]?.choice) return nameOf(field);
  const title = name !== 'query' && saysNothing(labelOf(field)) && titleBefore(view, field.element, saysNothing);
  return title ? nameOf({ ...field, labels: [title] }) : undefined;
}

function formerOf({ name, field, formerly }: Property): Former[] {
  const { widget, element, type, bounds } = field;
  if (widget.isRecent || (bounds?.format === 'date' && matches(element, '[readonly]:not([role=combobox])'))) return [];
  const wasSingle = type === 'many' && field.value === undefined;
  return formerly ?? [{ name, type: wasSingle ? 'string' : bounds?.multipleOf === 1 ? 'integer' : TYPES[type] }];
}

export function rename(page: Page, properties: Property[]): Property[] {
  const better = properties.map((property) => betterName(page, property));
  const taken = new Set(properties.flatMap(({ name }, index) => (better[index] ? [] : name)));
  return properties.flatMap((property, index) => {
    const wanted = better[index];
    const name = wanted ? unique(wanted, (candidate) => taken.has(candidate)) : property.name;
    taken.add(name);
    return { ...property, name, formerly: formerOf(property) };
  });
}
