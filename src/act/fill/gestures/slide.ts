// Moves a slider's handle, or a spin button, to a value.
import { keyword, matches, numberIn } from '../../../dom/node.js';
import { pause } from '../../../dom/pause.js';
import { nextTask } from '../../../dom/steps.js';
import { refused } from '../../../model/answer.js';
import { indexed } from '../../../model/collections.js';
import type { FieldState } from '../../../scan/field-state.js';
import { isBlankSegment } from '../../../widgets/date-segments.js';
import { valueOfHandle } from '../../../widgets/slider.js';
import { focus, holdKey, point, press, releaseKey, setValue, type } from '../events.js';
import { until, viewNow, type Grip } from './grip.js';

const MOST_PRESSES = 2000;
const MOVING_MS = 200;

async function grabAndRelease(grip: Grip, handle: Element): Promise<void> {
  for (const type of ['pointerdown', 'pointerup'] as const) {
    grip.act(() => point(handle, type));
    await pause(50);
  }
}

/**
 * Steps by keys, and returns the values that it stopped at last. Which key goes which way is found by trying, since
 * that turns round with the writing direction. The key is released once, because some pages apply the value then.
 */
export async function stepTo(
  grip: Grip,
  element: Element,
  wanted: number,
  keys: [less: string, more: string][],
): Promise<number[]> {
  const valueNow = (): number => valueOfHandle(element) ?? NaN;
  const stops = [valueNow()];
  let lastKey: string | undefined;
  let isLate = false;
  const step = async (key: string): Promise<number> => {
    const before = valueNow();
    await Promise.resolve(grip.act(() => holdKey(element, (lastKey = key))));
    isLate = valueNow() === before;
    await nextTask();
    await until(grip, MOVING_MS, () => valueNow() !== before);
    stops.push(valueNow());
    return valueNow() - before;
  };
  grip.act(() => focus(element));
  for (const pair of keys) {
    let [less, more] = pair;
    let [stride, hasTurned] = [0, false];
    while (stops.length < MOST_PRESSES && !grip.signal.aborted) {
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
  if (released) grip.act(() => releaseKey(element, released));
  // A slider that draws late may have told its page the value before the last. Letting go of it tells the true one.
  if (isLate && matches(element, '[role=slider i]')) await grabAndRelease(grip, element);
  return stops;
}

/** An input that a script draws a handle for may apply its value only after a key has moved it. */
async function slideNative(grip: Grip, input: HTMLInputElement, wanted: number): Promise<void> {
  const step = Number(input.step) || 1;
  grip.act(() => focus(input));
  if (!viewNow(grip).isShown(input)) {
    const isRising = wanted > Number(input.value);
    grip.act(() => setValue(input, String(isRising ? wanted - step : wanted + step)));
    await nextTask();
    grip.act(() => press(input, isRising ? 'ArrowUp' : 'ArrowDown'));
    await nextTask();
  }
  if (Number(input.value) !== wanted) grip.act(() => type(input, String(wanted)));
}

export async function slide(grip: Grip, { element }: FieldState, wanted: number): Promise<void> {
  if (element instanceof HTMLInputElement) return slideNative(grip, element, wanted);
  const arrows: [string, string] =
    keyword(element, 'aria-orientation') === 'vertical' ? ['ArrowDown', 'ArrowUp'] : ['ArrowLeft', 'ArrowRight'];
  const start = valueOfHandle(element) ?? NaN;
  const span = (numberIn(element, 'aria-valuemax') ?? 100) - (numberIn(element, 'aria-valuemin') ?? 0);
  const keys: [string, string][] = Math.abs(wanted - start) > span / 5 ? [['PageDown', 'PageUp'], arrows] : [arrows];
  const [before = NaN, reached = NaN] = (await stepTo(grip, element, wanted, keys)).slice(-2);
  const stride = Math.abs(reached - before);
  if (!(stride > 0 && reached !== wanted && Math.abs(reached - wanted) < stride)) return;
  await stepTo(grip, element, start, keys);
  const allowed = [reached, reached + Math.sign(wanted - reached) * stride].sort((a, b) => a - b).map(String);
  throw refused('invalid_input', `${grip.name} moves in steps of ${stride}, and cannot stop at ${wanted}.`, {
    field: grip.name,
    allowed,
  });
}

/** Steps the year, month and day in turn. An empty date empties them. */
export async function spinDate(grip: Grip, segments: Element[], wanted: string): Promise<void> {
  const parts = wanted.split('-').map(Number);
  for (const [index, segment] of indexed(segments)) {
    grip.act(() => focus(segment));
    await nextTask();
    for (let presses = 0; !wanted && !isBlankSegment(segment) && presses < 4; presses++) {
      grip.act(() => press(segment, 'Delete'));
      await nextTask();
    }
    if (!wanted) continue;
    if (isBlankSegment(segment)) grip.act(() => press(segment, 'ArrowUp'));
    await until(grip, MOVING_MS, () => !isBlankSegment(segment));
    await stepTo(grip, segment, parts[index] ?? NaN, [['ArrowDown', 'ArrowUp']]);
  }
  grip.act(() => segments.forEach(blur));
}
