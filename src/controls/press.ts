import type { Value } from '../model/schema.js';
import type { Field } from '../scan/field.js';
import type { Driver } from './driver.js';
import { announceChange, click } from './events.js';

/** The next thing to press. What is wanted comes first, because pressing it may release the others. */
export function nextToPress({ type, element, choices }: Field, wanted: Value): Element | undefined {
  if (type === 'boolean') return element;
  const labels = [wanted].flat();
  const missing = choices.find(({ label, chosen }) => !chosen && labels.includes(label));
  return (
    missing ?? (type === 'many' ? choices.find(({ label, chosen }) => chosen && !labels.includes(label)) : undefined)
  )?.element;
}

export const pressDriver: Driver = (field, wanted, { act }) =>
  act(() => {
    const next = nextToPress(field, wanted);
    if (next) return click(next);
    // No click takes a group of radio buttons back to none, which restoring a form needs.
    const chosen = wanted === '' ? field.choices.find((choice) => choice.chosen)?.element : undefined;
    if (!(chosen instanceof HTMLInputElement)) return;
    chosen.checked = false;
    announceChange(chosen);
  });
