// A native select, also where a script shows another widget in its place.
import { isDisabled } from '../dom/forms.js';
import { tagOf } from '../dom/node.js';
import { closest, nearest } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { mentions } from '../lexicon/match.js';
import { LIMITS } from '../model/limits.js';
import { tidy } from '../model/text.js';
import { withChoices, type Choice } from '../scan/field-state.js';
import type { Labeller } from '../scan/labels.js';
import type { ControlWidget } from '../scan/widget.js';

function choicesOf(view: View, select: HTMLSelectElement, options: HTMLOptionElement[]): Choice[] {
  return options
    .filter((option) => !option.matches(':disabled,[hidden],optgroup[hidden] *') && (option.value || !select.required))
    .filter((option) => view.styleOf(option)('display') !== 'none')
    .map((option) => ({
      label: tidy(option.label) || (option.value ? '' : '(none)'),
      element: option,
      chosen: option.selected,
    }));
}

/** The widget that a script shows in place of a select. The select is the surer one to set. */
function standInFor(control: Element, { view, elements }: Labeller): Node | null | undefined {
  const concealment = control instanceof HTMLSelectElement && control.length > 1 && view.concealment(control);
  return concealment === 'offstage' || (concealment && elements(control).length > 0)
    ? (closest(control, '[role=combobox]') ?? control.nextElementSibling)
    : undefined;
}

export const select: ControlWidget = {
  selector: 'select',
  precedence: 2,
  fewestChoices: 2,
  hidesChoices: true,
  partsAmong(controls, labeller) {
    const standIns = new Set(controls.map((control) => standInFor(control, labeller)));
    return (control) =>
      tagOf(control) !== 'select' &&
      closest(control, '[role=combobox],[role=listbox]') &&
      nearest(control, (near) => standIns.has(near));
  },
  read([element], labeller) {
    if (!(element instanceof HTMLSelectElement)) return undefined;
    const options = Array.prototype.slice.call(element.options, 0, LIMITS.choices) as HTMLOptionElement[];
    const choices = choicesOf(labeller.view, element, options);
    const prompt = options[0] && /^(|0|-1|all|any)$/i.test(options[0].value) ? tidy(options[0].label) : '';
    const sorts = choices.slice(0, 8).some(({ label }) => mentions(label, 'order'));
    const stated = labeller.names(element);
    const labels = stated.length > 0 ? stated : sorts ? ['Sort'] : prompt ? [prompt] : [];
    return { ...withChoices({ element, labels }, choices, element.multiple), required: element.required };
  },
  set({ element, choices }, wanted, hands) {
    const labels = [wanted].flat();
    const chosen = choices.filter(({ label }) => labels.includes(label));
    hands.select(
      element,
      chosen.map((choice) => choice.element),
    );
  },
  isUsable: (_, element) => (isDisabled(element) ? false : undefined),
};
