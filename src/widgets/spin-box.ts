// A text box that ARIA says takes a number. It may show that number with a unit, or in the page's own format.
import { matches, numberIn } from '../dom/node.js';
import type { SettableWidget } from '../scan/widget.js';
import { textBox } from './text-box.js';

export const spinBox: SettableWidget = {
  adopt(field) {
    const { element, type } = field;
    if (type !== 'text' || !matches(element, 'input[role=spinbutton i]')) return undefined;
    const [value, minimum, maximum] = ['now', 'min', 'max'].map((name) => numberIn(element, `aria-value${name}`));
    const typed = parseFloat((element as HTMLInputElement).value);
    // Some state the largest safe number where they have no limit.
    const limit = (bound?: number): number | undefined => (Math.abs(bound ?? 0) < 1e15 ? bound : undefined);
    return [
      {
        ...field,
        type: 'number',
        value: value ?? (Number.isNaN(typed) ? undefined : typed),
        bounds: { minimum: limit(minimum), maximum: limit(maximum) },
      },
    ];
  },
  set: (field, wanted, hands) => textBox.set(field, wanted, hands),
};
