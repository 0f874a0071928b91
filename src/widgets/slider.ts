// An ARIA slider. The arrow keys are the one way of moving it that ARIA prescribes.
import { numberIn } from '../dom/node.js';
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
  set: ({ element }, wanted, hands) =>
    hands.stepTo(element, Number(wanted), () => numberIn(element, 'aria-valuenow') ?? 0),
};
