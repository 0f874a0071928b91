// Sets a date, or both ends of a range of dates, in a control that is not the browser's own.
import { attribute, matches, query } from '../../../dom/node.js';
import { pause } from '../../../dom/pause.js';
import { parentOf } from '../../../dom/tree.js';
import { orderOf, readDates, writeDate, type DayOrder } from '../../../read/dates.js';
import type { FieldState } from '../../../scan/field-state.js';
import type { ReadBack } from '../../../scan/widget.js';
import { blur, click, focus, press, type } from '../events.js';
import { focused } from '../focus.js';
import { learntOrders, patternFor, textIn } from '../shown-date.js';
import { dayCellsIn, pickDay } from './calendar.js';
import { notKept, until, type Grip } from './grip.js';
import { pressClear } from './options.js';
import { Popup } from './popup.js';

const SHOWING_MS = 300;

/** A control, and the dates that it should show. */
type Entry = [element: Element, dates: string[]];

function entriesFor({ ends }: Grip, field: FieldState, wanted: string): Entry[] {
  const { element, range } = field;
  if (!range || !ends) return [[element, [wanted]]];
  const [from, to] = ends.map(String) as [string, string];
  if (!range.other) return [[element, [from, to].filter(Boolean)]];
  const [lower, upper] = range.end === 'min' ? [element, range.other] : [range.other, element];
  return [
    [lower, [from]],
    [upper, [to]],
  ];
}

function shows([element, dates]: Entry, orders: DayOrder[]): boolean {
  const wanted = dates.filter(Boolean).join();
  const fitting = orders.filter((order) => readDates(textIn(element), order).join() === wanted);
  if (fitting[0] && fitting.length < orders.length) learntOrders.set(element, fitting[0]);
  return fitting.length > 0;
}

/** Some boxes apply what is typed when they lose the focus, and some only on Enter. */
async function typeDates(grip: Grip, entries: Entry[], pattern: string, pressesEnter: boolean): Promise<void> {
  for (const [box, dates] of entries) {
    const joiner = /y{4}(\s*\S{1,3}\s+)[dmy]/i.exec(attribute(box, 'placeholder'))?.[1] ?? ' - ';
    grip.act(() => focus(box));
    await pause(30);
    grip.act(() => type(box, dates.map((date) => writeDate(date, pattern)).join(joiner)));
    await pause(30);
    if (pressesEnter) grip.act(() => press(box, 'Enter'));
    await pause(30);
  }
  grip.act(() => blur(focused() ?? entries[0]?.[0]));
}

/** A box's calendar opens from the box, or from a button beside it. */
async function pickDates(grip: Grip, entries: Entry[], popups: Popup[]): Promise<void> {
  for (const [element, dates] of entries.filter(([, [first]]) => first)) {
    const beside = (): void =>
      [query(parentOf(element) ?? element, 'button')].forEach(
        (button) => button && button !== element && click(button),
      );
    const popup = popups.find((each) => each.isOpen()) ?? new Popup(grip, element, dayCellsIn);
    popups.push(popup);
    if (popup.trigger !== element) grip.act(() => focus(element));
    // A calendar that already holds a range takes the first press as that range's new end.
    for (let tries = 0; tries < dates.length && !shows([element, dates], ['dm', 'md']); tries++)
      for (const date of tries > 0 ? [dates[0] ?? '', ...dates] : dates)
        if (!(await popup.open(beside)) || !(await pickDay(popup, date))) return;
    await popup.confirm();
  }
}

export async function enterDate(grip: Grip, field: FieldState, wanted: string): Promise<ReadBack> {
  const entries = entriesFor(grip, field, wanted);
  const pattern = patternFor(field);
  const isTypable = entries.every(([element]) => matches(element, 'input:not([readonly])'));
  const popups: Popup[] = [];
  const typing = (isTypable ? [false, true] : []).map((pressesEnter) => async () => {
    const popup = new Popup(grip, field.element, dayCellsIn);
    popups.push(popup);
    await popup.watch(() => typeDates(grip, entries, pattern ?? 'yyyy-mm-dd', pressesEnter));
  });
  const picking = async (): Promise<unknown> =>
    wanted ? pickDates(grip, entries, popups) : pressClear(grip, field.element);
  // Without a stated pattern, the calendar is the one way that cannot swap the day and the month.
  for (const way of pattern || !wanted ? [...typing, picking] : [picking, ...typing]) {
    try {
      await way();
    } finally {
      for (const popup of popups.splice(0)) await popup.close();
    }
    await pause(100);
    const orders: DayOrder[] = pattern ? [orderOf(pattern)] : ['dm', 'md'];
    if (await until(grip, SHOWING_MS, () => entries.every((entry) => shows(entry, orders)))) return;
  }
  throw notKept(grip.name);
}
