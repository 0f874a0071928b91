// Checkboxes, radio buttons, switches and toggle buttons: alone they are true or false, and together they are choices.
import { attribute, hasAttribute, matches } from '../dom/node.js';
import { LIMITS } from '../model/limits.js';
import { inputType } from '../tree/forms.js';
import { withoutCount } from '../tree/names.js';
import { isChosen, roleOf } from '../tree/roles.js';
import { closest, groupOf, lineage, neighbourOf, partsOf } from '../tree/structure.js';
import { choiceLabel, labelsFor, nameOfMembers } from '../tree/titles.js';
import { COMBOBOX } from './choice.js';
import type { Driver } from './driver.js';
import { choicesAmong, withChoices } from './field.js';
import { pointAndClick } from './pointer.js';

const NATIVE = 'input:is([type=radio i],[type=checkbox i])';
const TOGGLES = '[role=checkbox i],[role=switch i],[role=radio i]';

/** A button that says whether it is pressed, or one of a row that filters, of which a class marks the one in force. */
export function isToggleButton(button: Element): boolean {
  if (hasAttribute(button, 'aria-pressed')) return true;
  const row = matches(button, 'button:not([role],[aria-haspopup])') && groupOf(button);
  return Boolean(
    row &&
    lineage(row, 1).some((near) => matches(near, '[class*=filter i],[id*=filter i]')) &&
    partsOf(row, 30).some((part) => matches(part, 'button.active')),
  );
}

/** A native box beside or inside an ARIA one is there for the form's sake. */
export function isNativeTwin(control: Element): boolean {
  if (!matches(control, NATIVE)) return false;
  const before = matches(control, '[aria-hidden=true]') && neighbourOf(control, 'before');
  const drawn = ':is([role=checkbox],[role=switch]):not(input)';
  return Boolean(closest(control, drawn) ?? (before && matches(before, drawn)));
}

export const toggleDriver: Driver = {
  matches: (control) =>
    matches(control, `${NATIVE},:is(${TOGGLES}):not(input)`) ||
    (!matches(control, COMBOBOX) && isToggleButton(control)),
  groupKey(control) {
    if (matches(control, NATIVE))
      return attribute(control, 'name') ? `${inputType(control)} ${attribute(control, 'name')}` : control;
    const role = roleOf(control);
    if (role === 'switch') return control;
    return closest(control, '[role=group],fieldset') ?? (role === 'checkbox' ? control : groupOf(control));
  },
  read(tree, members) {
    const [element] = members;
    const isRadio = roleOf(element) === 'radio';
    const required = matches(element, 'input[required]');
    if (members.length === 1 && !isRadio) {
      const labels = [...(matches(element, NATIVE) ? [] : [choiceLabel(tree, element)]), ...labelsFor(tree, element)];
      const named = [...new Set(labels.map(withoutCount))].filter(Boolean);
      return [
        { kind: 'toggle', type: 'boolean', element, labels: named, choices: [], required, value: isChosen(element) },
      ];
    }
    const base = { kind: 'group' as const, element, labels: [nameOfMembers(tree, members)].filter(Boolean) };
    const takesSeveral = !isRadio && matches(element, 'input,[role],[aria-pressed]');
    return [{ ...withChoices(base, choicesAmong(tree, members.slice(0, LIMITS.choices)), takesSeveral), required }];
  },
  set: ({ element }, _, { act }) => act(() => pointAndClick(element)),
};
