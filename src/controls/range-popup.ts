// Fills in the two boxes that a column's filter opens, after choosing "between" if it asks how to compare.
import { rawText } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { indexed } from '../model/collections.js';
import type { Value } from '../model/schema.js';
import type { PageTree } from '../tree/page-tree.js';
import { within } from '../tree/structure.js';
import { datePatternIn, orderOf, readDates, writeDate } from './date-formats.js';
import { notKept, until, type Move, type ReadBack } from './driver.js';
import type { Field } from './field.js';
import { setValue, type } from './keyboard.js';
import { optionsIn } from './options.js';
import { pointAndClick } from './pointer.js';
import { Popup, POPUP_PARTS } from './popup.js';

const BOXES =
  'input:is(:not([type]),[type=text i],[type=number i],[type=date i],[type=tel i]):not([role=combobox],[readonly],:disabled)';
const BETWEEN = /^(is )?(between|in range|range|zwischen|entre)\b/i;
const SHOWING_MS = 500;

const shownIn = (tree: PageTree, layer: Element | undefined, selector: string): Element[] =>
  layer ? within(layer, selector, POPUP_PARTS).filter((part) => tree.isShown(part)) : [];

async function chooseBetween(move: Move, operator: Element): Promise<void> {
  if (operator instanceof HTMLSelectElement) {
    const option = [...operator.options].find(({ label }) => BETWEEN.test(label));
    return option && move.act(() => setValue(operator, option.value));
  }
  if (BETWEEN.test(rawText(operator).trim())) return;
  const list = new Popup(move, operator, optionsIn);
  await list.open();
  const option = list.layer && optionsIn(move.treeNow(), list.layer).find((each) => BETWEEN.test(rawText(each).trim()));
  if (option) move.act(() => pointAndClick(option));
  await list.closes(SHOWING_MS);
  await list.close();
}

function valueIn({ value, placeholder }: HTMLInputElement, { bounds }: Field): Value {
  const pattern = datePatternIn(placeholder);
  return (
    value && (bounds?.format ? (readDates(value, pattern ? orderOf(pattern) : undefined)[0] ?? value) : Number(value))
  );
}

export async function enterRange(move: Move, field: Field): Promise<ReadBack> {
  const ends = move.ends ?? ['', ''];
  const popup = new Popup(move, field.element, (tree, layer) => shownIn(tree, layer, BOXES));
  const boxesNow = (tree = move.treeNow()): HTMLInputElement[] =>
    shownIn(tree, popup.layer, BOXES).slice(0, 2) as HTMLInputElement[];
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
      const [operator] = shownIn(move.treeNow(), popup.layer, 'select,[role=combobox]');
      if (operator) await chooseBetween(move, operator);
      if (!(await until(move, SHOWING_MS, (tree) => boxesNow(tree).length === 2))) throw notKept(move.name);
      for (const [index, box] of indexed(boxesNow())) {
        move.act(() => type(box, textFor(box, index)));
        await pause(30);
      }
      await popup.confirm();
      // A filter with no button applies itself a moment after the last key, and may drop what is typed if it closes first.
      await popup.closes(SHOWING_MS + 200);
      await popup.close();
      await popup.open();
    }
    if (!isHeld()) throw notKept(move.name);
    const [lower = '', upper = ''] = boxesNow().map((box) => valueIn(box, field));
    return field.range?.end === 'min'
      ? { value: lower, otherEnd: upper, wasSo }
      : { value: upper, otherEnd: lower, wasSo };
  } finally {
    await popup.close();
  }
}
