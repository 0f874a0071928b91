// Leaves a list that opens from a control holding exactly the wanted choices.
import { commandIn, judgeLink } from '../../../classify/link-rules.js';
import { attribute, isConnected, matches } from '../../../dom/node.js';
import { pause } from '../../../dom/pause.js';
import { childrenOf, contains, lineage, within } from '../../../dom/tree.js';
import type { View } from '../../../dom/view.js';
import { beginsWith } from '../../../lexicon/match.js';
import { failed, refused } from '../../../model/answer.js';
import type { Value } from '../../../model/schema.js';
import { closestFirst } from '../../../model/similar.js';
import type { Choice, FieldState } from '../../../scan/field-state.js';
import type { ReadBack } from '../../../scan/widget.js';
import { seenTakingSeveral } from '../../../widgets/combobox.js';
import { findChoice } from '../choices.js';
import { click, hover, type } from '../events.js';
import { notKept, until, viewNow, type Grip } from './grip.js';
import { chipsOn, choicesIn, faceOf, optionsIn, pressClear, standsOut, textsOn } from './options.js';
import { Popup, POPUP_PARTS } from './popup.js';

const MOST_ALLOWED = 20;
const MOST_SCROLLS = 60;
const SUGGESTING_MS = 1500;
const TICKING_MS = 500;
const TEXT_BOX = 'input:is(:not([type]),[type=text i],[type=search i]):not([readonly])';

class Picker {
  readonly popup: Popup;
  /** Every label that has come into view. */
  readonly seen = new Set<string>();
  #trustsSelected: boolean | undefined;
  #typedIn: HTMLInputElement | undefined;
  #typed = '';

  constructor(
    readonly grip: Grip,
    readonly trigger: Element,
  ) {
    this.popup = new Popup(grip, trigger, optionsIn);
  }

  shows(label: string, view = viewNow(this.grip)): boolean {
    const { trigger, popup } = this;
    const typed = trigger instanceof HTMLInputElement && !this.#typedIn ? trigger.value : [];
    return [typed, textsOn(view, faceOf(view, trigger), popup.layer)].flat().includes(label);
  }

  choices(view = viewNow(this.grip)): Choice[] {
    const { layer } = this.popup;
    const face = faceOf(view, this.trigger);
    const shown = textsOn(view, face, layer);
    const listed = layer ? choicesIn(view, layer, this.#trustsSelected ?? true, (label) => shown.includes(label)) : [];
    const chips = chipsOn(view, face, layer).filter(({ label }) => !findChoice(listed, label));
    for (const { label } of listed) this.seen.add(label);
    return [...listed, ...chips];
  }

  async open(label = ''): Promise<void> {
    const { grip, trigger } = this;
    const suggest = label && matches(trigger, TEXT_BOX) ? () => this.#type(trigger, label) : undefined;
    const isOpen = await this.popup.open(suggest);
    if (!isOpen && !suggest)
      throw failed('effect_not_observed', `The choices of ${grip.name} did not open.`, { field: grip.name });
    this.#trustsSelected ??= await this.#selectedMeansHeld();
  }

  takesSeveral(): boolean {
    const { layer } = this.popup;
    // A menu's ticks may exclude one another, as those of an order do.
    const signs = `[aria-multiselectable=true]${matches(this.trigger, '[role=combobox]') ? ',[role=menuitemcheckbox]' : ''}`;
    return layer !== undefined && within(layer, signs, POPUP_PARTS).length > 0;
  }

  /** Brings a choice into view, by typing its label or by scrolling to it. */
  async reveal(label: string): Promise<Choice | undefined> {
    const { grip, popup, trigger } = this;
    const find = (view?: View): Choice | undefined => findChoice(this.choices(view), label);
    const [box] = [trigger, ...(popup.layer ? within(popup.layer, TEXT_BOX, POPUP_PARTS) : [])].filter((each) =>
      matches(each, TEXT_BOX),
    );
    if (find()) return find();
    if (!box || !this.#typedIn) await this.#scrollUntil(find);
    if (find() || !box) return find();
    grip.act(() => this.#type(box, label));
    return until(grip, SUGGESTING_MS, find);
  }

  /** Returns once the page has taken the press in, or has had time to. */
  async toggle({ label, element, chosen }: Choice): Promise<void> {
    const { grip, popup } = this;
    // Lists attach their handlers to a choice's innermost part as often as to the choice itself.
    const [box] = within(element, 'input:is([type=checkbox i],[type=radio i]),a[href],button', 4);
    const target = matches(element, 'li:not([role]),[role=row]')
      ? (box ?? childrenOf(element, 1)[0] ?? element)
      : element;
    grip.act(() => click(target));
    await until(
      grip,
      TICKING_MS,
      (view) => !popup.isOpen(view) || findChoice(this.choices(view), label)?.chosen !== chosen,
    );
    await pause(50);
  }

  /** Takes back what was typed to find a choice, unless the page has put something else there. */
  untype(original: string): void {
    const box = this.#typedIn;
    this.#typedIn = undefined;
    if (box && isConnected(box) && box.value === this.#typed)
      this.grip.act(() => type(box, box === this.trigger ? original : ''));
  }

  /** The choice that was typed for is now the box's own value. */
  keepTyped(): void {
    this.#typedIn = undefined;
  }

  #type(box: Element, label: string): void {
    [this.#typedIn, this.#typed] = [box as HTMLInputElement, label];
    type(box, label);
  }

  async #scrollUntil(find: () => unknown): Promise<void> {
    const [first] = this.choices();
    const { layer } = this.popup;
    const scroller =
      first &&
      layer &&
      lineage(first.element, 6).find(
        (near) =>
          contains(layer, near) &&
          near.scrollHeight > near.clientHeight + 20 &&
          viewNow(this.grip).styleOf(near)('overflow-y') !== 'visible',
      );
    for (let turn = 0; scroller && turn < MOST_SCROLLS && !find(); turn++) {
      const top = turn * scroller.clientHeight * 0.9;
      if (top > scroller.scrollHeight) return;
      this.grip.act(() => scroller.scrollTo({ top, behavior: 'instant' }));
      await pause(50);
    }
  }

  /** In some lists `aria-selected` only marks the choice under the pointer. */
  async #selectedMeansHeld(): Promise<boolean> {
    const { grip, popup } = this;
    const options = popup.layer ? optionsIn(viewNow(grip), popup.layer) : [];
    const other = options.findLast((option) => attribute(option, 'aria-selected') === 'false');
    if (!other) return true;
    grip.act(() => hover(other));
    return !(await until(grip, 60, () => attribute(other, 'aria-selected') === 'true'));
  }
}

function refuseIfCommand({ name, page }: Grip, { label, element }: Choice): void {
  const acts = within(element, 'a[href],button:not([role]),[role=menuitem]', 4).some((part) =>
    judgeLink(page, part, 'control'),
  );
  if (commandIn(label, true) || acts)
    throw refused('withheld', 'That choice reads like a command that changes something.', { field: name });
}

/** The wanted labels as the page spells them. Nothing is pressed unless all are there. */
async function spell(picker: Picker, labels: string[]): Promise<string[]> {
  const { grip } = picker;
  const spelt: string[] = [];
  for (const label of labels) {
    const choice = await picker.reveal(label);
    if (!choice) {
      const allowed = closestFirst(label, [...picker.seen]).slice(0, MOST_ALLOWED);
      throw refused('invalid_input', `${grip.name} must be one of the allowed choices.`, { field: grip.name, allowed });
    }
    if (!choice.chosen) refuseIfCommand(grip, choice);
    spelt.push(choice.label);
  }
  return spelt;
}

/** Presses each choice that is not as wanted, once. Returns whether there was any. */
async function adjust(picker: Picker, labels: string[], takesSeveral: boolean): Promise<boolean> {
  const pressed = new Set<string>();
  for (const label of labels) {
    await picker.open(label);
    const choice = await picker.reveal(label);
    if (!choice || choice.chosen) continue;
    await picker.toggle(choice);
    pressed.add(label);
    if (takesSeveral) picker.untype('');
    else picker.keepTyped();
  }
  while (takesSeveral || labels.length === 0) {
    await picker.open();
    const extra = picker
      .choices()
      .find(({ label, chosen }) => chosen && !labels.includes(label) && !pressed.has(label) && !isEverything(label));
    if (!extra) break;
    await picker.toggle(extra);
    pressed.add(extra.label);
  }
  return pressed.size > 0;
}

const isEverything = (label: string): boolean => beginsWith(label, 'all') || /^(none|-+)$/i.test(label);

export async function pick(grip: Grip, { element, type: kind }: FieldState, wanted: Value): Promise<ReadBack> {
  const picker = new Picker(grip, element);
  const { popup } = picker;
  const given = [wanted].flat().map(String).filter(Boolean);

  const original = element instanceof HTMLInputElement ? element.value : '';
  try {
    const wasCleared = given.length === 0 && (await pressClear(grip, element));
    await picker.open(given[0]);
    if (picker.takesSeveral()) seenTakingSeveral.add(element);
    const takesSeveral = kind === 'many' || seenTakingSeveral.has(element);
    const held = (): string[] => picker.choices().flatMap(({ label, chosen }) => (chosen ? label : []));
    const before = held();
    const earlier = takesSeveral ? before : before[0];
    const everything = given.length === 0 && picker.choices().find(({ label }) => isEverything(label));
    const labels = everything && !takesSeveral ? [everything.label] : await spell(picker, given);
    const hasPressed = await adjust(picker, labels, takesSeveral);
    if (hasPressed) {
      await popup.confirm();
      await popup.close();
      const showsItAlone = (view: View): boolean =>
        picker.shows(labels[0] ?? '', view) && !before.some((label) => picker.shows(label, view));
      if (!takesSeveral && (await until(grip, TICKING_MS, showsItAlone))) return { value: wanted, earlier };
      // What was ticked may have been dropped as the list closed.
      await picker.open();
    }
    const after = held();
    const isHeld = async (label: string): Promise<boolean> =>
      picker.shows(label) ||
      Boolean((await picker.reveal(label))?.chosen) ||
      (hasPressed && standsOut(picker.choices(), label));
    for (const label of labels) if (!after.includes(label) && !(await isHeld(label))) throw notKept(grip.name);
    if (after.some((label) => !labels.includes(label) && !isEverything(label))) throw notKept(grip.name);
    return { value: wanted, earlier, wasSo: !hasPressed && !wasCleared };
  } finally {
    picker.untype(original);
    await popup.close();
  }
}
