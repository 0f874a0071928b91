import type { Edits } from '../../dom/edits.js';
import { pause } from '../../dom/pause.js';
import { liveView } from '../../dom/view.js';
import type { Hands } from '../../scan/widget.js';
import { nextToPress } from './choices.js';
import { announceChange, click, focus, press, type, write } from './events.js';
import { pick, stepTo } from './gestures.js';

const LOOK_EVERY_MS = 30;

interface Handling {
  /** The property's name, for errors. */
  name: string;
  /** Runs events as the agent's, behind the gate. */
  act: Edits['asAgent'];
  exclude: string[];
  signal: AbortSignal;
}

/** The hands that a widget is lent for one move. */
export function handsFor({ name, act, exclude, signal }: Handling): Hands {
  const hands: Hands = {
    focus: (element) => act(() => focus(element)),
    click: (element) => act(() => click(element)),
    press: (element, key) => void act(() => press(element, key)),
    type: (box, text) => act(() => type(box, text)),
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
    async waitFor(look, passes, ms) {
      for (const deadline = performance.now() + ms; ; await pause(LOOK_EVERY_MS)) {
        const seen = look(liveView(exclude));
        if (passes(seen) || performance.now() > deadline || signal.aborted) return seen;
      }
    },
    select(control, options) {
      const [select, chosen] = [control as HTMLSelectElement, new Set(options as HTMLOptionElement[])];
      hands.change(select, () => {
        if (select.multiple) for (const option of select.options) option.selected = chosen.has(option);
        else select.selectedIndex = [...chosen][0]?.index ?? 0;
      });
    },
    stepTo: (...given) => stepTo(hands, ...given),
    pick: (...given) => pick(hands, name, ...given),
  };
  return hands;
}
