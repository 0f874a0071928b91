// A box or button that opens a list of choices.
import { labelText } from '../dom/names.js';
import { attribute, matches, query, queryAll, rawText, referenced, tagOf } from '../dom/node.js';
import { contains, lineage, parentOf, surroundings, within } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { fold } from '../lexicon/match.js';
import { LIMITS } from '../model/limits.js';
import { choicesAmong, OPTIONS } from '../scan/aria-choices.js';
import { distinct, withChoices, withoutCount, type Choice, type FieldState } from '../scan/field-state.js';
import type { Labeller } from '../scan/labels.js';
import type { ControlWidget } from '../scan/widget.js';
import { textBox } from './text-box.js';

/** Older ones open their list without the role. One that takes no focus is only another's arrow. */
const COMBOBOX = '[role=combobox i],[aria-haspopup=listbox]:is(button,[role=button],[readonly]):not([tabindex="-1"])';

function popupOf(combobox: Element): Element[] {
  return [...referenced(combobox, 'aria-controls'), ...referenced(combobox, 'aria-owns')];
}

/** Some comboboxes keep their input for typing, and show the chosen value next to it. */
function valueBeside(view: View, input: Element): string {
  const holder = surroundings(input, 3).find((near) => rawText(near).trim());
  const shown =
    holder && within(holder, '[class*=select i],[class*=value i]', 8).findLast((part) => rawText(part).trim());
  return shown && !query(shown, 'label') ? labelText(view, shown) : '';
}

/** A list that only screen readers get holds a few options, which take no clicks. The real ones stand beside it. */
function optionsIn(view: View, popup: Element): Element[] {
  const holder = view.concealment(popup) === 'offstage' && parentOf(popup);
  const isOption = (element: Element): boolean => !contains(popup, element) && rawText(element).trim() !== '';
  const beside =
    holder && !matches(holder, 'body') ? within(holder, '[aria-selected]', LIMITS.choices).filter(isOption) : [];
  return beside.length > 0 ? beside : within(popup, OPTIONS, LIMITS.choices);
}

function openChoices(view: View, element: Element): Choice[] {
  const named = popupOf(element);
  const isOpen = attribute(element, 'aria-expanded') !== 'false';
  const popups = named.length > 0 ? named : isOpen ? queryAll(document, '[role=listbox]').slice(-1) : [];
  const options = popups.filter(view.isRendered).flatMap((popup) => optionsIn(view, popup));
  return distinct(choicesAmong(view, options));
}

function read(element: Element, labeller: Labeller): FieldState | undefined {
  const { view } = labeller;
  const wrapsRealOne = within(element, 'input:not([type=hidden],[aria-hidden])', 20).some((inner) => inner !== element);
  if (wrapsRealOne) return undefined;
  const own = tagOf(element) === 'input' ? (element as HTMLInputElement).value : labelText(view, element);
  const value = own || valueBeside(view, element);
  // Choices that exist only while the list is open would make the schema come and go with it.
  const isLasting = attribute(element, 'aria-expanded') !== 'true';
  const options = isLasting ? popupOf(element).flatMap((popup) => within(popup, OPTIONS, LIMITS.choices)) : [];
  const state = withChoices({ element, labels: labeller.names(element) }, choicesAmong(view, options));
  return { ...state, value: (state.labels.includes(value) ? '' : withoutCount(value)) || state.value };
}

export const combobox: ControlWidget = {
  selector: `:is(${COMBOBOX}):not(select,textarea)`,
  precedence: 3,
  fewestChoices: 0,
  cannotBeEmptied: true,
  partsAmong(controls) {
    const popups = new Set(controls.filter((control) => matches(control, COMBOBOX)).flatMap(popupOf));
    return (control) => popups.has(control);
  },
  read: ([element], labeller) => read(element, labeller),
  set: (field, wanted, hands) => hands.pick(field, String(wanted), (view) => openChoices(view, field.element)),
  // It may show its name, or other choices, beside the value. "New York" still does not hold "York".
  holds({ value, labels }, wanted) {
    const shown = String(value ?? '');
    const unnamed = labels.map((label) => shown.replace(label, ''));
    return [shown, ...unnamed, ...shown.split(/[:,;×✕]/)].some((part) => fold(part) === fold(String(wanted)));
  },
  // Its own input may be out of sight, beside the value that it shows.
  isUsable: (view, element) => (view.isRendered(element) && lineage(element, 3).some(view.isShown)) || undefined,
  // A query is typed, and none of the suggestions is chosen.
  asQueryBox: (field) =>
    matches(field.element, 'input:not([readonly])')
      ? { ...field, widget: textBox, type: 'text', choices: [], value: (field.element as HTMLInputElement).value }
      : undefined,
};
