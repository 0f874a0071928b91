import { formOf, inputType } from '../dom/forms.js';
import { attribute, keyword, matches, tagOf } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { closest, nearest, parentOf } from '../dom/tree.js';
import { COMBOBOX } from '../dom/walk.js';
import { groupBy } from '../model/collections.js';
import { ariaField, comboboxField, popupOf, toggleField } from './aria-fields.js';
import type { Field } from './field.js';
import type { Labeller } from './labels.js';
import { nativeField } from './native-fields.js';

const isNative = (element: Element): boolean => /^(input|select|textarea)$/.test(tagOf(element));
const isToggle = (element: Element): boolean =>
  !isNative(element) &&
  matches(element, '[role=checkbox],[role=switch],[aria-pressed],button:not([role],[aria-haspopup])');

/** Controls with the same key make one field. */
function groupKey(control: Element): unknown {
  if (/^(radio|checkbox)$/.test(inputType(control))) {
    return attribute(control, 'name') ? `${inputType(control)} ${attribute(control, 'name')}` : control;
  }
  if (!isToggle(control) || keyword(control, 'role') === 'switch') return control;
  return (
    closest(control, '[role=group],fieldset') ?? (keyword(control, 'role') === 'checkbox' ? control : parentOf(control))
  );
}

function fieldOf(members: [Element, ...Element[]], labeller: Labeller): Field | undefined {
  const [first] = members;
  if (matches(first, COMBOBOX) && !matches(first, 'select,textarea')) return comboboxField(first, labeller);
  if (isToggle(first)) return toggleField(members, labeller);
  return isNative(first) ? nativeField(members, labeller) : ariaField(first, labeller);
}

/** The widget that a script shows in place of a select. The select is the surer one to set. */
function standInFor(control: Element, { view, elements }: Labeller): Node | null | undefined {
  const concealment = control instanceof HTMLSelectElement && control.length > 1 && view.concealment(control);
  return concealment === 'offstage' || (concealment && elements(control).length > 0)
    ? (closest(control, '[role=combobox]') ?? control.nextElementSibling)
    : undefined;
}

/**
 * Turns controls into fields, by the form that they belong to. Those outside any form are under `undefined`.
 * Each form is added to `fields` once it is whole, so what is there can be used even if the work is given up.
 */
export function* findFields(
  controls: Element[],
  labeller: Labeller,
  fields = new Map<Element | undefined, Field[]>(),
): Steps<typeof fields> {
  const popups = new Set(controls.filter((control) => matches(control, COMBOBOX)).flatMap(popupOf));
  const standIns = new Set(controls.map((control) => standInFor(control, labeller)));
  const isStandIn = (control: Element): unknown =>
    tagOf(control) !== 'select' &&
    closest(control, '[role=combobox],[role=listbox]') &&
    nearest(control, (near) => standIns.has(near));
  yield;
  for (const [form, members] of groupBy(controls, formOf)) {
    const own: Field[] = [];
    if (!form) fields.set(form, own);
    for (const group of groupBy(members, groupKey).values()) {
      const field = popups.has(group[0]) || isStandIn(group[0]) ? undefined : fieldOf(group, labeller);
      if (field) own.push(field);
      yield;
    }
    fields.set(form, own);
  }
  return fields;
}
