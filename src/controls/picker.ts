// Leaves a list that opens from a control holding exactly the wanted choices.
import { attribute, isConnected, matches } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { failed, refused } from '../model/answer.js';
import type { Value } from '../model/schema.js';
import { closestFirst } from '../model/similar.js';
import { countIn, isYear, withoutCount } from '../tree/names.js';
import type { PageTree } from '../tree/page-tree.js';
import { closest, contains, holderOfWords, lineage, within } from '../tree/structure.js';
import { notKept, until, type Move, type ReadBack } from './driver.js';
import { findChoice, meansAll, type Choice, type Field } from './field.js';
import { type } from './keyboard.js';
import { chipsOn, choicesIn, faceOf, optionsIn, pressClear, standsOut, textsOn } from './options.js';
import { hover, pointAndClick } from './pointer.js';
import { Popup, POPUP_PARTS } from './popup.js';

const MOST_ALLOWED = 20;
const MOST_SCROLLS = 60;
const SUGGESTING_MS = 1500;
const TICKING_MS = 500;
const TEXT_BOX = 'input:is(:not([type]),[type=text i],[type=search i]):not([readonly])';

/** Some lists show that they take several values only once they are open. */
export const seenTakingSeveral = new WeakSet<Element>();

class Picker {
  readonly popup: Popup;
  /** Every label that has come into view. */
  readonly seen = new Set<string>();
  #trustsSelected: boolean | undefined;
  #typedIn: HTMLInputElement | undefined;
  #typed = '';

  constructor(
    readonly move: Move,
    readonly trigger: Element,
  ) {
    this.popup = new Popup(move, trigger, optionsIn);
  }

  shows(label: string, tree = this.move.treeNow()): boolean {
    const { trigger, popup } = this;
    const typed = trigger instanceof HTMLInputElement && !this.#typedIn ? trigger.value : [];
    return [typed, textsOn(tree, faceOf(tree, trigger), popup.layer)].flat().includes(label);
  }

  choices(tree = this.move.treeNow()): Choice[] {
    const { layer } = this.popup;
    const face = faceOf(tree, this.trigger);
    const shown = textsOn(tree, face, layer);
    const listed = layer
      ? choicesIn(
          tree,
          layer,
          this.#trustsSelected ?? true,
          (label) => shown.includes(label) || (shown.includes(withoutCount(label)) && !isYear(countIn(label))),
        )
      : [];
    const chips = chipsOn(tree, face, layer).filter(({ label }) => !findChoice(listed, label));
    for (const { label } of listed) this.seen.add(label);
    return [...listed, ...chips];
  }

  async open(label = ''): Promise<void> {
    const { move, trigger } = this;
    const suggest = label && matches(trigger, TEXT_BOX) ? () => this.#type(trigger, label) : undefined;
    const isOpen = await this.popup.open(suggest);
    if (!isOpen && !suggest)
      throw failed('effect_not_observed', `The choices of ${move.name} did not open.`, { field: move.name });
    this.#trustsSelected ??= await this.#selectedMeansHeld();
  }

  isEverything(label: string): boolean {
    return meansAll({ labels: [this.move.name] }, { label }) || /^(none|-+)$/i.test(label);
  }

  takesSeveral(): boolean {
    const { layer } = this.popup;
    // A menu's ticks may exclude one another, as those of an order do.
    const signs = `[aria-multiselectable=true]${matches(this.trigger, '[role=combobox]') ? ',[role=menuitemcheckbox]' : ''}`;
    return layer !== undefined && within(layer, signs, POPUP_PARTS).length > 0;
  }

  /** Brings a choice into view, by typing its label or by scrolling to it. */
  async reveal(label: string): Promise<Choice | undefined> {
    const { move, popup, trigger } = this;
    const find = (tree?: PageTree): Choice | undefined => findChoice(this.choices(tree), label);
    const [box] = [trigger, ...(popup.layer ? within(popup.layer, TEXT_BOX, POPUP_PARTS) : [])].filter((each) =>
      matches(each, TEXT_BOX),
    );
    if (find()) return find();
    if (!box || !this.#typedIn) await this.#scrollUntil(find);
    if (find() || !box) return find();
    move.act(() => this.#type(box, label));
    return until(move, SUGGESTING_MS, find);
  }

  /** Returns once the page has taken the press in, or has had time to. */
  async toggle({ label, element, chosen }: Choice): Promise<void> {
    const { move, popup } = this;
    // Lists attach their handlers to a choice's innermost part as often as to the choice itself.
    const [box] = within(element, 'input:is([type=checkbox i],[type=radio i]),a[href],button', 4);
    const words = holderOfWords(element);
    const target = (matches(element, 'li:not([role]),[role=row]') && !closest(words, 'label') && box) || words;
    move.act(() => pointAndClick(target));
    await until(
      move,
      TICKING_MS,
      (tree) => !popup.isOpen(tree) || findChoice(this.choices(tree), label)?.chosen !== chosen,
    );
    await pause(50);
  }

  /** Takes back what was typed to find a choice, unless the page has put something else there. */
  untype(original: string): void {
    const box = this.#typedIn;
    this.#typedIn = undefined;
    if (box && isConnected(box) && box.value === this.#typed)
      this.move.act(() => type(box, box === this.trigger ? original : ''));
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
      lineage(first.element).find(
        (near) =>
          contains(layer, near) &&
          near.scrollHeight > near.clientHeight + 20 &&
          this.move.treeNow().styleOf(near)('overflow-y') !== 'visible',
      );
    for (let turn = 0; scroller && turn < MOST_SCROLLS && !find(); turn++) {
      const top = turn * scroller.clientHeight * 0.9;
      if (top > scroller.scrollHeight) return;
      this.move.act(() => scroller.scrollTo({ top, behavior: 'instant' }));
      await pause(50);
    }
  }

  /** In some lists `aria-selected` only marks the choice under the pointer. */
  async #selectedMeansHeld(): Promise<boolean> {
    const { move, popup } = this;
    const options = popup.layer ? optionsIn(move.treeNow(), popup.layer) : [];
    const other = options.findLast((option) => attribute(option, 'aria-selected') === 'false');
    if (!other) return true;
    move.act(() => hover(other));
    return !(await until(move, 60, () => attribute(other, 'aria-selected') === 'true'));
  }
}

/** The wanted labels as the page spells them. Nothing is pressed unless all are there. */
async function spell(picker: Picker, labels: string[]): Promise<string[]> {
  const { move } = picker;
  const spelt: string[] = [];
  for (const label of labels) {
    const choice = await picker.reveal(label);
    if (!choice && picker.seen.size === 0)
      throw failed('effect_not_observed', `${move.name} showed no choices.`, { field: move.name });
    if (!choice) {
      const allowed = closestFirst(label, [...picker.seen]).slice(0, MOST_ALLOWED);
      throw refused('invalid_input', `${move.name} must be one of the allowed choices.`, { field: move.name, allowed });
    }
    if (!choice.chosen && move.isCommand(choice))
      throw refused('withheld', 'That choice reads like a command that changes something.', { field: move.name });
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
      .find(
        ({ label, chosen }) => chosen && !labels.includes(label) && !pressed.has(label) && !picker.isEverything(label),
      );
    if (!extra) break;
    await picker.toggle(extra);
    pressed.add(extra.label);
  }
  return pressed.size > 0;
}

export async function pick(move: Move, { element, type: kind }: Field, wanted: Value): Promise<ReadBack> {
  // A box that cannot be typed in may give way to the value, so the combobox around it is pressed.
  const picker = new Picker(move, (matches(element, '[readonly]') && closest(element, '[role=combobox]')) || element);
  const { popup } = picker;
  const given = [wanted].flat().map(String).filter(Boolean);

  const original = element instanceof HTMLInputElement ? element.value : '';
  try {
    const wasCleared = given.length === 0 && (await pressClear(move, element));
    await picker.open(given[0]);
    if (picker.takesSeveral()) seenTakingSeveral.add(element);
    const isList = kind === 'many' || given.length > 1;
    const takesSeveral = isList || seenTakingSeveral.has(element);
    const held = (): string[] => picker.choices().flatMap(({ label, chosen }) => (chosen ? label : []));
    const before = held();
    const earlier = takesSeveral ? before : before[0];
    const everything = given.length === 0 && picker.choices().find(({ label }) => picker.isEverything(label));
    const labels = everything && !takesSeveral ? [everything.label] : await spell(picker, given);
    // Only what the page has shown to be held is reported, as the page spells it.
    const valueOf = (shown: string[]): Value => (isList ? shown : (shown[0] ?? ''));
    const hasPressed = await adjust(picker, labels, takesSeveral);
    if (hasPressed && !takesSeveral && move.isLeaving()) return { value: valueOf(everything ? [] : labels), earlier };
    if (hasPressed) {
      await popup.confirm();
      await popup.close();
      const showsItAlone = (tree: PageTree): boolean =>
        picker.shows(labels[0] ?? '', tree) && !before.some((label) => picker.shows(label, tree));
      if (!takesSeveral && (await until(move, TICKING_MS, showsItAlone)))
        return { value: valueOf(everything ? [] : labels), earlier };
      // What was ticked may have been dropped as the list closed.
      await picker.open();
    }
    const isExtra = (label: string): boolean => !labels.includes(label) && !picker.isEverything(label);
    // One that has kept the earlier choice beside the new one takes several after all.
    if (!takesSeveral && held().length > 1 && held().some(isExtra)) {
      seenTakingSeveral.add(element);
      await adjust(picker, labels, true);
    }
    const after = held();
    if (labels.length > 1 && after.join() === labels.at(-1))
      throw failed('effect_not_observed', `${move.name} holds one choice at a time, and now holds ${after.join()}.`, {
        field: move.name,
      });
    const isHeld = async (label: string): Promise<boolean> =>
      picker.shows(label) ||
      Boolean((await picker.reveal(label))?.chosen) ||
      (hasPressed && standsOut(picker.choices(), label));
    for (const label of labels) if (!after.includes(label) && !(await isHeld(label))) throw notKept(move.name);
    if (after.some(isExtra)) throw notKept(move.name);
    if (labels.length > 1) seenTakingSeveral.add(element);
    return { value: valueOf(everything ? [] : labels), earlier, wasSo: !hasPressed && !wasCleared };
  } finally {
    picker.untype(original);
    await popup.close();
  }
}
