// Better names than a field's own label gives.
import { labelOf } from '../../controls/field.js';
import type { Page } from '../../detect/page.js';
import { isExactly } from '../../lexicon/match.js';
import { titleBefore } from '../../tree/titles.js';
import { nameOf, unique, type Property } from '../target.js';

const saysNothing = (label: string): boolean =>
  !/\p{L}/u.test(label) || isExactly(label, 'filter', 'all', ['select|choose|please select|select an option']);

function betterName({ tree }: Page, { name, field }: Property): string | undefined {
  if (field.range) return `${field.range.end}_${nameOf({ ...field, labels: [field.range.label] })}`;
  if (!name) return nameOf(field);
  const title = name !== 'query' && saysNothing(labelOf(field)) && titleBefore(tree, field.element, saysNothing);
  return title ? nameOf({ ...field, labels: [title] }) : undefined;
}

export function rename(page: Page, properties: Property[]): Property[] {
  const better = properties.map((property) => betterName(page, property));
  const taken = new Set(properties.flatMap(({ name }, index) => (better[index] ? [] : name)));
  return properties.map((property, index) => {
    const wanted = better[index];
    const name = wanted ? unique(wanted, (candidate) => taken.has(candidate)) : property.name;
    taken.add(name);
    return { ...property, name };
  });
}
