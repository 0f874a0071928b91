// A button that opens a menu or a dialog of choices. What it holds shows only when it is open.
import { ariaName } from '../dom/names.js';
import { hasAttribute, matches, queryAll, rawText, rootOf } from '../dom/node.js';
import { mapped, where, type Steps } from '../dom/steps.js';
import { closest, nodesOf, parentOf } from '../dom/tree.js';
import { isInSight } from '../dom/view.js';
import { isExactly, mentions } from '../lexicon/match.js';
import { LIMITS } from '../model/limits.js';
import { tidy } from '../model/text.js';
import { OPTIONS } from '../scan/aria-choices.js';
import { withChoices, type FieldState } from '../scan/field-state.js';
import type { Labeller } from '../scan/labels.js';
import { MENUS } from '../scan/regions.js';
import { COLUMN_HEADINGS } from '../scan/titles.js';
import type { Landmarks, PlacedWidget } from '../scan/widget.js';
import { datesIn } from './date-box.js';

const OPENS = '[aria-haspopup]:not([aria-haspopup=false])';
const MOST_BUTTONS = 40;

function read(element: Element, labeller: Labeller): FieldState[] {
  // Its value or a count may follow its name, as in "Brand: Acme" or "Brand 2".
  const first =
    nodesOf(element)
      .map((node) => tidy(rawText(node)))
      .find(Boolean) ?? '';
  const stated = ariaName(labeller.view, element) || labeller.elements(element).map(rawText).join(' ');
  const [label = ''] = (stated || first).split(/[,:(]|\s\d+\b/).map(tidy);
  if (!/\p{L}/u.test(label) || isExactly(label, 'filter')) return [];
  const dates = datesIn(element, [label, first]);
  if (dates) return dates.map((date) => ({ ...date, labels: [label] }));
  // A custom element may keep its options, and whether it takes several, in its own markup.
  const { host } = rootOf(element) as Partial<ShadowRoot>;
  const options = (host ? queryAll(host, OPTIONS) : []).map((option) => ({
    label: tidy(rawText(option)),
    element: option,
    chosen: false,
  }));
  const takesOne = mentions(label, 'sort') || (host && options.length > 0 && !hasAttribute(host, 'multiple'));
  return [{ ...withChoices({ element, labels: [label] }, options, !takesOne), value: undefined }];
}

function* find({ view, inventory, labeller, list }: Landmarks): Steps<FieldState[]> {
  const isCandidate = (button: Element): boolean =>
    matches(button, OPENS) &&
    !list?.holds(button) &&
    !closest(button, `${MENUS},${COLUMN_HEADINGS},[role=banner],body > header`) &&
    // Beside a box, it is only that box's arrow or calendar.
    !matches(
      parentOf(button) ?? button,
      ':is([role=group],[class*=input i]):has(> input:not([type=hidden i]),[role=spinbutton]:not(input))',
    ) &&
    isInSight(view, button);
  const buttons = list ? yield* where(inventory.buttons.slice(0, LIMITS.controls), isCandidate) : [];
  return (yield* mapped(buttons.slice(0, MOST_BUTTONS), (button) => read(button, labeller))).flat();
}

export const menuButton: PlacedWidget = {
  find,
  hidesValue: true,
  fewestChoices: 0,
  hidesChoices: true,
  isUsable: (view, element) => isInSight(view, element) || undefined,
  set: (field, wanted, hands) =>
    field.bounds?.format ? hands.enterDate(field, String(wanted)) : hands.pick(field, wanted),
};
