import type { Edits } from '../dom/edits.js';
import type { View } from '../dom/view.js';
import { fold } from '../lexicon/match.js';
import type { Value } from '../model/schema.js';
import type { Choice, Field } from '../scan/field.js';

export interface DriverContext {
  /** The property's name, for errors. */
  name: string;
  /** Runs events as the agent's, so that they do not count as the visitor's typing. */
  act: Edits['asAgent'];
  view(): View;
  signal: AbortSignal;
}

/** Makes one move towards the wanted value. The caller finds the field again and reads it back. */
export type Driver = (field: Field, wanted: Value, context: DriverContext) => void | Promise<void>;

export function findChoice<Labelled extends Pick<Choice, 'label'>>(
  choices: Labelled[],
  label: string,
): Labelled | undefined {
  const loosely = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  return (
    choices.find((choice) => choice.label === label) ??
    choices.find((choice) => loosely(choice.label) === loosely(label))
  );
}

export function holds({ value, widget, type, labels }: Field, wanted: Value): boolean {
  if (Array.isArray(wanted))
    return Array.isArray(value) && value.length === wanted.length && wanted.every((label) => value.includes(label));
  // A combobox may show its name, or other choices, beside the value. "New York" still does not hold "York".
  if (widget === 'combobox') {
    const shown = String(value ?? '');
    const unnamed = labels.map((label) => shown.replace(label, ''));
    return [shown, ...unnamed, ...shown.split(/[:,;×✕]/)].some((part) => fold(part) === fold(String(wanted)));
  }
  // A page may trim text or change its case as it is typed.
  const plain = (text: Value | undefined): string =>
    String(text ?? '')
      .replace(/\s+/g, ' ')
      .trim()
      .toLowerCase();
  return type === 'text' || wanted === '' ? plain(value) === plain(wanted) : value === wanted;
}
