import { nextTask } from '../dom/steps.js';
import { numberIn } from '../scan/native-fields.js';
import type { Driver } from './driver.js';
import { focus, press } from './events.js';

const MOST_PRESSES = 2000;

/** The arrow keys are the one way of moving a slider that ARIA prescribes. */
export const sliderDriver: Driver = async ({ element }, wanted, { act, signal }) => {
  const distance = (): number => Number(wanted) - (numberIn(element, 'aria-valuenow') ?? 0);
  act(() => focus(element));
  for (let presses = 0, last = Infinity; presses < MOST_PRESSES && !signal.aborted; presses++) {
    const gap = distance();
    if (gap === 0 || Math.abs(gap) >= last) return;
    last = Math.abs(gap);
    act(() => press(element, gap > 0 ? 'ArrowRight' : 'ArrowLeft'));
    await nextTask();
  }
};
