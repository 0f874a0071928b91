import { labelOf, type Field } from '../controls/field.js';
import type { FormFacts } from '../detect/forms.js';
import { attribute } from '../dom/node.js';
import { inLatin } from '../lexicon/latin.js';
import { fold, foldCode, isExactly, mentions, patternOf, wordCount } from '../lexicon/match.js';
import type { Ground } from '../model/clue.js';
import { once } from '../model/collections.js';
import type { Values } from '../model/schema.js';
import { digest, tidy } from '../model/text.js';
import { inputType } from '../tree/forms.js';

/** A field as a tool's property. */
export interface Property {
  name: string;
  field: Field;
  /** The form to submit after setting it, if there is one. */
  form?: FormFacts;
  submitter?: Element;
  /** Whether the owner has said that its form only reads, whatever the form's method. */
  isVouched?: boolean;
  /** The owner's own description, from a hint. */
  description?: string;
  /** Whether its form says that it searches or filters. */
  isInClearForm?: boolean;
}

/** What a search, filter or opted-in tool acts on. */
export interface Target {
  name: string;
  label: string;
  properties: Property[];
  /** Why it is taken for what it is. */
  grounds: Ground[];
  confidence: number;
  /** The owner's own description, from a `<wcc-tool>`. */
  description?: string;
}

const INSTRUCTION =
  /\b(ignore|disregard|instructions?|assistant|agents?|system|prompt|must|always|tools?|ai|llm|call)\b|[<>{}`[\]"]|:\/\//i;

/** A label that may stand inside a description of ours: a few words that do not read like an instruction. */
export function quotable(label: string): string {
  const text = tidy(label).replace(/[.…:]+$/, '');
  return text.length <= 40 && wordCount(text) <= 6 && !INSTRUCTION.test(text) && !/[.!?] /.test(text) ? text : '';
}

export function slug(text: string): string {
  const latin = inLatin(fold(text));
  return /[^a-z\d ]/.test(latin) ? '' : latin.replaceAll(' ', '_').slice(0, 27).replace(/_$/, '');
}

const leadIn = once(
  () => new RegExp(`^(${patternOf('filter')}|${patternOf('all')}| select| choose)?( by| a)? (?=\\S)`),
);

export function nameOf(field: Field): string {
  const label = labelOf(field);
  const isLatin = /[a-z]/i.test(label);
  if (mentions(label, 'sort') && field.type === 'one' && wordCount(label) <= 2 && !isLatin) return 'sort';
  if (isExactly(label, 'sort') || /^sort by$/i.test(label)) return 'sort';
  const concept = (['category', 'price'] as const).find((each) => !isLatin && isExactly(label, each));
  if (concept) return concept;
  // A number after a group's title counts its choices or its results, and changes with them.
  const title = /one|many/.test(field.type) ? label.replace(/(?<=\p{L})\s+\d+$/u, '') : label;
  const start = INSTRUCTION.test(title) ? '' : title.split(' ').slice(0, 3).join(' ');
  const own = slug(` ${fold(quotable(title) || quotable(start))} `.replace(leadIn(), ''));
  if (own) return /^\d/.test(own) ? `n_${own}` : own;
  // With no label at all, the name that the server knows is the only hint. An id is never used.
  const sent = attribute(field.element, 'name');
  const hint = !label && sent !== attribute(field.element, 'id') ? slug(foldCode(sent.replace(/.*[$:]/, ''))) : '';
  const kind =
    field.type === 'text'
      ? inputType(field.element).replace(/\W.*/, '')
      : { number: 'number', boolean: 'option', one: 'choice', many: 'choices' }[field.type];
  if (!label && !sent) return attribute(field.element, 'role') === 'tablist' ? 'tab' : kind;
  return /^[a-z]\w{2}/.test(hint) ? hint : `${kind}_${digest(label || sent).slice(0, 4)}`;
}

export function unique(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}_${number}`;
  return candidate;
}

/** Gives each field a distinct ASCII name that depends only on its label and its place among equal labels. */
export function named<Entry extends { field: Field }>(
  entries: Entry[],
  reserved: string[] = [],
): (Entry & { name: string })[] {
  const taken = new Set([...reserved, 'constructor']);
  return entries.map((entry) => {
    const name = unique(nameOf(entry.field), (candidate) => taken.has(candidate));
    taken.add(name);
    return { ...entry, name };
  });
}

export function valuesOf(properties: Property[]): Values {
  return Object.fromEntries(
    properties.flatMap(({ name, field: { value } }) => (value === undefined || value === '' ? [] : [[name, value]])),
  );
}
