import { attribute, matches, queryAll, rawText } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { contains, parentOf, within } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { commandIn } from '../classify/links.js';
import { refused } from '../model/answer.js';
import { LIMITS } from '../model/limits.js';
import { closestFirst } from '../model/similar.js';
import { choicesAmong, OPTIONS, popupOf } from '../scan/aria-fields.js';
import { distinct, type Choice } from '../scan/field.js';
import { findChoice, type Driver, type DriverContext } from './driver.js';
import { click, focus, press, type } from './events.js';

/** A list that only screen readers get holds a few options, which take no clicks. The real ones stand beside it. */
function optionsIn(view: View, popup: Element): Element[] {
  const holder = view.concealment(popup) === 'offstage' && parentOf(popup);
  const isOption = (element: Element): boolean => !contains(popup, element) && rawText(element).trim() !== '';
  const beside =
    holder && !matches(holder, 'body') ? within(holder, '[aria-selected]', LIMITS.choices).filter(isOption) : [];
  return beside.length > 0 ? beside : within(popup, OPTIONS, LIMITS.choices);
}

function openChoices(combobox: Element, context: DriverContext): Choice[] {
  const view = context.view();
  const named = popupOf(combobox);
  const isOpen = attribute(combobox, 'aria-expanded') !== 'false';
  const popups = named.length > 0 ? named : isOpen ? queryAll(document, '[role=listbox]').slice(-1) : [];
  const options = popups.filter(view.isRendered).flatMap((popup) => optionsIn(view, popup));
  return distinct(choicesAmong(view, options));
}

export const comboboxDriver: Driver = async ({ element, value }, wanted, context) => {
  const { act, name, signal } = context;
  const label = String(wanted);
  const waitFor = async (isReady: (choices: Choice[]) => unknown, ms: number): Promise<Choice[]> => {
    for (const deadline = performance.now() + ms; ; await pause(30)) {
      const choices = openChoices(element, context);
      if (isReady(choices) || performance.now() > deadline || signal.aborted) return choices;
    }
  };
  const hasAny = (choices: Choice[]): boolean => choices.length > 0;
  const isTyped = matches(element, 'input:not([readonly])');

  act(() => focus(element));
  if (attribute(element, 'aria-expanded') !== 'true') act(() => click(element));
  let offered = await waitFor(hasAny, 300);
  if (!hasAny(offered)) {
    act(() => press(element, 'ArrowDown'));
    offered = await waitFor(hasAny, 300);
  }
  let choice = findChoice(offered, label);
  if (!choice && isTyped) {
    act(() => type(element, label));
    const suggested = await waitFor((choices) => findChoice(choices, label), 1500);
    choice = findChoice(suggested, label);
    offered = [...suggested, ...offered];
  }
  const { element: option } = choice ?? {};
  if (option && !commandIn(label, true)) return act(() => click(option));

  act(() => {
    if (isTyped) type(element, String(value ?? ''));
    press(offered[0]?.element.isConnected && !isTyped ? offered[0].element : element, 'Escape');
  });
  if (option) throw refused('withheld', 'That choice reads like a command that changes something.', { field: name });
  const allowed = closestFirst(label, [...new Set(offered.map((each) => each.label))]).slice(0, 20);
  throw refused('invalid_input', `${name} must be one of the allowed choices.`, { field: name, allowed });
};
