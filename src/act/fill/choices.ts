import type { Value } from '../../model/schema.js';
import type { Choice, FieldState } from '../../scan/field-state.js';
import type { Field } from '../../scan/field.js';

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

export function holds(field: Field, wanted: Value): boolean {
  const { value, widget, type } = field;
  if (Array.isArray(wanted))
    return Array.isArray(value) && value.length === wanted.length && wanted.every((label) => value.includes(label));
  if (widget.holds) return widget.holds(field, wanted);
  // A page may trim text or change its case as it is typed.
  const plain = (text: Value | undefined): string =>
    String(text ?? '')
      .replace(/\s+/g, ' ')
      .trim()
      .toLowerCase();
  return type === 'text' || wanted === '' ? plain(value) === plain(wanted) : value === wanted;
}

/** The next thing to press. What is wanted comes first, because pressing it may release the others. */
export function nextToPress({ type, element, choices }: FieldState, wanted: Value): Element | undefined {
  if (type === 'boolean') return element;
  const labels = [wanted].flat();
  const missing = choices.find(({ label, chosen }) => !chosen && labels.includes(label));
  // A lone choice that is pressed again lets go.
  return (
    missing ??
    (type === 'many' || wanted === ''
      ? choices.find(({ label, chosen }) => chosen && !labels.includes(label))
      : undefined)
  )?.element;
}
