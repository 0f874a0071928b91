// What takes a hand several moves. Widgets load with every scan, and these only at the first call.
import { commandIn } from '../../classify/link-rules.js';
import { attribute, matches } from '../../dom/node.js';
import { nextTask } from '../../dom/steps.js';
import type { View } from '../../dom/view.js';
import { refused } from '../../model/answer.js';
import { closestFirst } from '../../model/similar.js';
import type { Choice, FieldState } from '../../scan/field-state.js';
import type { Hands } from '../../scan/widget.js';
import { findChoice } from './choices.js';

const MOST_PRESSES = 2000;
const MOST_ALLOWED = 20;
const OPENING_MS = 300;
const SUGGESTING_MS = 1500;

export async function stepTo(
  hands: Hands,
  element: Element,
  wanted: number,
  valueNow: () => number,
  isUpright = false,
): Promise<void> {
  const [less, more] = isUpright ? ['ArrowDown', 'ArrowUp'] : ['ArrowLeft', 'ArrowRight'];
  hands.focus(element);
  for (let presses = 0, last = Infinity; presses < MOST_PRESSES; presses++) {
    const gap = wanted - valueNow();
    if (gap === 0 || Math.abs(gap) >= last) return;
    last = Math.abs(gap);
    hands.press(element, gap > 0 ? more : less);
    await nextTask();
  }
}

export async function pick(
  hands: Hands,
  name: string,
  { element, value }: FieldState,
  label: string,
  choicesNow: (view: View) => Choice[],
): Promise<void> {
  const isTyped = matches(element, 'input:not([readonly])');
  const hasAny = (choices: Choice[]): boolean => choices.length > 0;

  hands.focus(element);
  if (attribute(element, 'aria-expanded') !== 'true') hands.click(element);
  let offered = await hands.waitFor(choicesNow, hasAny, OPENING_MS);
  if (!hasAny(offered)) {
    hands.press(element, 'ArrowDown');
    offered = await hands.waitFor(choicesNow, hasAny, OPENING_MS);
  }
  if (!findChoice(offered, label) && isTyped) {
    hands.type(element, label);
    offered = [
      ...(await hands.waitFor(choicesNow, (choices) => findChoice(choices, label), SUGGESTING_MS)),
      ...offered,
    ];
  }
  const option = findChoice(offered, label)?.element;
  if (option && !commandIn(label, true)) return hands.click(option);

  if (isTyped) hands.type(element, String(value ?? ''));
  hands.press(offered[0]?.element.isConnected && !isTyped ? offered[0].element : element, 'Escape');
  if (option) throw refused('withheld', 'That choice reads like a command that changes something.', { field: name });
  const allowed = closestFirst(label, [...new Set(offered.map((each) => each.label))]).slice(0, MOST_ALLOWED);
  throw refused('invalid_input', `${name} must be one of the allowed choices.`, { field: name, allowed });
}
