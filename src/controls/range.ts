// A slider, native or not. The arrow keys are the one way of moving one that ARIA prescribes.
import { attribute, keyword, matches, numberIn } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { nextTask } from '../dom/steps.js';
import { refused } from '../model/answer.js';
import { isRequired, roleOf } from '../tree/roles.js';
import { lineage } from '../tree/structure.js';
import { labelsFor } from '../tree/titles.js';
import { until, type Driver, type Move } from './driver.js';
import type { Field } from './field.js';
import { focus, holdKey, press, releaseKey, setValue, type } from './keyboard.js';
import { pointerDown, pointerUp } from './pointer.js';
import { enterRange } from './range-popup.js';
import { numberBounds } from './text.js';

const MOST_PRESSES = 2000;
export const MOVING_MS = 200;

/** An input that is read-only only tells where a script's handle stands. */
const isNative = (element: Element): element is HTMLInputElement =>
  matches(element, 'input:not([readonly][aria-valuenow])');

/** Some handles state how far along they are drawn, in percent, in the place of their value. */
function valueOfHandle(element: Element): number | undefined {
  const [stated, least, most] = ['now', 'min', 'max'].map((name) => numberIn(element, `aria-value${name}`));
  const drawn = /(?:left|start|bottom): *([\d.]+)%/.exec(attribute(element, 'style'))?.[1];
  if (stated === undefined || most === undefined || !(Math.abs(Number(drawn) - stated) < 0.001)) return stated;
  return Number(((least ?? 0) + (stated * (most - (least ?? 0))) / 100).toFixed(6));
}

async function grabAndRelease(move: Move, handle: Element): Promise<void> {
  for (const send of [pointerDown, pointerUp]) {
    move.act(() => send(handle));
    await pause(50);
  }
}

/**
 * Steps by keys, and returns the values that it stopped at last. Which key goes which way is found by trying, since
 * that turns round with the writing direction. The key is released once, because some pages apply the value then.
 */
export async function stepTo(
  move: Move,
  element: Element,
  wanted: number,
  keys: [less: string, more: string][],
): Promise<number[]> {
  const valueNow = (): number => valueOfHandle(element) ?? NaN;
  // An input that only holds the value leaves the keys to the handle around it.
  const keyed =
    (matches(element, 'input[tabindex="-1"]') && lineage(element, 2).find((near) => matches(near, '[tabindex="0"]'))) ||
    element;
  const stops = [valueNow()];
  let lastKey: string | undefined;
  let isLate = false;
  const step = async (key: string): Promise<number> => {
    const before = valueNow();
    await Promise.resolve(move.act(() => holdKey(keyed, (lastKey = key))));
    isLate = valueNow() === before;
    await nextTask();
    await until(move, MOVING_MS, () => valueNow() !== before);
    stops.push(valueNow());
    return valueNow() - before;
  };
  move.act(() => focus(keyed));
  for (const pair of keys) {
    let [less, more] = pair;
    let [stride, hasTurned] = [0, false];
    while (stops.length < MOST_PRESSES && !move.signal.aborted) {
      const gap = wanted - valueNow();
      if (!(Math.abs(gap) > stride / 2 + 1e-9)) break;
      const moved = await step(gap > 0 ? more : less);
      stride = Math.abs(moved);
      if (moved * gap > 0) continue;
      if (hasTurned) break;
      [less, more, hasTurned] = [more, less, true];
    }
  }
  const released = lastKey;
  if (released) move.act(() => releaseKey(keyed, released));
  // A slider that draws late may have told its page the value before the last. Letting go of it tells the true one.
  if (isLate && matches(element, '[role=slider i]')) await grabAndRelease(move, element);
  return stops;
}

/** An input that a script draws a handle for may apply its value only after a key has moved it. */
async function slideNative(move: Move, input: HTMLInputElement, wanted: number): Promise<void> {
  const step = Number(input.step) || 1;
  move.act(() => focus(input));
  if (!move.treeNow().isShown(input)) {
    const isRising = wanted > Number(input.value);
    move.act(() => setValue(input, String(isRising ? wanted - step : wanted + step)));
    await nextTask();
    move.act(() => press(input, isRising ? 'ArrowUp' : 'ArrowDown'));
    await nextTask();
  }
  if (Number(input.value) !== wanted) move.act(() => type(input, String(wanted)));
}

async function slide(move: Move, { element }: Field, wanted: number): Promise<void> {
  if (isNative(element)) return slideNative(move, element, wanted);
  const arrows: [string, string] =
    keyword(element, 'aria-orientation') === 'vertical' ? ['ArrowDown', 'ArrowUp'] : ['ArrowLeft', 'ArrowRight'];
  const start = valueOfHandle(element) ?? NaN;
  const span = (numberIn(element, 'aria-valuemax') ?? 100) - (numberIn(element, 'aria-valuemin') ?? 0);
  const keys: [string, string][] = Math.abs(wanted - start) > span / 5 ? [['PageDown', 'PageUp'], arrows] : [arrows];
  const [before = NaN, reached = NaN] = (await stepTo(move, element, wanted, keys)).slice(-2);
  const stride = Math.abs(reached - before);
  if (!(stride > 0 && reached !== wanted && Math.abs(reached - wanted) < stride)) return;
  await stepTo(move, element, start, keys);
  const allowed = [reached, reached + Math.sign(wanted - reached) * stride].sort((a, b) => a - b).map(String);
  throw refused('invalid_input', `${move.name} moves in steps of ${stride}, and cannot stop at ${wanted}.`, {
    field: move.name,
    allowed,
  });
}

export const rangeDriver: Driver = {
  matches: (control) => roleOf(control) === 'slider' && !matches(control, 'input:not([type=range i])'),
  read(tree, [element]) {
    // Its label may show its value, as in "Price: 100".
    const labels = labelsFor(tree, element).map((label) => label.replace(/(?<=\p{L})[^\p{L}\d]+\d.*$/u, ''));
    const base = { kind: 'slider' as const, type: 'number' as const, element, labels, choices: [] };
    if (isNative(element)) return [{ ...base, value: Number(element.value), bounds: numberBounds(element) }];
    const bounds = {
      minimum: numberIn(element, 'aria-valuemin') ?? 0,
      maximum: numberIn(element, 'aria-valuemax') ?? 100,
    };
    return [{ ...base, required: isRequired(element), value: valueOfHandle(element), bounds }];
  },
  set: (field, wanted, move) => (field.kind === 'menu' ? enterRange(move, field) : slide(move, field, Number(wanted))),
};
