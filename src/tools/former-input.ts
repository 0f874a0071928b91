// Input under the names and types that the first release gave, which programs and recorded runs still use.
import type { Property } from '../classify/target.js';
import { attribute } from '../dom/node.js';
import type { Answer } from '../model/answer.js';
import type { Former } from '../model/history.js';
import { datePatternIn, orderOf, readDates } from '../read/dates.js';
import { dateBox } from '../widgets/date-box.js';

function formerNamed(properties: Property[], key: string): [Property, Former] | undefined {
  const isTaken = properties.some(({ name }) => name === key);
  for (const property of properties) {
    const former = property.formerly?.find(({ name }) => name === key);
    if (former && (!isTaken || property.name === key)) return [property, former];
  }
  return undefined;
}

function translated({ field }: Property, { choice, type }: Former, value: unknown, soFar: unknown): unknown {
  if (choice && typeof value === 'boolean') {
    const others = [soFar ?? field.value ?? []].flat().filter((label) => label !== choice);
    return value ? [...others, choice] : others;
  }
  if (typeof value !== 'string' || type !== 'string') return value;
  if (field.type === 'many') return value ? [value] : [];
  if (field.type === 'number')
    return value ? Number(value) : field.bounds?.[field.range?.end === 'max' ? 'maximum' : 'minimum'];
  const pattern =
    field.widget === dateBox && datePatternIn(`${field.labels.join(' ')} ${attribute(field.element, 'placeholder')}`);
  return pattern === false ? value : (readDates(value, pattern ? orderOf(pattern) : undefined)[0] ?? value);
}

export function inCurrentTerms(properties: Property[], input: unknown): unknown {
  if (typeof input !== 'object' || !input || Array.isArray(input)) return input;
  const current = new Map<string, unknown>();
  for (const [key, value] of Object.entries(input)) {
    const [property, former] = formerNamed(properties, key) ?? [];
    if (property && former) current.set(property.name, translated(property, former, value, current.get(property.name)));
    else current.set(key, value);
  }
  return Object.fromEntries(current);
}

/** A caller that used a former name looks for it in `values` too. */
export function withFormerValues(answer: Answer, properties: Property[], input: unknown): Answer {
  const { values } = answer;
  const echoes = Object.keys(values ? (Object(input) as object) : {}).flatMap((key) => {
    const [property, former] = formerNamed(properties, key) ?? [];
    const value = property && property.name !== key ? values?.[property.name] : undefined;
    return value === undefined ? [] : [[key, former?.choice ? [value].flat().includes(former.choice) : value] as const];
  });
  return echoes.length > 0 ? { ...answer, values: { ...values, ...Object.fromEntries(echoes) } } : answer;
}
