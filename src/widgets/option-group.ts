// An ARIA radio group, tab list or list box, whose choices are all in view.
import { keyword } from '../dom/node.js';
import { within } from '../dom/tree.js';
import { LIMITS } from '../model/limits.js';
import { choicesAmong, isAriaRequired, OPTIONS } from '../scan/aria-choices.js';
import { withChoices } from '../scan/field-state.js';
import type { ControlWidget } from '../scan/widget.js';

const MEMBERS: Record<string, string> = { radiogroup: '[role=radio]', tablist: '[role=tab]' };

export const optionGroup: ControlWidget = {
  selector: '[role=radiogroup i],[role=tablist i],[role=listbox i]',
  takesChoicesSingly: true,
  read([element], labeller) {
    const members = within(element, MEMBERS[keyword(element, 'role')] ?? OPTIONS, LIMITS.choices);
    if (members.length === 0) return undefined;
    const many = keyword(element, 'aria-multiselectable') === 'true';
    const state = withChoices({ element, labels: labeller.names(element) }, choicesAmong(labeller, members), many);
    return { ...state, required: isAriaRequired(element) };
  },
  set: (field, wanted, hands) => hands.pressChoice(field, wanted),
};
