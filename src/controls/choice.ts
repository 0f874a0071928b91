// One or several of a list of choices: a select, a group that is all in view, or a box or button that opens its list.
import { attribute, hasAttribute, matches, query, queryAll, rawText } from '../dom/node.js';
import { isExactly, mentions, wordCount } from '../lexicon/match.js';
import { LIMITS } from '../model/limits.js';
import { tidy } from '../model/text.js';
import { popupsOf } from '../tree/compare.js';
import { inputType } from '../tree/forms.js';
import { labelIn, labelsOf, wordsIn } from '../tree/names.js';
import { isInExcluded, type PageTree } from '../tree/page-tree.js';
import { codeOf, isRequired, OPTIONS, roleOf } from '../tree/roles.js';
import { boxOf, closest, contains, groupOf, lineage, neighbourOf, surroundings, within } from '../tree/structure.js';
import { labelsFor, titleBefore } from '../tree/titles.js';
import { OPENS_LIST } from '../tree/walk.js';
import type { Driver } from './driver.js';
import { ASKS, choicesAmong, distinct, findChoice, nextToPress, opensPopup, withChoices, type Field } from './field.js';
import { announceChange } from './keyboard.js';
import { chipsOn, faceOf } from './options.js';
import { pick, seenTakingSeveral } from './picker.js';
import { pointAndClick } from './pointer.js';

export const COMBOBOX = `[role=combobox i],${OPENS_LIST}`;
const GROUPS = '[role=radiogroup i],[role=tablist i],[role=listbox i]';
const MEMBERS: Record<string, string> = { radiogroup: '[role=radio]', tablist: '[role=tab]' };
const PROMPT = '[data-placeholder],[class*=placeholder i]';

/** A prompt such as "Category" gives way to the value, and must still name the field then. */
const prompts = new WeakMap<Element, string>();

/** What a script shows in place of a select. The select is the surer one to set. */
export function standInFor(tree: PageTree, control: Element): Element | undefined {
  const concealment = control instanceof HTMLSelectElement && control.length > 1 && tree.concealment(control);
  const isReplaced = concealment && (!tree.isAbsent(control) || labelsOf(tree, control).length > 0);
  const beside = isReplaced ? neighbourOf(control, 'after') : undefined;
  return isReplaced ? (closest(control, '[role=combobox]') ?? (beside && boxOf(beside))) : undefined;
}

/** Whether an option is one that the visitor can see in the open list. */
export const isListed = (tree: PageTree, option: Element): boolean =>
  !matches(option, '[hidden],optgroup[hidden] *') &&
  [option, closest(option, 'optgroup') ?? option].every(
    (near) => !tree.isExcluded(near) && tree.styleOf(near)('display') !== 'none',
  );

function readSelect(tree: PageTree, element: HTMLSelectElement): Field {
  const all = Array.prototype.slice.call(element.options, 0, LIMITS.choices) as HTMLOptionElement[];
  const options = all.filter((option) => isListed(tree, option));
  const choices = options
    .filter((option) => !matches(option, ':disabled') && (option.value || !element.required))
    .map((option) => ({
      label: tidy(option.label) || (option.value ? '' : '(none)'),
      group: tidy(attribute(closest(option, 'optgroup') ?? element, 'label')),
      element: option,
      chosen: option.selected,
    }));
  // A prompt may be hidden from the list, and shown while nothing is chosen.
  const [first] = all;
  const prompt = first && /^(|0|-1|all|any)$/i.test(first.value) && !isInExcluded(tree, first) ? tidy(first.label) : '';
  const sorts = choices.slice(0, 8).some(({ label }) => mentions(label, 'order'));
  const stated = labelsFor(tree, element);
  const labels = stated.length > 0 ? stated : sorts ? ['Sort'] : prompt ? [prompt] : [];
  return { ...withChoices({ kind: 'select', element, labels }, choices, element.multiple), required: element.required };
}

function readGroup(tree: PageTree, element: Element): Field[] {
  const members = within(element, MEMBERS[roleOf(element)] ?? OPTIONS, LIMITS.choices);
  const base = { kind: 'group' as const, element, labels: labelsFor(tree, element) };
  const field = withChoices(base, choicesAmong(tree, members), matches(element, '[aria-multiselectable=true i]'));
  return members.length > 0 ? [{ ...field, required: isRequired(element) }] : [];
}

/** Some comboboxes keep their input for typing, and show the chosen value next to it. */
function valueBeside(input: Element): Element | undefined {
  const holder = surroundings(input, 2).find((near) => rawText(near).trim());
  const parts = holder ? within(holder, '*', 8).filter((part) => rawText(part).trim()) : [];
  const isNamed = (part: Element): boolean =>
    matches(part, '[class*=select i],[class*=value i],[class*=placeholder i]');
  const shown = parts.findLast(isNamed);
  return shown && !query(shown, 'label') ? shown : undefined;
}

/** The box in which an older kind of combobox has its choices narrowed. One with a name sends its own text. */
export const INNER_BOX =
  '[role=combobox i][aria-haspopup=listbox] input:not([type]:not([type=text i]),[role],[name],[aria-hidden])';

/** The part of a combobox that is set. One that only wraps another, or is another's arrow, has none. */
function controlIn(outer: Element): Element | undefined {
  const inputs = within(outer, 'input:not([type=hidden],[aria-hidden],[tabindex="-1"])', 20).filter(
    // A box in its own list only narrows that.
    (inner) => inner !== outer && !popupsOf(outer).some((popup) => contains(popup, inner)),
  );
  if (inputs.length > 0) return inputs.find((input) => matches(input, INNER_BOX));
  const isArrow =
    !matches(outer, 'input,[role=combobox i]') &&
    !rawText(outer).trim() &&
    query(groupOf(outer) ?? outer, `input:is(${COMBOBOX})`);
  return isArrow ? undefined : outer;
}

/** What a closed combobox is called, and the value that it shows. */
function readFace(tree: PageTree, outer: Element, element: Element): { labels: string[]; shown: string } {
  const ownList = popupsOf(outer).find((popup) => contains(outer, popup));
  const [input] = within(element, 'input:not([type=hidden],[aria-hidden])', 20).filter(
    (each) => !ownList || !contains(ownList, each),
  ) as HTMLInputElement[];
  const typed = input?.value ?? '';
  const face = wordsIn(tree, element) ? element : valueBeside(element);
  const words = typed || (face && (face === element || tree.isShown(face)) ? wordsIn(tree, face) : '');
  const named = [
    ...[...(input && input !== element ? labelsOf(tree, input) : []), ...within(outer, 'label', 3)]
      .filter(tree.isRendered)
      .map((label) => labelIn(tree, label)),
    ...[outer, element].flatMap((each) => labelsFor(tree, each)),
  ];
  // It may show its name before its value, as in "Brand: Acme".
  const lead = typed ? undefined : /^([^:\d]{2,30}):\s*\S/.exec(words)?.[1];
  const telling = named.filter((label) => !ASKS.test(label));
  const stated = [...new Set([telling, named].find(({ length }) => length > 0) ?? [lead ?? []].flat())];
  const [name = '\0'] = stated;
  const shown =
    !typed && words.startsWith(name) && /^[:\s]+\S/.test(words.slice(name.length))
      ? words.slice(name.length).replace(/^[:\s]+/, '')
      : words;
  const isPrompt =
    !typed &&
    face &&
    (within(face, PROMPT, 6).some(tree.isRendered) ||
      isExactly(shown, 'category', 'facet', 'sort') ||
      ASKS.test(shown));
  if (isPrompt) prompts.set(element, shown);
  // Words that are none of its own list's choices are its title, and say more than a tooltip's sentence does.
  const isTitled =
    ownList &&
    (stated.length === 0 ? !titleBefore(tree, outer) : wordCount(name) > 4) &&
    /^\p{L}+( \p{L}+)?$/u.test(shown) &&
    query(ownList, OPTIONS) &&
    !rawText(ownList).includes(shown);
  if (isTitled) return { labels: [shown], shown: '' };
  const labels = stated.length > 0 ? stated : [prompts.get(element) ?? titleBefore(tree, outer)].filter(Boolean);
  return { labels, shown: isPrompt || labels.includes(shown) ? '' : shown };
}

function readCombobox(tree: PageTree, outer: Element): Field[] {
  const element = controlIn(outer);
  if (!element) return [];
  const { labels, shown } = readFace(tree, outer, element);
  // Choices that exist only while the list is open would make the schema come and go with it.
  const isLasting = attribute(outer, 'aria-expanded') !== 'true';
  const options = isLasting ? popupsOf(outer).flatMap((popup) => within(popup, OPTIONS, LIMITS.choices)) : [];
  const choices = choicesAmong(tree, options);
  // Beside a search box, a choice or two are only those that it has before it asks for the rest.
  const isPartial = choices.length < 3 && popupsOf(outer).some((popup) => query(popup, 'input:not([type=hidden i])'));
  const field = withChoices({ kind: 'combobox', element, labels }, isPartial ? [] : choices);
  const listed =
    findChoice(field.choices, shown)?.label ?? distinct([{ label: shown, element, chosen: true }])[0]?.label;
  return [{ ...field, value: (shown && listed) || field.value }];
}

/** A box with no role that cannot be typed in, and asks to be pressed, opens a list. */
export function asCombobox(tree: PageTree, field: Field): Field | undefined {
  const { kind, element } = field;
  const isLocked = kind === 'box' && inputType(element) === 'text' && hasAttribute(element, 'readonly');
  const asks =
    isLocked && (tree.styleOf(element)('cursor') === 'pointer' || ASKS.test(attribute(element, 'placeholder')));
  if (!asks) return undefined;
  const title =
    field.labels.every((label) => ASKS.test(label)) && titleBefore(tree, element, (text) => ASKS.test(text));
  return { ...field, kind: 'combobox', type: 'one', bounds: undefined, labels: title ? [title] : field.labels };
}

/** A combobox that takes several values, or may. Which it holds shows only when it is open. */
export function asSeveral(tree: PageTree, field: Field): Field | undefined {
  const { kind, element } = field;
  if (kind !== 'combobox') return undefined;
  const around = [
    ...surroundings(closest(element, COMBOBOX) ?? element, 4),
    ...popupsOf(element).flatMap((popup) => lineage(popup, 2)),
  ].filter((near) => queryAll(near, COMBOBOX).length < 3);
  const saysSo = (near: Element): boolean =>
    matches(near, '[aria-multiselectable=true],[multiple]') ||
    (queryAll(near, COMBOBOX).length === 1 && query(near, '[role=listbox][aria-multiselectable=true]') !== undefined) ||
    /multi ?(ple|select)|is multi\b|\btags input/.test(codeOf(near));
  const takesSeveral =
    seenTakingSeveral.has(element) || around.some(saysSo) || chipsOn(tree, faceOf(tree, element)).length > 0;
  if (takesSeveral) return { ...field, type: 'many', value: undefined };
  const takesOne = field.choices.length > 0 || mentions(field.labels.join(' '), 'sort', 'order', 'page');
  return takesOne ? undefined : { ...field, mayTakeSeveral: true };
}

function select(control: HTMLSelectElement, options: HTMLOptionElement[]): void {
  if (control.multiple) for (const option of control.options) option.selected = options.includes(option);
  else control.selectedIndex = options[0]?.index ?? 0;
  announceChange(control);
}

export const choiceDriver: Driver = {
  matches: (control) => matches(control, `select,:is(${COMBOBOX},${GROUPS}):not(textarea)`),
  read(tree, [element]) {
    if (element instanceof HTMLSelectElement) return [readSelect(tree, element)];
    return matches(element, COMBOBOX) ? readCombobox(tree, element) : readGroup(tree, element);
  },
  set(field, wanted, move) {
    if (opensPopup(field)) return pick(move, field, wanted);
    const { element, choices } = field;
    if (element instanceof HTMLSelectElement) {
      const options = choices.filter(({ label }) => [wanted].flat().includes(label));
      return move.act(() =>
        select(
          element,
          options.map((choice) => choice.element as HTMLOptionElement),
        ),
      );
    }
    const next = nextToPress(field, wanted);
    // No click takes a group of radio buttons back to none, which restoring a form needs.
    if (wanted === '' && next instanceof HTMLInputElement)
      return move.act(() => {
        next.checked = false;
        announceChange(next);
      });
    return next && move.act(() => pointAndClick(next));
  },
};
