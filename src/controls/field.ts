// One thing that can be set, as a driver has read it from the tree.
import { attribute, matches } from '../dom/node.js';
import { beginsWith, fold, mentions } from '../lexicon/match.js';
import { groupBy } from '../model/collections.js';
import type { PropertySchema, Value } from '../model/schema.js';
import { countIn, isYear, withoutCount } from '../tree/names.js';
import { isInExcluded, type PageTree } from '../tree/page-tree.js';
import { isChosen, isDisabled } from '../tree/roles.js';
import { choiceLabel } from '../tree/titles.js';

export interface Choice {
  label: string;
  element: Element;
  chosen: boolean;
  /** The title of the group that it is in, where a list has several. */
  group?: string;
  /** The number of results that the page shows beside it. */
  count?: number;
}

export type Bounds = Pick<
  PropertySchema,
  'minimum' | 'maximum' | 'multipleOf' | 'minLength' | 'maxLength' | 'pattern' | 'format'
>;

/**
 * How the page draws a field.
 * - `box`, `slider` and `toggle` are one control. A `date-box` takes a date in the page's own format, and `segments` in parts.
 * - The choices of a `group`, of `sections` and of `links` are controls of their own. Several sections may be open at once.
 * - Those of a `select`, `combobox` or `menu` are in a popup. A menu shows its value only while it is open.
 */
export type FieldKind =
  | 'box'
  | 'slider'
  | 'toggle'
  | 'date-box'
  | 'segments'
  | 'group'
  | 'sections'
  | 'links'
  | 'select'
  | 'combobox'
  | 'menu';

export interface Field {
  kind: FieldKind;
  type: 'text' | 'number' | 'boolean' | 'one' | 'many';
  element: Element;
  /** Everything that the page calls it, the best name first. */
  labels: string[];
  /** Empty for one that shows its choices only when it is opened. */
  choices: Choice[];
  value: Value | undefined;
  bounds?: Bounds;
  required?: boolean;
  /** Present on a list of which only opening it can tell whether it takes one choice or several. */
  mayTakeSeveral?: true;
  /** Present on a table's sort column and sort direction. */
  sorts?: 'column' | 'direction';
  /** Present on one end of a range. `label` names the whole range. */
  range?: { end: 'min' | 'max'; label: string; other?: Element };
  /** Present on a checkbox that stands with others under a title. */
  setLabel?: string;
  /** The button that shows its further choices. */
  more?: Element;
  /** Present on a search's box, which keeps the focus so that its hits stay open. */
  isQuery?: true;
}

const MOST_LABEL_CHARS = 80;

/** Words that tell how a control is used or how it stands, and not what it is for. */
export const ASKS = /^((please|click to) )?(select(ed)?|choose)\b/i;

export const labelOf = (field: Field): string => field.labels[0] ?? '';

/** Whether a call follows its choices one by one, as links. */
export const isSetByLinks = ({ kind }: Field): boolean => kind === 'links';

export const isSlider = ({ kind }: Field): boolean => kind === 'slider';

/** Whether only opening it tells what its choices are. */
export const opensPopup = ({ kind }: Field): boolean => kind === 'combobox' || kind === 'menu';

/** Whether it has enough choices to be worth offering. */
export const hasChoices = (field: Field): boolean =>
  opensPopup(field) || field.choices.length >= (field.kind === 'select' ? 2 : 1);

export const elementsOf = ({ element, choices, kind }: Field): Element[] =>
  kind === 'select' || kind === 'menu' ? [element] : [element, ...choices.map((choice) => choice.element)];

export const asRange = (field: Field, label: string): Field[] =>
  (['min', 'max'] as const).map((end) => ({ ...field, range: { end, label } }));

/** Labels are all that an agent has. Counts are dropped, and equal labels are told apart as a person would. */
export function distinct(all: Choice[]): Choice[] {
  const choices = all.filter(({ label }) => label);
  const counts = choices.flatMap(({ label }) => countIn(label) ?? []);
  // "Dune (1984)" has a year. Among other counts, a like number is one too.
  const areYears = counts.every(isYear);
  const short = (label: string): string => (areYears ? label : withoutCount(label)).slice(0, MOST_LABEL_CHARS).trim();
  const twins = groupBy(choices, ({ label }) => short(label));
  const seen = new Map<string, number>();
  return choices.map((choice) => {
    const hasTwin = (twins.get(short(choice.label))?.length ?? 0) > 1;
    const label = short(choice.label) + (hasTwin && choice.group ? ` (${choice.group.slice(0, 40)})` : '');
    const nth = (seen.get(label) ?? 0) + 1;
    seen.set(label, nth);
    // "1.2k" and "100+" are not exact.
    const stated = areYears || /[k+]\s*\S$/i.test(choice.label) ? undefined : countIn(choice.label);
    const count =
      stated && /^(\d+|\d{1,3}([.,\s]\d{3})+)$/.test(stated.trim()) ? Number(stated.replace(/\D/g, '')) : choice.count;
    return { ...choice, label: nth > 1 ? `${label} #${nth}` : label, ...(count !== undefined && { count }) };
  });
}

export function withChoices(base: Pick<Field, 'kind' | 'element' | 'labels'>, all: Choice[], many = false): Field {
  const choices = distinct(all);
  const chosen = choices.filter((choice) => choice.chosen).map((choice) => choice.label);
  // A mark that every link has says nothing.
  const isVoid = base.kind === 'links' && chosen.length > 1 && chosen.length === choices.length;
  if (isVoid)
    return withChoices(
      base,
      all.map((choice) => ({ ...choice, chosen: false })),
      many,
    );
  return { ...base, type: many ? 'many' : 'one', choices, value: many ? chosen : chosen[0] };
}

export function countsOf(choices: Choice[]): Record<string, number> | undefined {
  const counted = choices.flatMap(({ label, count }): [string, number][] =>
    count === undefined ? [] : [[label, count]],
  );
  return counted.length > 0 ? Object.fromEntries(counted) : undefined;
}

/** The choices that these elements are. */
export const choicesAmong = (tree: PageTree, members: Element[]): Choice[] =>
  members
    // A native box may be hidden behind the label that is drawn for it.
    .filter((member) => !isDisabled(member) && (matches(member, 'input') || !tree.isAbsent(member)))
    .filter((member) => !isInExcluded(tree, member))
    .map((element) => ({ label: choiceLabel(tree, element), element, chosen: isChosen(element) }));

/** Whether a choice lifts its filter, as "All brands" does, and the brand "All Saints" does not. */
export function meansAll(
  { labels }: Pick<Field, 'labels'>,
  { label, element }: Pick<Choice, 'label'> & Partial<Choice>,
): boolean {
  if (element && matches(element, ':is(option,input)[value=""]')) return true;
  if (!beginsWith(label, 'all')) return false;
  const rest = label.replace(/^\S+\s*/, '');
  const stems = fold(labels.join(' ')).match(/\S{3,4}(?=\S*)/g) ?? [];
  return (
    !/^\p{Lu}/u.test(rest) ||
    mentions(rest, 'results', 'category', 'facet', 'price') ||
    stems.some((stem) => stem.length > 3 && fold(rest).includes(stem)) ||
    (element !== undefined && /^(0|-1|all|any|\*)$/i.test(attribute(element, 'value')))
  );
}

/** Checkboxes as one set. */
export function setOf([first, ...others]: [Field, ...Field[]], label: string): Field {
  const choices = [first, ...others].map((box) => ({
    label: labelOf(box),
    element: box.element,
    chosen: box.value === true,
  }));
  return withChoices({ kind: 'group', element: first.element, labels: [label] }, choices, true);
}

/** A page may trim text or change its case. */
const loosely = (text: Value | undefined): string =>
  String(text ?? '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();

export function findChoice<Labelled extends Pick<Choice, 'label'>>(
  choices: Labelled[],
  label: string,
): Labelled | undefined {
  return (
    choices.find((choice) => choice.label === label) ??
    choices.find((choice) => loosely(choice.label) === loosely(label))
  );
}

export function holds({ kind, type, value, labels, choices }: Field, wanted: Value): boolean {
  if (Array.isArray(wanted))
    return Array.isArray(value) && value.length === wanted.length && wanted.every((label) => value.includes(label));
  if (kind === 'sections') return choices.some(({ label, chosen }) => chosen && label === wanted);
  if (kind === 'combobox') {
    // It may show its name beside the value. "New York" still does not hold "York".
    const shown = String(value ?? '');
    const parts = [shown, ...labels.map((label) => shown.replace(label, '')), shown.replace(/.*:/, '')];
    return parts.some((part) => fold(part) === fold(String(wanted)));
  }
  return type === 'text' || wanted === '' ? loosely(value) === loosely(wanted) : value === wanted;
}

/** The next thing to press. What is wanted comes first, because pressing it may release the others. */
export function nextToPress({ type, element, choices }: Field, wanted: Value): Element | undefined {
  if (type === 'boolean') return element;
  const labels = [wanted].flat();
  const missing = choices.find(({ label, chosen }) => !chosen && labels.includes(label));
  // A lone choice that is pressed again lets go.
  const isExtra = ({ label, chosen }: Choice): boolean => chosen && !labels.includes(label);
  return (missing ?? (type === 'many' || wanted === '' ? choices.find(isExtra) : undefined))?.element;
}
