import { formOf, inputType } from '../dom/forms.js';
import { attribute, keyword, matches, tagOf } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { closest, parentOf } from '../dom/tree.js';
import { groupBy } from '../model/collections.js';
import { ariaField, popupOf, toggleField } from './aria-fields.js';
import type { Field } from './field.js';
import type { Labeller } from './labels.js';
import { nativeField } from './native-fields.js';

const isNative = (element: Element): boolean => /^(input|select|textarea)$/.test(tagOf(element));
const isToggle = (element: Element): boolean =>
  !isNative(element) && matches(element, '[role=checkbox],[role=switch],[aria-pressed],button:not([role])');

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
  if (isToggle(first)) return toggleField(members, labeller);
  const isCombobox = tagOf(first) === 'input' && keyword(first, 'role') === 'combobox';
  return isNative(first) && !isCombobox ? nativeField(members, labeller) : ariaField(first, labeller);
}

/** Turns controls into fields, by the form that they belong to. Those outside any form are under `undefined`. */
export function* findFields(controls: Element[], labeller: Labeller): Steps<Map<Element | undefined, Field[]>> {
  const popups = new Set(controls.filter((control) => keyword(control, 'role') === 'combobox').flatMap(popupOf));
  const fields = new Map<Element | undefined, Field[]>();
  for (const [form, members] of groupBy(controls, formOf)) {
    const own: Field[] = [];
    for (const group of groupBy(members, groupKey).values()) {
      const field = popups.has(group[0]) ? undefined : fieldOf(group, labeller);
      if (field) own.push(field);
      yield;
    }
    fields.set(form, own);
  }
  return fields;
}
