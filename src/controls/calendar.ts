// Picks a day from an open calendar.
import { attribute, matches, query, rawText } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { fold, mentions } from '../lexicon/match.js';
import { refused } from '../model/answer.js';
import { wordingOf } from '../tree/names.js';
import { looksPressable, type PageTree } from '../tree/page-tree.js';
import { codeOf, isDisabled } from '../tree/roles.js';
import { childrenOf, holderOfWords, lineage, parentOf, within } from '../tree/structure.js';
import { linesOf } from '../tree/text.js';
import { isoDate, monthsIn, readDates } from './date-formats.js';
import { until } from './driver.js';
import { pointAndClick } from './pointer.js';
import { Popup, POPUP_PARTS } from './popup.js';

const MOST_TURNS = 600;
const MOST_MISSES = 5;
const TURNING_MS = 800;
const DATED_BY = ['aria-label', 'title', 'datetime', 'data-date', 'data-day', 'data-value'];

interface Day {
  element: Element;
  date: string;
}

const numberOn = (cell: Element): number => Number(rawText(cell).trim());

/** The innermost elements that hold a day's number, if there are enough for a month. */
export function dayCellsIn(tree: PageTree, layer: Element): Element[] {
  const isNumber = (part: Element): boolean => /^\d\d?$/.test(rawText(part).trim());
  const cells = within(layer, ':not(option,select)', POPUP_PARTS).filter(
    (part) => isNumber(part) && !childrenOf(part).some(isNumber) && tree.isShown(part),
  );
  return cells.length >= 28 ? cells : [];
}

function statedDate(cell: Element): string | undefined {
  const texts = lineage(cell, 3)
    .filter((near) => numberOn(near) === numberOn(cell))
    .flatMap((near) => DATED_BY.map((name) => attribute(near, name)));
  return texts.flatMap((text) => readDates(text)).findLast((date) => Number(date?.slice(8)) === numberOn(cell));
}

/** Where cells do not state their dates, each run from 1 to the month's end is under a caption. */
function daysByCaption(tree: PageTree, layer: Element, cells: Element[]): Day[] {
  const replace = (part: Element): string | undefined =>
    part instanceof HTMLSelectElement
      ? ` ${part.selectedOptions[0]?.label} `
      : part instanceof HTMLInputElement
        ? ` ${part.value} `
        : undefined;
  const months = [...new Set(monthsIn(linesOf(tree, [layer], { replace }).join(' ')))];
  const runs: Element[][] = [];
  for (const cell of cells) {
    if (numberOn(cell) === 1) runs.push([]);
    if (numberOn(cell) === (runs.at(-1)?.length ?? NaN) + 1) runs.at(-1)?.push(cell);
  }
  const whole = runs.filter(({ length }) => length >= 28);
  const first = months.length > whole.length ? months.slice(-whole.length) : months;
  return (whole.length === first.length ? whole : []).flatMap((run, index) =>
    run.flatMap((element) => {
      const month = first[index] ?? NaN;
      const date = isoDate(Math.floor(month / 12), (month % 12) + 1, numberOn(element));
      return date ? { element, date } : [];
    }),
  );
}

function daysIn(tree: PageTree, layer: Element): Day[] {
  const cells = dayCellsIn(tree, layer);
  const stated = cells.flatMap((element) => [statedDate(element) ?? []].flat().map((date) => ({ element, date })));
  return stated.length >= 28 ? stated : daysByCaption(tree, layer, cells);
}

/** What may turn the month, the likeliest first. An icon with no name is told by pressing it. */
function turnersIn(tree: PageTree, layer: Element, direction: 'next' | 'previous'): Element[] {
  const parts = within(layer, ':not(svg *,option,input,select)', POPUP_PARTS).filter(
    (part) =>
      !/\d/.test(rawText(part)) &&
      (matches(part, 'button,a,[role=button]') ||
        (looksPressable(tree, part) && !looksPressable(tree, parentOf(part) ?? part))) &&
      !query(part, 'input,select') &&
      tree.isShown(part),
  );
  const rankOf = (part: Element): number => {
    const words = wordingOf(tree, part).join(' ');
    const said = `${fold(words)} ${within(part, '*', 4).map(codeOf).join(' ')}`;
    const turns =
      mentions(said, direction) || (direction === 'next' ? /\b(next|right)\b/ : /\b(prev|left)\b/).test(said);
    if (!turns) return /\p{L}/u.test(words) || /\b(clear|close)\b/.test(said) ? 0 : 1;
    return /\b(year|super|decade|double|d arrow)\b/.test(said) ? 2 : 3;
  };
  return parts.filter(rankOf).sort((a, b) => rankOf(b) - rankOf(a));
}

const isOff = (day: Element): boolean =>
  lineage(day, 3).some((near) => isDisabled(near) || /(^|[\s_-])disabled(\s|$)/.test(attribute(near, 'class')));

/** How many months lie between the wanted day and the nearest month that is shown whole, with the sign of the way there. */
function monthsTo(wanted: string, days: Day[]): number {
  const monthOf = (date: string): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7));
  const gaps = days.filter(({ date }) => date.endsWith('-15')).map(({ date }) => monthOf(wanted) - monthOf(date));
  return gaps.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? NaN;
}

/** Returns whether the day was found and pressed. */
export async function pickDay(popup: Popup, wanted: string): Promise<boolean> {
  const { move } = popup;
  const daysNow = (tree: PageTree): Day[] => (popup.layer ? daysIn(tree, popup.layer) : []);
  const spanOf = (days: Day[]): string => `${days[0]?.date} ${days.at(-1)?.date}`;
  /** For each way, how many of its turners have led no nearer. */
  const misses = { next: 0, previous: 0 };
  for (let turns = 0; turns < MOST_TURNS && popup.layer; turns++) {
    const tree = move.treeNow();
    const days = daysNow(tree);
    const day = days.find(({ date, element }) => date === wanted && !isOff(element));
    if (day) {
      move.act(() => pointAndClick(day.element));
      await pause(80);
      return true;
    }
    const gap = monthsTo(wanted, days);
    if (gap === 0)
      throw refused('invalid_input', `${move.name}: the calendar does not offer ${wanted}.`, { field: move.name });
    const way = gap > 0 ? 'next' : 'previous';
    const turner = gap && misses[way] < MOST_MISSES && turnersIn(tree, popup.layer, way)[misses[way]];
    if (!turner) return false;
    move.act(() => pointAndClick(holderOfWords(turner)));
    // While one month slides out and the next in, neither can be told.
    await until(move, TURNING_MS, (now) => {
      const shown = daysNow(now);
      return shown.length > 0 && spanOf(shown) !== spanOf(days) && shown.length < days.length + 15;
    });
    if (!(Math.abs(monthsTo(wanted, daysNow(move.treeNow()))) < Math.abs(gap))) misses[way]++;
  }
  return false;
}
