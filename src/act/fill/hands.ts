import type { Hands } from '../../scan/widget.js';
import { nextToPress } from './choices.js';
import { announceChange, blur, click, focus, press, type, write } from './events.js';
import { enterDate } from './gestures/enter-date.js';
import { enterRange } from './gestures/enter-range.js';
import type { Grip } from './gestures/grip.js';
import { pick } from './gestures/pick.js';
import { slide, spinDate } from './gestures/slide.js';

/** The hands that a widget is lent for one move. */
export function handsFor(grip: Grip): Hands {
  const { act } = grip;
  const hands: Hands = {
    focus: (element) => act(() => focus(element)),
    click: (element) => act(() => click(element)),
    press: (element, key) => void act(() => press(element, key)),
    type: (box, text) => act(() => type(box, text)),
    blur: (box) => act(() => blur(box)),
    write: (editable, text) => act(() => write(editable, text)),
    change: (control, edit) =>
      act(() => {
        edit();
        announceChange(control);
      }),
    pressChoice(field, wanted) {
      const next = nextToPress(field, wanted);
      if (next) act(() => click(next));
    },
    select(control, options) {
      const [select, chosen] = [control as HTMLSelectElement, new Set(options as HTMLOptionElement[])];
      hands.change(select, () => {
        if (select.multiple) for (const option of select.options) option.selected = chosen.has(option);
        else select.selectedIndex = [...chosen][0]?.index ?? 0;
      });
    },
    slide: (...given) => slide(grip, ...given),
    pick: (...given) => pick(grip, ...given),
    enterDate: (...given) => enterDate(grip, ...given),
    spinDate: (...given) => spinDate(grip, ...given),
    enterRange: (...given) => enterRange(grip, ...given),
  };
  return hands;
}
