// Better names than a field's own label gives. The earlier name is kept, so that it is still accepted.
import { matches } from '../../dom/node.js';
import { closest } from '../../dom/tree.js';
import { isExactly } from '../../lexicon/match.js';
import type { Former } from '../../model/history.js';
import { labelOf } from '../../scan/field-state.js';
import { isSetByLinks } from '../../scan/field.js';
import type { Page } from '../../scan/page.js';
import { COLUMN_HEADINGS, titleBefore } from '../../scan/titles.js';
import { spinBox } from '../../widgets/spin-box.js';
import { nameOf, unique, type Property } from '../target.js';

const TYPES = { text: 'string', one: 'string', many: 'string[]', boolean: 'boolean', number: 'number' };

const saysNothing = (label: string): boolean =>
  !/\p{L}/u.test(label) || isExactly(label, 'filter', 'all', ['select|choose|please select|select an option']);

function betterName({ view }: Page, { name, field, formerly }: Property): string | undefined {
  if (field.range) return `${field.range.end}_${nameOf({ ...field, labels: [field.range.label] })}`;
  if (formerly?.[0]?.choice) return nameOf(field);
  const title = name !== 'query' && saysNothing(labelOf(field)) && titleBefore(view, field.element, saysNothing);
  return title ? nameOf({ ...field, labels: [title] }) : undefined;
}

function formerOf({ name, field, formerly }: Property, isRenamed: boolean): Former[] | undefined {
  const { widget, element, type, bounds } = field;
  if (widget.isRecent || (bounds?.format === 'date' && matches(element, '[readonly]:not([role=combobox])'))) return [];
  const isPlain = isSetByLinks(field) || (matches(element, 'input:not([role]),select,textarea') && !bounds?.format);
  if (isPlain && !isRenamed && !closest(element, COLUMN_HEADINGS)) return formerly;
  const wasText = (type === 'many' && field.value === undefined) || widget === spinBox;
  return formerly ?? [{ name, type: wasText ? 'string' : bounds?.multipleOf === 1 ? 'integer' : TYPES[type] }];
}

export function rename(page: Page, properties: Property[]): Property[] {
  const better = properties.map((property) => betterName(page, property));
  const taken = new Set(properties.flatMap(({ name }, index) => (better[index] ? [] : name)));
  return properties.flatMap((property, index) => {
    const wanted = better[index];
    const name = wanted ? unique(wanted, (candidate) => taken.has(candidate)) : property.name;
    taken.add(name);
    return { ...property, name, formerly: formerOf(property, wanted !== undefined) };
  });
}
