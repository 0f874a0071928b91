import { isDisabled } from '../dom/forms.js';
import { labelText, wordingOf } from '../dom/names.js';
import { attribute, keyword, matches, query, rawText, referenced, tagOf } from '../dom/node.js';
import { surroundings, within } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { LIMITS } from '../model/limits.js';
import { choiceField, withoutCount, type Choice, type Field } from './field.js';
import type { Labeller } from './labels.js';
import { numberIn } from './native-fields.js';

const CHOSEN = '[aria-checked=true],[aria-selected=true],[aria-pressed=true],button.active';
export const OPTIONS = '[role=option],[role=menuitemradio],[role=menuitemcheckbox]';
const MEMBERS: Record<string, string> = { radiogroup: '[role=radio]', tablist: '[role=tab]', listbox: OPTIONS };

export function choicesAmong(view: View, members: Element[]): Choice[] {
  return members
    .filter((element) => !isDisabled(element) && view.concealment(element) !== 'removed')
    .map((element) => ({ label: wordingOf(view, element)[0] ?? '', element, chosen: matches(element, CHOSEN) }));
}

export function popupOf(combobox: Element): Element[] {
  return [...referenced(combobox, 'aria-controls'), ...referenced(combobox, 'aria-owns')];
}

/** Some comboboxes keep their input for typing, and show the chosen value next to it. */
function valueBeside(view: View, input: Element): string {
  const holder = surroundings(input, 3).find((near) => rawText(near).trim());
  const shown =
    holder && within(holder, '[class*=select i],[class*=value i]', 8).findLast((part) => rawText(part).trim());
  return shown && !query(shown, 'label') ? labelText(view, shown) : '';
}

/** Undefined for one that only wraps the real one. */
export function comboboxField(element: Element, labeller: Labeller): Field | undefined {
  const { view } = labeller;
  if (within(element, 'input:not([type=hidden],[aria-hidden])', 20).some((inner) => inner !== element))
    return undefined;
  const own = tagOf(element) === 'input' ? (element as HTMLInputElement).value : labelText(view, element);
  const value = own || valueBeside(view, element);
  // Choices that exist only while the list is open would make the schema come and go with it.
  const isLasting = attribute(element, 'aria-expanded') !== 'true';
  const options = isLasting ? popupOf(element).flatMap((popup) => within(popup, OPTIONS, LIMITS.choices)) : [];
  const base = { widget: 'combobox', element, labels: labeller.names(element) } as const;
  const field = choiceField(base, choicesAmong(view, options));
  return { ...field, value: (base.labels.includes(value) ? '' : withoutCount(value)) || field.value };
}

/** One of a row of plain buttons that filter, of which a class marks the one in force. */
export const isFilterButton = (element: Element): boolean =>
  matches(element, ':is([class*=filter i],[id*=filter i]):has(> button.active) > button:not([role])');

/** Checkboxes or toggle buttons: alone they are true or false, and together a set. */
export function toggleField(members: [Element, ...Element[]], labeller: Labeller): Field {
  const [element] = members;
  if (members.length > 1) {
    return choiceField(
      { widget: 'press', element, labels: labeller.groupNames(members) },
      choicesAmong(labeller.view, members),
      matches(element, '[role],[aria-pressed]'),
    );
  }
  const wording = wordingOf(labeller.view, element);
  const labels = (wording.length > 0 ? wording : labeller.names(element)).map(withoutCount);
  return { widget: 'press', type: 'boolean', element, labels, choices: [], value: matches(element, CHOSEN) };
}

export function ariaField(element: Element, labeller: Labeller): Field | undefined {
  const role = keyword(element, 'role');
  const base = {
    element,
    labels: labeller.names(element),
    choices: [],
    required: keyword(element, 'aria-required') === 'true',
  };
  if (Object.hasOwn(MEMBERS, role)) {
    const members = within(element, MEMBERS[role] as string, LIMITS.choices);
    const many = keyword(element, 'aria-multiselectable') === 'true';
    return members.length > 0
      ? { ...base, ...choiceField({ ...base, widget: 'press' }, choicesAmong(labeller.view, members), many) }
      : undefined;
  }
  if (role === 'slider') {
    const bounds = {
      minimum: numberIn(element, 'aria-valuemin') ?? 0,
      maximum: numberIn(element, 'aria-valuemax') ?? 100,
    };
    return { ...base, widget: 'slider', type: 'number', value: numberIn(element, 'aria-valuenow'), bounds };
  }
  const isEditable = matches(element, '[contenteditable]:not([contenteditable=false i])');
  return isEditable
    ? { ...base, widget: 'editable', type: 'text', value: labelText(labeller.view, element) }
    : undefined;
}
