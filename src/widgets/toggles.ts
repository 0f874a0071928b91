// ARIA checkboxes, switches and toggle buttons: alone they are true or false, and together a set.
import { wordingOf } from '../dom/names.js';
import { keyword, matches } from '../dom/node.js';
import { closest, parentOf } from '../dom/tree.js';
import { choicesAmong, CHOSEN } from '../scan/aria-choices.js';
import { withChoices, withoutCount } from '../scan/field-state.js';
import type { ControlWidget } from '../scan/widget.js';

/** A row of plain buttons that filter, of which a class marks the one in force. */
const FILTER_BUTTONS =
  ':is([class*=filter i],[id*=filter i]):has(> button.active) > button:not([role],[aria-haspopup])';

export const toggles: ControlWidget = {
  selector: '[role=checkbox i],[role=switch i]',
  buttons: `[aria-pressed],${FILTER_BUTTONS}`,
  takesChoicesSingly: true,
  // A native twin, beside it or inside it, is there for the form's sake.
  partsAmong: () => (control) =>
    matches(
      control,
      ':is([role=checkbox],[role=switch]) input,:is([role=checkbox],[role=switch]):not(input) + input[aria-hidden=true]',
    ),
  groupKey(control) {
    const role = keyword(control, 'role');
    if (role === 'switch') return control;
    return closest(control, '[role=group],fieldset') ?? (role === 'checkbox' ? control : parentOf(control));
  },
  read(members, labeller) {
    const [element] = members;
    if (members.length > 1) {
      const base = { element, labels: labeller.groupNames(members) };
      return withChoices(base, choicesAmong(labeller, members), matches(element, '[role],[aria-pressed]'));
    }
    const wording = wordingOf(labeller.view, element);
    const labels = (wording.length > 0 ? wording : labeller.names(element)).map(withoutCount);
    return { type: 'boolean', element, labels, choices: [], value: matches(element, CHOSEN) };
  },
  set: (field, wanted, hands) => hands.pressChoice(field, wanted),
};
