// Reads the choices in an open popup, and the chips that stand for those that are held.
import { attribute, matches, query, rawText } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { mentions } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import { best, groupBy } from '../model/collections.js';
import { tidy } from '../model/text.js';
import { drawnLabelIn, labelsOf, statedName, withoutCount, wordsIn } from '../tree/names.js';
import { looksPressable, type PageTree } from '../tree/page-tree.js';
import { COLUMN_HEADINGS, FIELDS, isChosen, isDisabled, OPTIONS, statedChoice } from '../tree/roles.js';
import {
  childrenOf,
  closest,
  contains,
  isElement,
  lineage,
  nodesOf,
  surroundings,
  unwrapped,
  within,
} from '../tree/structure.js';
import { linesOf } from '../tree/text.js';
import type { Move } from './driver.js';
import { distinct, type Choice } from './field.js';
import { pointAndClick } from './pointer.js';
import { POPUP_PARTS } from './popup.js';

/** The ways in which choices are marked up, from the surest down. The first that a popup has is the one. */
const KINDS = [
  `${OPTIONS},[role=treeitem],[role=listbox] [role=menuitem]`,
  '[role=menuitem]',
  'input:is([type=checkbox i],[type=radio i]),[role=checkbox],[role=radio],[role=switch]',
  '[aria-selected],[aria-pressed]',
  '[role=row]',
  'li',
];
const TICKS = '[aria-checked],[aria-pressed],input:is([type=checkbox i],[type=radio i])';
const CHIPS = '[class*=chip i],[class*=token i],[class*=tag i],[class*=multivalue i],[class*=multi-value i]';
const REMOVES = /^(remove|deselect|unselect)\s+/i;

const bare = (label: string): string => tidy(label).slice(0, 80).trim();

/** A box has no words of its own, so it takes those of the row that it is in. */
function labelOfOption(tree: PageTree, option: Element): string {
  if (matches(option, '[role=row]')) return linesOf(tree, [option], { limit: 300 })[0] ?? '';
  const worded = [...labelsOf(tree, option), ...lineage(option, 3)].find((near) => wordsIn(tree, near));
  return worded ? drawnLabelIn(tree, worded) : statedName(tree, option);
}

/** Where nothing marks the choices, they are the longest run of short texts, side by side, that look made for pressing. */
function unmarkedIn(tree: PageTree, layer: Element): Element[] {
  const isEntry = (part: Element): boolean =>
    /^.{1,80}$/.test(tidy(rawText(part))) && !query(part, FIELDS) && tree.isShown(part);
  const runs = within(layer, '*', 300).map((part) => childrenOf(part, POPUP_PARTS).map(unwrapped).filter(isEntry));
  const isChoice = (part: Element): boolean =>
    matches(part, '[class*=option i],[class*=item i],[tabindex],button') || looksPressable(tree, part);
  return best(runs, (run) => (run[0] && lineage(run[0], 1).some(isChoice) ? run.length : 0)) ?? [];
}

export function optionsIn(tree: PageTree, layer: Element): Element[] {
  const all = within(layer, KINDS.join(), POPUP_PARTS);
  // A native box is often clipped, inside the label that is drawn for it.
  const isInSight = (option: Element): boolean =>
    tree.isShown((matches(option, 'input') && lineage(option, 2).find(tree.isShown)) || option);
  for (const kind of KINDS) {
    const options = all.filter((option) => matches(option, kind) && tree.isRendered(option) && isInSight(option));
    const members = new Set(options);
    const outermost = options.filter(
      (option) =>
        !lineage(option, 4)
          .slice(1)
          .some((near) => members.has(near)),
    );
    if (outermost.length > 0) return outermost;
  }
  return unmarkedIn(tree, layer);
}

/** `isShown` tells whether the control itself shows a label, for choices that do not say whether they are held. */
export function choicesIn(
  tree: PageTree,
  layer: Element,
  trustsSelected: boolean,
  isShown: (label: string) => boolean,
): Choice[] {
  const options = optionsIn(tree, layer);
  if (options.length === 1 && mentions(rawText(layer), READING.nothingFound)) return [];
  const choices = options.flatMap((element) => {
    const label = labelOfOption(tree, element);
    const ticks = within(element, TICKS, 12);
    const isMarked = trustsSelected && isChosen(element);
    const chosen = ticks.length > 0 ? ticks.some(statedChoice) : isMarked || isShown(label);
    const group = statedName(tree, closest(element, '[role=group]') ?? layer);
    return isDisabled(element) || /^\(?select all\)?$/i.test(withoutCount(label))
      ? []
      : { label, group, element, chosen };
  });
  return distinct(choices);
}

/** A menu may mark the choice in force by its styling alone. That may also be a highlight, so it only confirms a press. */
export function standsOut(choices: Choice[], label: string): boolean {
  const looks = groupBy(choices, ({ element }) => attribute(element, 'class'));
  return (
    choices.length > 2 &&
    looks.size === 2 &&
    [...looks.values()].some((alike) => alike.length === 1 && alike[0].label === label)
  );
}

/** The part of the page that is this control's alone, and shows what it holds. */
export function faceOf(tree: PageTree, trigger: Element): Element {
  if (!matches(trigger, 'input') && rawText(trigger).trim()) return trigger;
  const isShared = (near: Element): boolean =>
    matches(near, `form,${COLUMN_HEADINGS}`) ||
    within(near, `${FIELDS},[role=combobox],[aria-haspopup],a[href],table`, 200).some(
      (other) => !contains(other, trigger) && tree.isShown(other) && !matches(other, '[tabindex="-1"]'),
    );
  const near = surroundings(trigger, 4);
  const shared = near.findIndex(isShared);
  return near[(shared < 0 ? near.length : shared) - 1] ?? trigger;
}

/** The separate texts that a control shows, leaving out its open list. */
export function textsOn(tree: PageTree, face: Element, layer?: Element): string[] {
  const parts = within(face, '*', 200).filter(
    (part) => !(layer && contains(layer, part)) && tree.isShown(part) && !closest(part, '[aria-live],[role=status]'),
  );
  const texts = parts.flatMap((part) =>
    part instanceof HTMLInputElement
      ? part.readOnly
        ? part.value
        : []
      : nodesOf(part).flatMap((node) => (isElement(node) ? [] : rawText(node))),
  );
  return texts
    .flatMap((text) => [text, withoutCount(tidy(text)), ...text.replace(/^[^:]*:/, '').split(/[,;]/)])
    .map(bare)
    .filter(Boolean);
}

/** A list may leave out what is held. Then a chip stands for it, and the chip's button lets it go. */
export function chipsOn(tree: PageTree, face: Element, layer?: Element): Choice[] {
  const isOwn = (part: Element): boolean => !(layer && contains(layer, part));
  const named = within(face, '[aria-label]', 200)
    .filter((button) => isOwn(button) && REMOVES.test(attribute(button, 'aria-label')))
    .map((element) => ({ label: bare(attribute(element, 'aria-label').replace(REMOVES, '')), element, chosen: true }))
    .filter(({ label }) => textsOn(tree, face, layer).includes(label));
  if (named.length > 0) return named;
  return within(face, CHIPS, 200).flatMap((chip) => {
    const [texts, [element]] = [
      new Set(
        textsOn(tree, chip)
          .filter((text) => /[\p{L}\d]/u.test(text))
          .map(withoutCount),
      ),
      within(chip, 'button,[role=button],svg,[class*=remove i],[class*=close i]', 12).filter((part) => part !== chip),
    ];
    const [label] = texts;
    return label && texts.size === 1 && element && isOwn(chip) && !query(chip, 'input')
      ? { label, element, chosen: true }
      : [];
  });
}

/** Empties a control by the button that it has for that, if it has one. */
export async function pressClear(move: Move, control: Element): Promise<boolean> {
  const clears = ':is([aria-label^=clear i],[title^=clear i],[class*=clear i]):not(:has(input),input,.clearfix)';
  const [button] = within(faceOf(move.treeNow(), control), clears, 200).filter((part) => !contains(part, control));
  if (!button) return false;
  move.act(() => pointAndClick(button));
  await pause(100);
  return true;
}
