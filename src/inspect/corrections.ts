// What an owner has said that a picked element should be, as hints and exclusions.
import { elementsOf } from '../controls/field.js';
import { hasLabel } from '../detect/hints/label.js';
import { containerOf, signatureOf, type Item } from '../detect/list/repeats.js';
import { fieldsOf, type Page } from '../detect/page.js';
import { isValidSelector, matches, queryAll, tagOf } from '../dom/node.js';
import type { Hint, HintKind } from '../model/hint.js';
import { countsOn } from '../model/paths.js';
import { split } from '../model/settings.js';
import { tidy } from '../model/text.js';
import { labelsOf } from '../tree/names.js';
import { childrenOf, contains, lineage, within } from '../tree/structure.js';
import { partsOfField } from './hiding.js';
import { itemsAround } from './items-around.js';
import { selectControls, selectField, selectorFor, type Elements, type Selected } from './selector.js';

export type Intent = Exclude<HintKind, 'result'> | 'hidden';

export interface Correction {
  id: string;
  as: HintKind | 'hidden';
  /** Empty where only its position tells the element apart. */
  for: string;
  label?: string;
  paths?: string;
  name?: string;
  description?: string;
  /** How many elements the selector matched, by the path and query of each page on which it was tried. */
  checked: Record<string, number>;
}

type Target = Pick<Correction, 'as' | 'for' | 'label' | 'paths'>;

const MOST_CHECKED = 10;

const PRESSABLE = 'a,button,[role=button],[role=link],input,select,textarea,[onclick]';

const pressableAt = (element: Element): Element =>
  lineage(element, 4).find((near) => matches(near, PRESSABLE)) ?? element;

function resultsAt(element: Element): Target {
  const items = itemsAround(element);
  const heads = items.map(([first]) => first) as Elements;
  const containers = [...new Set(items.flatMap((item) => containerOf(item) ?? []))];
  const list = containers.length > 1 ? undefined : selectorFor([containers[0] ?? element]);
  if (list || items.length === 0) return { as: 'results', for: list ?? '' };
  return { as: 'result', for: selectorFor(heads, { isChanging: true }) ?? '' };
}

/** The same control in each result. */
function openersLike({ list }: Page, control: Element): Elements {
  const rows = list?.holds(control) ? list.items : itemsAround(control);
  const twinsIn = (row: Item): Element[] =>
    row
      .flatMap((part) => within(part, CSS.escape(tagOf(control))))
      .filter((each) => signatureOf(each) === signatureOf(control));
  const place = rows.map((row) => twinsIn(row).indexOf(control)).find((index) => index >= 0) ?? 0;
  return [...new Set([control, ...rows.flatMap((row) => twinsIn(row)[place] ?? [])])] as Elements;
}

/** The control that a label or a part belongs to, or the group that a link or a chip is one of. */
function fieldAt(page: Page, element: Element): Selected | undefined {
  const own = fieldsOf(page).find((field) =>
    [...elementsOf(field), ...labelsOf(page.tree, field.element)].some((part) => contains(part, element)),
  );
  if (own) return selectField(page.tree, partsOfField(own), own);
  const isChoice = matches(pressableAt(element), PRESSABLE) || childrenOf(element, 2).length < 2;
  const group = lineage(pressableAt(element), 4)
    .slice(1)
    .find((near) => childrenOf(near, 2).length > 1);
  return { for: selectorFor([(isChoice && group) || element]) ?? '' };
}

export function targetFor(intent: Intent, page: Page, element: Element): Target {
  const control = pressableAt(element);
  const pressing = (controls: Elements, isChanging: boolean): Target => ({
    as: intent,
    for: '',
    ...selectControls(page.tree, controls, { isChanging }),
  });
  // What widens exposure counts only where the owner has seen it, until they say otherwise.
  const paths = page.tree.url.pathname;
  switch (intent) {
    case 'results':
      return resultsAt(element);
    case 'open':
      return { ...pressing(openersLike(page, control), true), paths };
    case 'next':
    case 'previous':
    case 'submit':
      return pressing([control], true);
    case 'safe':
      return { ...pressing([control], false), paths };
    case 'field':
      return { as: intent, for: '', ...fieldAt(page, element) };
    default:
      return { as: intent, for: selectorFor([element]) ?? '' };
  }
}

/** Equal for corrections that say the same. */
export const keyOf = ({ as, for: selector, label, paths, name, description }: Target & Partial<Correction>): string =>
  [as, selector, label, split(paths ?? '').join(' '), name, description].map((part) => tidy(part ?? '')).join('\n');

export const isHint = (correction: Correction): correction is Correction & Hint =>
  correction.as !== 'hidden' && correction.for !== '';

/** An `exclude` that is no selector would turn every tool off. */
export const exclusionOf = (corrections: Correction[]): string =>
  corrections.flatMap((each) => (each.as === 'hidden' && isValidSelector(each.for) ? each.for : [])).join(', ');

/** The correction with what it matches on this page, if it counts here. */
export function checkedOn({ tree, inventory }: Page, correction: Correction): Correction {
  const { pathname, search } = tree.url;
  if (!countsOn(split(correction.paths ?? ''), pathname)) return correction;
  const found = isValidSelector(correction.for)
    ? inventory.roots.flatMap((root) => queryAll(root, correction.for))
    : [];
  const count = found.filter((element) => !correction.label || hasLabel(tree, element, correction.label)).length;
  const checked = Object.entries({ ...correction.checked, [pathname + search]: count }).slice(-MOST_CHECKED);
  return { ...correction, checked: Object.fromEntries(checked) };
}
