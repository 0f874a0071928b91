// Five drivers read and set every field.
import { attribute, matches, tagOf } from '../dom/node.js';
import { mapped, type Steps } from '../dom/steps.js';
import { groupBy, memoize } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import { popupsOf } from '../tree/compare.js';
import { formOf } from '../tree/forms.js';
import type { PageTree } from '../tree/page-tree.js';
import { closest, nearest } from '../tree/structure.js';
import { asCombobox, asSeveral, choiceDriver, COMBOBOX, INNER_BOX, standInFor } from './choice.js';
import { asDates, dateDriver } from './date.js';
import type { Controls, Driver } from './driver.js';
import type { Field } from './field.js';
import { rangeDriver } from './range.js';
import { asNumber, textDriver } from './text.js';
import { isNativeTwin, toggleDriver } from './toggle.js';

const DRIVERS = [dateDriver, rangeDriver, toggleDriver, choiceDriver, textDriver];

export function driverOf({ kind, type, bounds }: Field): Driver {
  if (kind !== 'box' && bounds?.format === 'date') return dateDriver;
  if (type === 'number' && kind !== 'box') return rangeDriver;
  return type === 'boolean' ? toggleDriver : kind === 'box' ? textDriver : choiceDriver;
}

/** What a field turns out to be in a search or a filter. A form that writes keeps to what its markup states. */
export function refined(tree: PageTree, found: Field): Field[] {
  const field = asCombobox(tree, found) ?? found;
  return asDates(found) ?? [asNumber(field) ?? asSeveral(tree, field) ?? field];
}

/** Libraries draw one control from several. This tells the ones that are only parts. */
function partsAmong(tree: PageTree, controls: Element[]): (control: Element) => boolean {
  const boxes = controls.filter((control) => matches(control, COMBOBOX));
  const popups = new Set(boxes.flatMap(popupsOf).filter((popup) => matches(popup, '[role=listbox],[role=menu]')));
  const labels = new Set(boxes.map((box) => attribute(box, 'aria-labelledby')));
  const standIns = new Set(controls.flatMap((control) => standInFor(tree, control) ?? []));
  // A select under the same label only carries the value to a form.
  const isMirror = (control: Element): boolean =>
    matches(control, 'select[aria-hidden=true][aria-labelledby]:not([role])') &&
    labels.has(attribute(control, 'aria-labelledby'));
  const isStandIn = (control: Element): unknown =>
    tagOf(control) !== 'select' &&
    closest(control, '[role=combobox],[role=listbox]') &&
    nearest(control, (near) => standIns.has(near));
  return (control) =>
    Boolean(
      isMirror(control) ||
      isNativeTwin(control) ||
      matches(
        control,
        `${INNER_BOX},[role=combobox i] input[tabindex="-1"],[type=range i][aria-hidden=true][tabindex="-1"]`,
      ) ||
      // A handle that is drawn over a native slider leaves the value to that.
      matches(control, '[role=slider i]:has(input[type=range i])') ||
      (popups.size > 0 && nearest(control, (near) => popups.has(near))) ||
      (standIns.size > 0 && isStandIn(control)),
    );
}

/**
 * Turns controls into fields, by the form that they belong to. Those outside any form are under `undefined`.
 * Each form is added to `fields` once it is whole, so what is there can be used even if the work is given up.
 */
export function* readFields(
  tree: PageTree,
  controls: Element[],
  fields = new Map<Element | undefined, Field[]>(),
): Steps<typeof fields> {
  const driverFor = memoize((control: Element) => DRIVERS.find((driver) => driver.matches(control)));
  const isPart = partsAmong(tree, controls);
  const read = (group: Controls): Field[] => (isPart(group[0]) ? [] : (driverFor(group[0])?.read(tree, group) ?? []));
  yield;
  for (const [form, members] of groupBy(controls, formOf)) {
    const own: Field[] = [];
    if (!form) fields.set(form, own);
    const keys = yield* mapped(
      members,
      (control) => [control, driverFor(control)?.groupKey?.(control) ?? control] as const,
    );
    const long: [at: number, group: Controls][] = [];
    for (const group of groupBy(keys, ([, key]) => key).values()) {
      const grouped = group.map(([control]) => control) as Controls;
      if (grouped.length > LIMITS.choicesInSchema) long.unshift([own.length, grouped]);
      else yield void own.push(...read(grouped));
    }
    // Long groups come last, so that they do not use up the time for the controls after them.
    for (const [at, group] of long) yield void own.splice(at, 0, ...read(group));
    fields.set(form, own);
  }
  return fields;
}
