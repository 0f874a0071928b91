// An ARIA slider. The arrow keys are the one way of moving it that ARIA prescribes.
import { matches, numberIn } from '../dom/node.js';
import { isInSight } from '../dom/view.js';
import { isAriaRequired } from '../scan/aria-choices.js';
import type { ControlWidget } from '../scan/widget.js';

export const slider: ControlWidget = {
  selector: '[role=slider i]',
  read: ([element], labeller) => ({
    type: 'number',
    element,
    labels: labeller.names(element),
    choices: [],
    required: isAriaRequired(element),
    value: numberIn(element, 'aria-valuenow'),
    bounds: { minimum: numberIn(element, 'aria-valuemin') ?? 0, maximum: numberIn(element, 'aria-valuemax') ?? 100 },
  }),
  set: (field, wanted, hands) => hands.slide(field, Number(wanted)),
  // One that is drawn over a native input leaves the value to that.
  partsAmong: () => (control) => matches(control, '[role=slider i]:has(input[type=range i])'),
  isUsable: (view, element) => isInSight(view, element) || undefined,
};
