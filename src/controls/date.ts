// A date in a control that is not the browser's own: typed in the page's format, picked from a calendar, or set in segments.
import { attribute, matches, queryAll, rawText } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { fold, mentions } from '../lexicon/match.js';
import { inputType } from '../tree/forms.js';
import { wordingOf } from '../tree/names.js';
import { codeOf, COLUMN_HEADINGS, FIELDS } from '../tree/roles.js';
import { closest, groupOf, surroundings, within } from '../tree/structure.js';
import { dayCellsIn, pickDay } from './calendar.js';
import { datePatternIn, orderOf, readDates, writeDate, type DayOrder } from './date-formats.js';
import { holderOfSegment, readSegments, SEGMENT, spinDate } from './date-segments.js';
import { notKept, until, type Driver, type Move, type ReadBack } from './driver.js';
import { asRange, labelOf, type Field } from './field.js';
import { blur, focus, focused, press, type } from './keyboard.js';
import { pressClear } from './options.js';
import { pointAndClick } from './pointer.js';
import { Popup } from './popup.js';
import { enterRange } from './range-popup.js';

const FORMAT = /([dmyjta])\1+[-./ ]+[dm]+[-./ ]+[dmyjta]+|\b[dm][./][dm][./]y/i;
const SAYS_DATE = /\b(dates?|datum|fecha|calendar|date ?(range|picker)\w*)\b/;
const SAYS_RANGE = /\b(dates|range|daterange|period|between)\b|\d{4}.*\d{4}|y{4}.*y{4}/;
const SHOWING_MS = 300;

/** The order of day and month in each control, where a pick from its calendar has shown it. */
const learntOrders = new WeakMap<Element, DayOrder>();

const textIn = (element: Element): string => (element instanceof HTMLInputElement ? element.value : rawText(element));

const patternFor = ({ element, labels }: Field): string | undefined =>
  datePatternIn(
    [
      ...labels,
      ...['placeholder', 'title', 'data-date-format', 'data-format'].map((name) => attribute(element, name)),
    ].join(' '),
  );

const isShared = ({ range }: Field): boolean => range !== undefined && !range.other;

/** The field's date in ISO 8601, '' if it shows none, and undefined if that cannot be told. */
export function dateShownBy(field: Field): string | undefined {
  const pattern = patternFor(field);
  const dates = readDates(textIn(field.element), pattern ? orderOf(pattern) : learntOrders.get(field.element));
  if (dates.length === 0) return /\d/.test(textIn(field.element)) ? undefined : '';
  const index = isShared(field) && field.range?.end === 'max' ? 1 : 0;
  return index < dates.length ? dates[index] : '';
}

/** The live collection stops at the fifth input, so that each field of a large form does not list all the others. */
const hasFewFields = (near: Element): boolean =>
  !Element.prototype.getElementsByTagName.call(near, 'input')[4] && queryAll(near, FIELDS).length <= 4;

/** The one or two dates that a field takes, if its words or its markup say that it takes any. */
export function datesIn(field: Field): Field[] | undefined {
  const { element, labels, value = '' } = field;
  const around = surroundings(element, 3).filter(hasFewFields);
  const said = `${fold(labels.join(' '))} ${around.map(codeOf).join(' ')}`;
  if (!SAYS_DATE.test(said) && !FORMAT.test(labels.join(' '))) return undefined;
  const date: Field = { ...field, type: 'text', choices: [], bounds: { format: 'date' } };
  const hasTwin = around.some((near) => SAYS_RANGE.test(codeOf(near)) && queryAll(near, 'input').length > 1);
  return SAYS_RANGE.test(`${said} ${String(value)}`) && !hasTwin ? asRange(date, labelOf(field)) : [date];
}

/** A text box or combobox that turns out to take dates. Its value is the text that it shows, until a call reads it. */
export function asDates(field: Field): Field[] | undefined {
  const { element, labels, choices } = field;
  const isBox =
    inputType(element) === 'text' &&
    choices.length === 0 &&
    !matches(element, '[aria-haspopup=listbox],[aria-autocomplete=list]');
  const isOther = mentions(labels.join(' '), 'search', 'sort');
  return isBox && !isOther ? datesIn({ ...field, kind: 'date-box', value: textIn(element) }) : undefined;
}

/** A control, and the dates that it should show. */
type Entry = [element: Element, dates: string[]];

function entriesFor({ ends }: Move, field: Field, wanted: string): Entry[] {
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
async function typeDates(move: Move, entries: Entry[], pattern: string, pressesEnter: boolean): Promise<void> {
  for (const [box, dates] of entries) {
    const joiner = /y{4}(\s*\S{1,3}\s+)[dmy]/i.exec(attribute(box, 'placeholder'))?.[1] ?? ' - ';
    move.act(() => focus(box));
    await pause(30);
    move.act(() => type(box, dates.map((date) => writeDate(date, pattern)).join(joiner)));
    await pause(30);
    if (pressesEnter) move.act(() => press(box, 'Enter'));
    await pause(30);
  }
  move.act(() => blur(focused() ?? entries[0]?.[0]));
}

/** A box's calendar opens from the box, or from a button beside it. */
async function pickDates(move: Move, entries: Entry[], popups: Popup[]): Promise<void> {
  for (const [element, dates] of entries.filter(([, [first]]) => first)) {
    const opens = (button: Element): boolean =>
      button !== element &&
      !mentions(wordingOf(move.treeNow(), button).join(' '), 'reset') &&
      !/\bclear\b/.test(codeOf(button));
    const beside = (): void =>
      within(groupOf(element) ?? element, 'button', 30)
        .filter(opens)
        .slice(0, 1)
        .forEach(pointAndClick);
    const popup = popups.find((each) => each.isOpen()) ?? new Popup(move, element, dayCellsIn);
    popups.push(popup);
    if (popup.trigger !== element) move.act(() => focus(element));
    // A calendar that already holds a range takes the first press as that range's new end.
    for (let tries = 0; tries < dates.length && !shows([element, dates], ['dm', 'md']); tries++)
      for (const date of tries > 0 ? [dates[0] ?? '', ...dates] : dates)
        if (!(await popup.open(beside)) || !(await pickDay(popup, date))) return;
    await popup.confirm();
  }
}

async function enterDate(move: Move, field: Field, wanted: string): Promise<ReadBack> {
  const entries = entriesFor(move, field, wanted);
  const pattern = patternFor(field);
  const isTypable = entries.every(([element]) => matches(element, 'input:not([readonly])'));
  const popups: Popup[] = [];
  const typing = (isTypable ? [false, true] : []).map((pressesEnter) => async () => {
    const popup = new Popup(move, field.element, dayCellsIn);
    popups.push(popup);
    await popup.watch(() => typeDates(move, entries, pattern ?? 'yyyy-mm-dd', pressesEnter));
  });
  const picking = async (): Promise<unknown> =>
    wanted ? pickDates(move, entries, popups) : pressClear(move, field.element);
  // Without a stated pattern, the calendar is the one way that cannot swap the day and the month.
  for (const way of pattern || !wanted ? [...typing, picking] : [picking, ...typing]) {
    try {
      await way();
    } finally {
      for (const popup of popups.splice(0)) await popup.close();
    }
    await pause(100);
    const orders: DayOrder[] = pattern ? [orderOf(pattern)] : ['dm', 'md'];
    if (await until(move, SHOWING_MS, () => entries.every((entry) => shows(entry, orders)))) return;
  }
  throw notKept(move.name);
}

export const dateDriver: Driver = {
  matches: (control) => matches(control, SEGMENT),
  groupKey: holderOfSegment,
  // One field may hold both ends of a range.
  read: (tree, segments) =>
    [segments, ...(segments.length === 6 ? [segments.slice(3)] : [])].flatMap((date) => readSegments(tree, date)),
  set(field, wanted, move) {
    if (field.kind === 'segments') return spinDate(move, field.element, String(wanted));
    const isInHeading = closest(field.element, COLUMN_HEADINGS) && field.kind === 'menu';
    return isInHeading ? enterRange(move, field) : enterDate(move, field, String(wanted));
  },
};
