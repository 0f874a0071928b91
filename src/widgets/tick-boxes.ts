// One native checkbox, or the radio buttons or checkboxes that share a name.
import { inputType, isDisabled } from '../dom/forms.js';
import { attribute } from '../dom/node.js';
import { LIMITS } from '../model/limits.js';
import { withChoices, withoutCount } from '../scan/field-state.js';
import type { ControlWidget } from '../scan/widget.js';

export const tickBoxes: ControlWidget = {
  selector: 'input:is([type=radio i],[type=checkbox i])',
  precedence: 2,
  takesChoicesSingly: true,
  groupKey: (control) => (attribute(control, 'name') ? `${inputType(control)} ${attribute(control, 'name')}` : control),
  read(controls, labeller) {
    const element = controls[0] as HTMLInputElement;
    const { required, type, checked } = element;
    if (type === 'checkbox' && controls.length === 1) {
      const labels = labeller.names(element).map(withoutCount);
      return { element, labels, choices: [], required, type: 'boolean', value: checked };
    }
    const choices = (controls.slice(0, LIMITS.choices) as HTMLInputElement[])
      .filter((input) => !isDisabled(input))
      .map((input) => ({ label: labeller.names(input)[0] ?? '', element: input, chosen: input.checked }));
    return { ...withChoices({ element, labels: labeller.groupNames(controls) }, choices, type !== 'radio'), required };
  },
  set(field, wanted, hands) {
    const chosen = field.choices.find((choice) => choice.chosen)?.element as HTMLInputElement | undefined;
    // No click takes a group of radio buttons back to none, which restoring a form needs.
    if (wanted === '' && chosen) hands.change(chosen, () => (chosen.checked = false));
    else hands.pressChoice(field, wanted);
  },
};
