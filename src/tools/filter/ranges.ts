// What holds between the two ends of a range.
import { refused } from '../../model/answer.js';
import type { Value, Values } from '../../model/schema.js';
import type { Property } from '../../offer/target.js';

const endsOf = (properties: Property[], { field: { range } }: Property): (Property | undefined)[] =>
  ['min', 'max'].map((end) =>
    properties.find(({ field }) => range && field.range?.end === end && field.range.label === range.label),
  );

const exceeds = (lower: Value | undefined, upper: Value | undefined): boolean =>
  lower !== undefined && upper !== undefined && lower !== '' && upper !== '' && lower > upper;

export function refuseIfCrossed(properties: Property[], values: Values): void {
  for (const property of properties.filter(({ name }) => Object.hasOwn(values, name))) {
    const [min, max] = endsOf(properties, property);
    if (!min || !max) continue;
    const [lower, upper] = [min, max].map(({ name, field }) => values[name] ?? field.value);
    if (exceeds(lower, upper))
      throw refused(
        'invalid_input',
        `${min.name} (${String(lower)}) must not be above ${max.name} (${String(upper)}).`,
        {
          field: property.name,
        },
      );
  }
}

/** A handle cannot pass its twin, so a range that moves up past its old top is set from the top. */
export function inSettableOrder(given: Property[], values: Values): Property[] {
  return given.map((property) => {
    const [min, max] = endsOf(given, property);
    const top = max?.field.value;
    const isTopFirst = min && max && (values[min.name] === top || exceeds(values[min.name], top));
    return isTopFirst ? (property === min ? max : min) : property;
  });
}
