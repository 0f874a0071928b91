import { lazily } from '../../dom/chunks.js';
import { failed } from '../../model/answer.js';
import type { Hands } from '../../scan/widget.js';
import { nextToPress } from './choices.js';
import { announceChange, blur, click, focus, press, type, write } from './events.js';
import type { Grip } from './gestures/grip.js';

const loadGestures = lazily(() => import('./gestures/gestures.js'));

/** The hands that a widget is lent for one move. */
export function handsFor(grip: Grip): Hands {
  const { act, name } = grip;
  const gestures = (): ReturnType<typeof loadGestures> =>
    loadGestures().catch(() => {
      throw failed('http_error', `The code that sets ${name} did not load. Try once more.`, { field: name });
    });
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
    slide: async (...given) => (await gestures()).slide(grip, ...given),
    pick: async (...given) => (await gestures()).pick(grip, ...given),
    enterDate: async (...given) => (await gestures()).enterDate(grip, ...given),
    spinDate: async (...given) => (await gestures()).spinDate(grip, ...given),
    enterRange: async (...given) => (await gestures()).enterRange(grip, ...given),
  };
  return hands;
}
