// An ARIA slider. The arrow keys are the one way of moving it that ARIA prescribes.
import { attribute, matches, numberIn } from '../dom/node.js';
import { isInSight } from '../dom/view.js';
import { isAriaRequired } from '../scan/aria-choices.js';
import type { Field } from '../scan/field.js';
import type { ControlWidget } from '../scan/widget.js';

export const isHandle = ({ element }: Field): boolean => matches(element, '[role=slider i],[type=range i]');

/** Some handles state how far along they are drawn, in percent, in the place of their value. */
export function valueOfHandle(element: Element): number | undefined {
  const [stated, least, most] = ['now', 'min', 'max'].map((name) => numberIn(element, `aria-value${name}`));
  const drawn = /(?:left|start|bottom): *([\d.]+)%/.exec(attribute(element, 'style'))?.[1];
  if (stated === undefined || most === undefined || !(Math.abs(Number(drawn) - stated) < 0.001)) return stated;
  return Number(((least ?? 0) + (stated * (most - (least ?? 0))) / 100).toFixed(6));
}

export const slider: ControlWidget = {
  selector: '[role=slider i]',
  read: ([element], labeller) => ({
    type: 'number',
    element,
    labels: labeller.names(element),
    choices: [],
    required: isAriaRequired(element),
    value: valueOfHandle(element),
    bounds: { minimum: numberIn(element, 'aria-valuemin') ?? 0, maximum: numberIn(element, 'aria-valuemax') ?? 100 },
  }),
  set: (field, wanted, hands) => hands.slide(field, Number(wanted)),
  // One that is drawn over a native input leaves the value to that.
  partsAmong: () => (control) => matches(control, '[role=slider i]:has(input[type=range i])'),
  isUsable: (view, element) => isInSight(view, element) || undefined,
};
