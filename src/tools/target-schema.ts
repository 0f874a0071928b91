import { labelOf, type Field } from '../controls/field.js';
import { attribute } from '../dom/node.js';
import { toJson } from '../model/json.js';
import { LIMITS } from '../model/limits.js';
import type { InputSchema, PropertySchema, Value, Values } from '../model/schema.js';
import { quotable, slug, type Property, type Target } from '../offer/target.js';
import { withoutSecrets } from '../safety/secrets.js';

function choiceSchema(labels: string[], mostChoices: number): PropertySchema {
  return labels.length > 0 && labels.length <= mostChoices ? { type: 'string', enum: labels } : { type: 'string' };
}

function valueSchema({ type, choices, more, mayTakeSeveral, bounds = {} }: Field, mostChoices: number): PropertySchema {
  const choice = choiceSchema(
    choices.map(({ label }) => withoutSecrets(label)),
    more ? 0 : mostChoices,
  );
  if (type === 'one' && !mayTakeSeveral) return choice;
  if (type === 'one' || type === 'many') return { type: 'array', items: choice };
  const stated = Object.fromEntries(Object.entries(bounds).filter(([, bound]) => bound !== undefined));
  if (type !== 'number') return { type: type === 'text' ? 'string' : type, ...stated };
  return bounds.multipleOf === 1 ? { type: 'integer', ...stated, multipleOf: undefined } : { type, ...stated };
}

export function propertySchema(
  { name, field, description }: Property,
  mostChoices: number = LIMITS.choicesInSchema,
): PropertySchema {
  const label = field.range ? '' : quotable(labelOf(field));
  const range =
    field.type === 'text'
      ? ['min', 'max']
          .map((bound) => attribute(field.element, bound))
          .map((date) => (/^[\d:TW-]+$/.test(date) ? date : ''))
      : [];
  const isSpeltAsNamed = /[a-z]/i.test(label) && slug(label).replace(/^(filter_)?by_|_by$/, '') === name;
  const notes = [
    description || (name !== 'query' && !isSpeltAsNamed && label),
    field.type === 'one' && field.mayTakeSeveral && 'May hold just one',
    range[0] && `From ${range[0]}`,
    range[1] && `Until ${range[1]}`,
    (field.choices.length > mostChoices || field.more) && 'Find choices with describe_page',
  ].filter(Boolean);
  return JSON.parse(
    toJson({ ...valueSchema(field, mostChoices), description: notes.join('. ') || undefined }),
  ) as PropertySchema;
}

export function propertySchemas({ properties }: Target, mostChoices?: number): InputSchema['properties'] {
  return Object.fromEntries(properties.map((property) => [property.name, propertySchema(property, mostChoices)]));
}

export function requiredNames({ properties }: Target): string[] {
  // A field with a choice in its markup is already filled in.
  const isNeeded = ({ field }: Property): boolean =>
    Boolean(field.required) && !field.choices.some(({ element }) => element.matches('[selected],[checked]'));
  return properties.filter(isNeeded).map(({ name }) => name);
}

/** Where a list may take several choices, one that is given alone is set as in any list of one choice. */
export function withLoneChoices(target: Target | undefined, values: Values): Values {
  const lone = (target?.properties ?? []).flatMap(({ name, field }): [string, Value][] => {
    const given = values[name];
    return field.mayTakeSeveral && Array.isArray(given) && given.length < 2 ? [[name, given[0] ?? '']] : [];
  });
  return { ...values, ...Object.fromEntries(lone) };
}
