// Reads the choices in an open popup, and the chips that stand for those that are held.
import { isDisabled } from '../../../dom/forms.js';
import { ariaName, codeOf, FIELDS, labelText } from '../../../dom/names.js';
import { attribute, hasAttribute, matches, query, rawText } from '../../../dom/node.js';
import { pause } from '../../../dom/pause.js';
import { linesOf } from '../../../dom/text.js';
import { closest, contains, isElement, lineage, nodesOf, surroundings, within } from '../../../dom/tree.js';
import type { View } from '../../../dom/view.js';
import { mentions } from '../../../lexicon/match.js';
import { READING } from '../../../lexicon/words/reading.js';
import { groupBy } from '../../../model/collections.js';
import { tidy } from '../../../model/text.js';
import { saysSomething } from '../../../read/titles.js';
import { OPTIONS } from '../../../scan/aria-choices.js';
import { withoutCount, type Choice } from '../../../scan/field-state.js';
import { CURRENT } from '../../../scan/regions.js';
import { COLUMN_HEADINGS } from '../../../scan/titles.js';
import { click } from '../events.js';
import { viewNow, type Grip } from './grip.js';
import { isVisible, POPUP_PARTS } from './popup.js';

/** The ways in which choices are marked up, from the surest down. The first that a popup has is the one. */
const KINDS = [
  `${OPTIONS},[role=treeitem]`,
  '[role=menuitem]',
  'input:is([type=checkbox i],[type=radio i]),[role=checkbox],[role=radio],[role=switch]',
  '[aria-selected],[aria-pressed]',
  '[role=row]',
  'li',
  '[class*=option i]:not(:has([class*=option i])),[class*=item i]:not(:has([class*=item i]))',
];
const TICKED = '[aria-checked=true],[aria-pressed=true],input:checked';
const STATES_ITSELF = '[aria-checked],[aria-pressed],input:is([type=checkbox i],[type=radio i])';
const CHIPS = '[class*=chip i],[class*=token i],[class*=tag i],[class*=multivalue i],[class*=multi-value i]';
const REMOVES = /^(remove|deselect|unselect)\s+/i;

const bare = (label: string): string => withoutCount(tidy(label)).slice(0, 80).trim();

/** A box has no words of its own, so it takes those of the row that it is in. */
function labelOfOption(view: View, option: Element): string {
  const worded = [...((option as HTMLInputElement).labels ?? []), ...lineage(option, 4)].find((near) =>
    labelText(view, near),
  );
  const texts = worded ? linesOf(view, [worded], { limit: 300 }) : [];
  const text = (worded && labelText(view, worded)) || ariaName(view, option);
  // A count in an element of its own has no brackets to tell it from the label.
  const badge = worded && within(worded, '*', 12).findLast((part) => part !== worded && rawText(part).trim());
  const count = badge && /^\d[\d,.]*$/.exec(rawText(badge).trim())?.[0];
  const name = count && text.endsWith(count) && /\p{L}/u.test(text) ? text.slice(0, -count.length) : text;
  return bare(matches(option, '[role=row]') ? (texts[0] ?? name) : name);
}

export function optionsIn(view: View, layer: Element): Element[] {
  const all = within(layer, KINDS.join(), POPUP_PARTS);
  // A native box is often clipped, inside the label that is drawn for it.
  const isInSight = (option: Element): boolean =>
    isVisible(view, (matches(option, 'input') && lineage(option, 3).find(view.isShown)) || option);
  for (const kind of KINDS) {
    const options = all.filter((option) => matches(option, kind) && view.isRendered(option) && isInSight(option));
    const members = new Set(options);
    const outermost = options.filter(
      (option) =>
        !lineage(option, 4)
          .slice(1)
          .some((near) => members.has(near)),
    );
    if (outermost.length > 0) return outermost;
  }
  return [];
}

/** `isShown` tells whether the control itself shows a label, for choices that do not say whether they are held. */
export function choicesIn(
  view: View,
  layer: Element,
  trustsSelected: boolean,
  isShown: (label: string) => boolean,
): Choice[] {
  const options = optionsIn(view, layer);
  if (options.length === 1 && mentions(rawText(layer), READING.nothingFound)) return [];
  return options.flatMap((element) => {
    const label = labelOfOption(view, element);
    const has = (selector: string): boolean => within(element, selector, 12).length > 0;
    const isMarked = (): boolean =>
      matches(element, CURRENT) ||
      (/\b(selected|checked)\b/.test(codeOf(element)) && !matches(element, '[class*=":"]'));
    const chosen = has(STATES_ITSELF)
      ? has(TICKED)
      : trustsSelected && hasAttribute(element, 'aria-selected')
        ? attribute(element, 'aria-selected') === 'true' || isShown(label)
        : isShown(label) || (trustsSelected && isMarked());
    return label && !isDisabled(element) && !/^\(?select all\)?$/i.test(label) ? { label, element, chosen } : [];
  });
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
export function faceOf(view: View, trigger: Element): Element {
  if (!matches(trigger, 'input') && rawText(trigger).trim()) return trigger;
  const isShared = (near: Element): boolean =>
    matches(near, `form,${COLUMN_HEADINGS}`) ||
    within(near, `${FIELDS},[role=combobox],[aria-haspopup],a[href],table`, 200).some(
      (other) => !contains(other, trigger) && view.isShown(other) && !matches(other, '[tabindex="-1"]'),
    );
  const near = surroundings(trigger, 5);
  const shared = near.findIndex(isShared);
  return near[(shared < 0 ? near.length : shared) - 1] ?? trigger;
}

/** The separate texts that a control shows, leaving out its open list. */
export function textsOn(view: View, face: Element, layer?: Element): string[] {
  const parts = within(face, '*', 200).filter(
    (part) => !(layer && contains(layer, part)) && view.isShown(part) && !closest(part, '[aria-live],[role=status]'),
  );
  const texts = parts.flatMap((part) =>
    part instanceof HTMLInputElement
      ? part.readOnly
        ? part.value
        : []
      : nodesOf(part).flatMap((node) => (isElement(node) ? [] : rawText(node))),
  );
  return texts
    .flatMap((text) => [text, ...text.replace(/^[^:]*:/, '').split(/[,;]/)])
    .map(bare)
    .filter(Boolean);
}

/** A list may leave out what is held. Then a chip stands for it, and the chip's button lets it go. */
export function chipsOn(view: View, face: Element, layer?: Element): Choice[] {
  const isOwn = (part: Element): boolean => !(layer && contains(layer, part));
  const named = within(face, '[aria-label]', 200)
    .filter((button) => isOwn(button) && REMOVES.test(attribute(button, 'aria-label')))
    .map((element) => ({ label: bare(attribute(element, 'aria-label').replace(REMOVES, '')), element, chosen: true }))
    .filter(({ label }) => textsOn(view, face, layer).includes(label));
  if (named.length > 0) return named;
  return within(face, CHIPS, 200).flatMap((chip) => {
    const [texts, [element]] = [
      new Set(textsOn(view, chip).filter(saysSomething)),
      within(chip, 'button,[role=button],svg,[class*=remove i],[class*=close i]', 12).filter((part) => part !== chip),
    ];
    const [label] = texts;
    return label && texts.size === 1 && element && isOwn(chip) && !query(chip, 'input')
      ? { label, element, chosen: true }
      : [];
  });
}

/** Empties a control by the button that it has for that, if it has one. */
export async function pressClear(grip: Grip, control: Element): Promise<boolean> {
  const clears = ':is([aria-label^=clear i],[title^=clear i],[class*=clear i]):not(:has(input),input,.clearfix)';
  const [button] = within(faceOf(viewNow(grip), control), clears, 200).filter((part) => !contains(part, control));
  if (!button) return false;
  grip.act(() => click(button));
  await pause(100);
  return true;
}
