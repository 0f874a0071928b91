// What a page shows by a control's state, and not by words.
import { isDateWord } from '../../controls/date-formats.js';
import { attribute, hasAttribute, matches, rawText } from '../../dom/node.js';
import { labelsOf } from '../../tree/names.js';
import type { PageTree } from '../../tree/page-tree.js';
import { roleOf, statedChoice } from '../../tree/roles.js';
import { closest, lineage, wrappedBy } from '../../tree/structure.js';

const TOGGLES = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;

/** `[x]`, `[ ]` or a slider's value, after the control's name if no words on the page give that. */
export function stateOf(tree: PageTree, control: Element): string | undefined {
  const role = hasAttribute(control, 'role') && !matches(control, 'input') ? roleOf(control) : '';
  if (!TOGGLES.test(role) && role !== 'slider') return undefined;
  const isNamedByWords =
    rawText(control).trim() || hasAttribute(control, 'aria-labelledby') || labelsOf(tree, control)[0];
  const name = isNamedByWords ? '' : attribute(control, 'aria-label');
  if (role !== 'slider') return `${statedChoice(control) ? '[x]' : '[ ]'} ${name}`;
  return `${name && `${name}: `}${attribute(control, 'aria-valuetext') || attribute(control, 'aria-valuenow')}`;
}

/** The control that a clipped or transparent element stands for. Its state is drawn beside it. */
export function clippedControl(tree: PageTree, element: Element): Element | undefined {
  if (!tree.concealment(element) || tree.isAbsent(element)) return undefined;
  const control = wrappedBy(element).find((inner) => TOGGLES.test(roleOf(inner)) || roleOf(inner) === 'slider');
  const isTwin = control && matches(control, '[aria-hidden=true]');
  return control && !isTwin && lineage(control, 1).every((near) => !tree.isAbsent(near)) ? control : undefined;
}

/** What a day's label says besides its date, such as that it is booked. */
export function remarkOnDay(day: Element): string {
  const label = matches(day, '[aria-label],[title]') && (attribute(day, 'aria-label') || attribute(day, 'title'));
  if (!label || label.length > 100 || !/^\d\d?$/.test(rawText(day).trim())) return '';
  const words = label.match(/(?<![\p{L}\d])\p{L}+/gu) ?? [];
  const others = words.filter((word) => !isDateWord(word));
  const isDay = others.length < words.length || closest(day, 'td,[role=gridcell]');
  return isDay && others.some((word) => word.length > 2) && !/^choose\b/i.test(label) ? `(${others.join(' ')})` : '';
}
