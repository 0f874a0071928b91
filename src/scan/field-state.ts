import type { PropertySchema, Value } from '../model/schema.js';

export interface Choice {
  label: string;
  element: Element;
  chosen: boolean;
}

export type Bounds = Pick<
  PropertySchema,
  'minimum' | 'maximum' | 'multipleOf' | 'minLength' | 'maxLength' | 'pattern' | 'format'
>;

/** What a widget reads from its controls. */
export interface FieldState {
  type: 'text' | 'number' | 'boolean' | 'one' | 'many';
  element: Element;
  /** Everything that the page calls it, the best name first. */
  labels: string[];
  /** Empty for one that shows its choices only when it is opened. */
  choices: Choice[];
  value: Value | undefined;
  bounds?: Bounds;
  required?: boolean;
  /** Present on a table's sort column and sort direction. */
  sorts?: 'column' | 'direction';
  /** Present on one end of a range. `label` names the whole range. */
  range?: { end: 'min' | 'max'; label: string; other?: Element };
  /** Present on a checkbox that stands with others under a title. */
  setLabel?: string;
  /** The button that shows its further choices. */
  more?: Element;
  /** Present on a search's box, which keeps the focus so that its hits stay open. */
  isQuery?: true;
}

export const labelOf = (field: FieldState): string => field.labels[0] ?? '';

/** Facets show how many results they have, and that number is not part of the choice. */
export function withoutCount(label: string): string {
  return label.replace(/\s*[([（]\s*\d[\d\s.,]*k?\+?\s*[)\]）]$/i, '') || label;
}

/** Labels are all that an agent has, so equal ones are numbered. */
export function distinct(choices: Choice[]): Choice[] {
  const seen = new Map<string, number>();
  return choices
    .filter((choice) => choice.label)
    .map((choice) => {
      const label = withoutCount(choice.label).slice(0, 80).trim();
      const count = (seen.get(label) ?? 0) + 1;
      seen.set(label, count);
      return { ...choice, label: count > 1 ? `${label} #${count}` : label };
    });
}

export function withChoices(base: Pick<FieldState, 'element' | 'labels'>, all: Choice[], many = false): FieldState {
  const choices = distinct(all);
  const chosen = choices.filter((choice) => choice.chosen).map((choice) => choice.label);
  return { ...base, type: many ? 'many' : 'one', choices, value: many ? chosen : chosen[0] };
}
