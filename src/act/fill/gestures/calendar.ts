// Picks a day from an open calendar.
import { isDisabled } from '../../../dom/forms.js';
import { codeOf, wordingOf } from '../../../dom/names.js';
import { attribute, matches, rawText } from '../../../dom/node.js';
import { pause } from '../../../dom/pause.js';
import { linesOf } from '../../../dom/text.js';
import { childrenOf, lineage, within } from '../../../dom/tree.js';
import type { View } from '../../../dom/view.js';
import { fold, foldCode, mentions } from '../../../lexicon/match.js';
import { refused } from '../../../model/answer.js';
import { isoDate, monthsIn, readDates } from '../../../read/dates.js';
import { click } from '../events.js';
import { until, viewNow } from './grip.js';
import { isVisible, Popup, POPUP_PARTS } from './popup.js';

const MOST_TURNS = 600;
const TURNING_MS = 800;
const DATED_BY = ['aria-label', 'title', 'datetime', 'data-date', 'data-day', 'data-value'];

interface Day {
  element: Element;
  date: string;
}

const numberOn = (cell: Element): number => Number(rawText(cell).trim());

/** The innermost elements that hold a day's number, if there are enough for a month. */
export function dayCellsIn(view: View, layer: Element): Element[] {
  const isNumber = (part: Element): boolean => /^\d\d?$/.test(rawText(part).trim());
  const cells = within(layer, ':not(option,select)', POPUP_PARTS).filter(
    (part) => isNumber(part) && !childrenOf(part).some(isNumber) && isVisible(view, part),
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
function daysByCaption(view: View, layer: Element, cells: Element[]): Day[] {
  const replace = (part: Element): string | undefined =>
    part instanceof HTMLSelectElement
      ? ` ${part.selectedOptions[0]?.label} `
      : part instanceof HTMLInputElement
        ? ` ${part.value} `
        : undefined;
  const months = [...new Set(monthsIn(linesOf(view, [layer], { replace }).join(' ')))];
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

function daysIn(view: View, layer: Element): Day[] {
  const cells = dayCellsIn(view, layer);
  const stated = cells.flatMap((element) => [statedDate(element) ?? []].flat().map((date) => ({ element, date })));
  return stated.length >= 28 ? stated : daysByCaption(view, layer, cells);
}

function turnerIn(view: View, layer: Element, direction: 'next' | 'previous'): Element | undefined {
  const [code, arrow] = direction === 'next' ? [/\bnext\b/, /\bright\b/] : [/\bprev(ious)?\b/, /\bleft\b/];
  const parts = within(layer, 'button,a,[role=button],[class*=prev i],[class*=next i]', POPUP_PARTS).filter((part) => {
    const said = `${fold(wordingOf(view, part).join(' '))} ${codeOf(part)} ${foldCode(Object.values((part as HTMLElement).dataset).join(' '))}`;
    const turns =
      mentions(said, direction) ||
      code.test(said) ||
      (matches(part, 'button') && /arrow|chevron/.test(said) && arrow.test(said));
    return (
      turns &&
      !/\d/.test(rawText(part)) &&
      !/\b(year|super|decade|double|d arrow)\b/.test(said) &&
      isVisible(view, part)
    );
  });
  return parts.find((part) => matches(part, 'button')) ?? parts[0];
}

/** Returns whether the day was found and pressed. */
export async function pickDay(popup: Popup, wanted: string): Promise<boolean> {
  const { grip } = popup;
  const daysNow = (view: View): Day[] => (popup.layer ? daysIn(view, popup.layer) : []);
  const middleOf = (days: Day[]): string | undefined => days[days.length >> 1]?.date;
  for (let turns = 0; turns < MOST_TURNS && popup.layer; turns++) {
    const view = viewNow(grip);
    const days = daysNow(view);
    const [middle, found] = [middleOf(days), days.filter(({ date }) => date === wanted)];
    const day = found.find(
      ({ element }) =>
        !lineage(element, 3).some(
          (near) => isDisabled(near) || /(^|[\s_-])disabled(\s|$)/.test(attribute(near, 'class')),
        ),
    );
    if (day) {
      grip.act(() => click(day.element));
      await pause(80);
      return true;
    }
    if (found.length > 0 && middle?.slice(0, 7) === wanted.slice(0, 7))
      throw refused('invalid_input', `${grip.name}: the calendar does not offer ${wanted}.`, { field: grip.name });
    const turner = middle && turnerIn(view, popup.layer, wanted > middle ? 'next' : 'previous');
    if (!turner) return false;
    grip.act(() => click(turner));
    // While one month slides out and the next in, neither can be told.
    const hasTurned = (now: View): boolean =>
      ![undefined, middle].includes(middleOf(daysNow(now))) && daysNow(now).length < days.length + 15;
    if (!(await until(grip, TURNING_MS, hasTurned))) return false;
  }
  return false;
}
