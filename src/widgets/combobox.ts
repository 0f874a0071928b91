// A box or button that opens a list of choices.
import { codeOf, labelText } from '../dom/names.js';
import { attribute, matches, query, rawText, referenced, tagOf } from '../dom/node.js';
import { lineage, nearest, parentOf, surroundings, within } from '../dom/tree.js';
import { isInSight } from '../dom/view.js';
import { fold, isExactly } from '../lexicon/match.js';
import { LIMITS } from '../model/limits.js';
import { choicesAmong, OPTIONS } from '../scan/aria-choices.js';
import { withChoices, withoutCount, type FieldState } from '../scan/field-state.js';
import type { Labeller } from '../scan/labels.js';
import type { ControlWidget } from '../scan/widget.js';
import { textBox } from './text-box.js';

/** Older ones open their list without the role. One that takes no focus is only another's arrow. */
const COMBOBOX = '[role=combobox i],[aria-haspopup=listbox]:is(button,[role=button],[readonly]):not([tabindex="-1"])';
const PROMPT = '[data-placeholder],[class*=placeholder i]';

/** A prompt such as "Category" gives way to the value, and must still name the field then. */
const prompts = new WeakMap<Element, string>();

/** Some show that they take several values only once they are open. */
export const seenTakingSeveral = new WeakSet<Element>();

export const popupOf = (combobox: Element): Element[] => [
  ...referenced(combobox, 'aria-controls'),
  ...referenced(combobox, 'aria-owns'),
];

/** Some comboboxes keep their input for typing, and show the chosen value next to it. */
function valueBeside(input: Element): Element | undefined {
  const holder = surroundings(input, 3).find((near) => rawText(near).trim());
  const shown =
    holder &&
    within(holder, '[class*=select i],[class*=value i],[class*=placeholder i]', 8).findLast((part) =>
      rawText(part).trim(),
    );
  return shown && !query(shown, 'label') ? shown : undefined;
}

function read(element: Element, labeller: Labeller): FieldState | undefined {
  const { view } = labeller;
  const wrapsRealOne = within(element, 'input:not([type=hidden],[aria-hidden])', 20).some((inner) => inner !== element);
  const isArrow =
    !matches(element, 'input,[role=combobox i]') &&
    !rawText(element).trim() &&
    query(parentOf(element) ?? element, `input:is(${COMBOBOX})`);
  if (wrapsRealOne || isArrow) return undefined;
  const typed = tagOf(element) === 'input' ? (element as HTMLInputElement).value : '';
  const face = labelText(view, element) ? element : valueBeside(element);
  const shown = typed || (face ? labelText(view, face) : '');
  const isPrompt =
    !typed &&
    face &&
    (within(face, PROMPT, 6).length > 0 ||
      isExactly(shown, 'category', 'facet', 'sort') ||
      /^(select|choose) /i.test(shown));
  if (isPrompt) prompts.set(element, shown);
  const stated = labeller.names(element);
  const labels = stated.length > 0 ? stated : [prompts.get(element) ?? []].flat();
  // Choices that exist only while the list is open would make the schema come and go with it.
  const isLasting = attribute(element, 'aria-expanded') !== 'true';
  const options = isLasting ? popupOf(element).flatMap((popup) => within(popup, OPTIONS, LIMITS.choices)) : [];
  const state = withChoices({ element, labels }, choicesAmong(labeller, options));
  return { ...state, value: (isPrompt || labels.includes(shown) ? '' : withoutCount(shown)) || state.value };
}

function takesSeveral(element: Element): boolean {
  const around = [...surroundings(element, 6), ...popupOf(element).flatMap((popup) => lineage(popup, 4))];
  const hasChips = surroundings(element, 3).some((near) =>
    query(near, ':scope > :is([class*=chip i],[class*=multivalue i])'),
  );
  return (
    seenTakingSeveral.has(element) ||
    hasChips ||
    around.some(
      (near) =>
        matches(near, '[aria-multiselectable=true],[multiple]') ||
        /multi ?(ple|select)|is multi\b|\btags input/.test(codeOf(near)),
    )
  );
}

export const combobox: ControlWidget = {
  selector: `:is(${COMBOBOX}):not(select,textarea)`,
  precedence: 3,
  fewestChoices: 0,
  partsAmong(controls) {
    const all = controls.filter((control) => matches(control, COMBOBOX));
    const popups = new Set(all.flatMap(popupOf));
    const labels = new Set(all.map((each) => attribute(each, 'aria-labelledby')));
    // A select under the same label only carries the value to a form.
    const isMirror = (control: Element): boolean =>
      matches(control, 'select[aria-hidden=true][aria-labelledby]:not([role])') &&
      labels.has(attribute(control, 'aria-labelledby'));
    return (control) =>
      isMirror(control) ||
      (popups.size > 0 && nearest(control, (near) => popups.has(near) && matches(near, '[role=listbox],[role=menu]')));
  },
  read: ([element], labeller) => read(element, labeller),
  // Which of several it holds shows only when it is open.
  adopt: (field) =>
    field.widget === combobox && takesSeveral(field.element)
      ? [{ ...field, type: 'many', value: undefined }]
      : undefined,
  set: (field, wanted, hands) => hands.pick(field, wanted),
  // It may show its name beside the value. "New York" still does not hold "York".
  holds({ value, labels }, wanted) {
    const shown = String(value ?? '');
    const unnamed = labels.map((label) => shown.replace(label, ''));
    return [shown, ...unnamed, shown.replace(/.*:/, '')].some((part) => fold(part) === fold(String(wanted)));
  },
  // Its own input may be out of sight, beside the value that it shows.
  isUsable: (view, element) => isInSight(view, element) || undefined,
  // A query is typed, and none of the suggestions is chosen.
  asQueryBox: (field) =>
    matches(field.element, 'input:not([readonly])')
      ? {
          ...field,
          widget: textBox,
          isQuery: true,
          type: 'text',
          choices: [],
          value: (field.element as HTMLInputElement).value,
        }
      : undefined,
};
