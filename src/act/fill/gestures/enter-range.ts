// Fills in the two boxes that a column's filter opens, after choosing "between" if it asks how to compare.
import { rawText } from '../../../dom/node.js';
import { pause } from '../../../dom/pause.js';
import { within } from '../../../dom/tree.js';
import type { View } from '../../../dom/view.js';
import { indexed } from '../../../model/collections.js';
import type { Value } from '../../../model/schema.js';
import { datePatternIn, writeDate } from '../../../read/dates.js';
import type { FieldState } from '../../../scan/field-state.js';
import type { ReadBack } from '../../../scan/widget.js';
import { click, setValue, type } from '../events.js';
import { notKept, until, viewNow, type Grip } from './grip.js';
import { optionsIn } from './options.js';
import { isVisible, Popup, POPUP_PARTS } from './popup.js';

const BOXES =
  'input:is(:not([type]),[type=text i],[type=number i],[type=date i],[type=tel i]):not([role=combobox],[readonly],:disabled)';
const BETWEEN = /^(is )?(between|in range|range|zwischen|entre)\b/i;
const SHOWING_MS = 500;

const shownIn = (view: View, layer: Element | undefined, selector: string): Element[] =>
  layer ? within(layer, selector, POPUP_PARTS).filter((part) => isVisible(view, part)) : [];

async function chooseBetween(grip: Grip, operator: Element): Promise<void> {
  if (operator instanceof HTMLSelectElement) {
    const option = [...operator.options].find(({ label }) => BETWEEN.test(label));
    return option && grip.act(() => setValue(operator, option.value));
  }
  if (BETWEEN.test(rawText(operator).trim())) return;
  const list = new Popup(grip, operator, optionsIn);
  await list.open();
  const option = list.layer && optionsIn(viewNow(grip), list.layer).find((each) => BETWEEN.test(rawText(each).trim()));
  if (option) grip.act(() => click(option));
  await list.closes(SHOWING_MS);
  await list.close();
}

export async function enterRange(grip: Grip, field: FieldState, wanted: Value): Promise<ReadBack> {
  const ends = grip.ends ?? ['', ''];
  const popup = new Popup(grip, field.element, (view, layer) => shownIn(view, layer, BOXES));
  const boxesNow = (view = viewNow(grip)): HTMLInputElement[] =>
    shownIn(view, popup.layer, BOXES).slice(0, 2) as HTMLInputElement[];
  const textFor = (box: HTMLInputElement, index: number): string => {
    const pattern = box.type !== 'date' && field.bounds?.format && datePatternIn(box.placeholder);
    return pattern ? writeDate(String(ends[index]), pattern) : String(ends[index]);
  };
  const isHeld = (): boolean =>
    boxesNow().length > (ends.join('') ? 1 : 0) && boxesNow().every((box, index) => box.value === textFor(box, index));
  try {
    await popup.open();
    const wasSo = isHeld();
    if (!wasSo) {
      const [operator] = shownIn(viewNow(grip), popup.layer, 'select,[role=combobox]');
      if (operator) await chooseBetween(grip, operator);
      if (!(await until(grip, SHOWING_MS, (view) => boxesNow(view).length === 2))) throw notKept(grip.name);
      for (const [index, box] of indexed(boxesNow())) {
        grip.act(() => type(box, textFor(box, index)));
        await pause(30);
      }
      await popup.confirm();
      // A filter with no button applies itself a moment after the last key, and may drop what is typed if it closes first.
      await popup.closes(SHOWING_MS + 200);
      await popup.close();
      await popup.open();
    }
    if (!isHeld()) throw notKept(grip.name);
    return { value: wanted, otherEnd: ends[field.range?.end === 'min' ? 1 : 0], wasSo };
  } finally {
    await popup.close();
  }
}
