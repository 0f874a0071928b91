// The value at which a filter narrows nothing.
import { holds, isSlider, meansAll, opensPopup } from '../../controls/field.js';
import { matches } from '../../dom/node.js';
import { foldCode, mentions } from '../../lexicon/match.js';
import type { Value, Values } from '../../model/schema.js';
import type { Property } from '../../offer/target.js';

export const isOrder = ({ name, field }: Property): boolean =>
  field.sorts !== undefined ||
  mentions(foldCode(name), 'sort', 'order', 'page') ||
  field.choices.slice(0, 8).some(({ label }) => mentions(label, 'order'));

/** Undefined for what is no filter, such as an order, and for a control that must hold some choice. */
export function idleValueOf(property: Property): Value | undefined {
  const { name, field } = property;
  const { type, choices, bounds, range, element } = field;
  if (isOrder(property)) return undefined;
  if (type === 'boolean') return false;
  if (type === 'many') return [];
  if (isSlider(field))
    return (range ? range.end === 'max' : /max|up_to|under|within/.test(name)) ? bounds?.maximum : bounds?.minimum;
  const all = choices.find((choice) => meansAll(field, choice));
  return all?.label ?? (matches(element, 'select,[role=tablist i]') ? undefined : '');
}

export function isIdle(property: Property, value: Value): boolean {
  if (Array.isArray(value)) return value.length === 0;
  const isAll = typeof value === 'string' && meansAll(property.field, { label: value });
  return value === false || value === idleValueOf(property) || isAll;
}

/** The values that lift every filter that is, or may be, in force. */
export function liftingAll(properties: Property[]): Values {
  return Object.fromEntries(
    properties.flatMap((property) => {
      const [idle, { field }] = [idleValueOf(property), property];
      const isUnknown =
        field.value === undefined && opensPopup(field) && (field.type !== 'one' || field.kind === 'menu');
      return idle !== undefined && (isUnknown || !holds(field, idle)) ? [[property.name, idle]] : [];
    }),
  );
}
