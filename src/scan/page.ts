import { isWeb } from '../dom/address.js';
import { formOf, inputType } from '../dom/forms.js';
import { HEADINGS } from '../dom/names.js';
import { attribute, matches, query, rawText } from '../dom/node.js';
import { where, type Steps } from '../dom/steps.js';
import { TimeLimit } from '../dom/time-limit.js';
import { closest, within } from '../dom/tree.js';
import { isInExcluded, type View } from '../dom/view.js';
import { walk, type Inventory } from '../dom/walk.js';
import { groupBy, memoize, once } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import { hasControls, type Field } from './field.js';
import { findFields, isWidgetButton } from './find-fields.js';
import { formFacts, type FormFacts } from './forms.js';
import type { Hints } from './hints.js';
import { labellerOf, type Labeller } from './labels.js';
import { addressOf, linkOf, showsSignedIn, type Link } from './links.js';
import { findList } from './list/find-list.js';
import type { ResultList, SeenLists } from './list/result-list.js';
import { findPager, type Pager } from './pager/find-pager.js';
import type { ControlWidget, Widget } from './widget.js';

/** What a page holds, before anything is decided about it. What only some calls need is worked out on demand. */
export interface Page {
  view: View;
  inventory: Inventory;
  labeller: Labeller;
  /** The widgets by which its controls were read. */
  widgets: ControlWidget[];
  list: ResultList | undefined;
  pager: Pager | undefined;
  hints: Hints | undefined;
  forms: FormFacts[];
  /** Fields outside any form. */
  looseFields: Field[];
  /** Fields that are known by their place beside the results: facet links, headings and menu buttons. */
  placedFields: Field[];
  /** Controls that come with each result, such as a row's checkbox or a card's quantity. */
  rowControls: Element[];
  link(element: Element): Link;
  isSignedIn(): boolean;
  partial: boolean;
}

/** A result that leads to an excluded page quotes it. One that only has a link to such a page, as to its author, does not. */
function* excludeResults(view: View, inventory: Inventory, { items }: ResultList): Steps<void> {
  const leadsToExcluded = (item: Element[]): boolean => {
    const links = item.flatMap((part) => within(part, 'a[href]')).filter((link) => rawText(link).trim());
    const own = links.find((link) => closest(link, HEADINGS) ?? query(link, HEADINGS)) ?? links[0];
    const url = own && addressOf(view, own);
    return url !== undefined && view.excludesPage(url);
  };
  const excluded = (yield* where(items, leadsToExcluded)).flat();
  for (const part of excluded) view.exclude(part);
  const isOutside = (element: Element): boolean => !isInExcluded(view, element);
  for (const kind of ['links', 'buttons', 'controls'] as const)
    if (excluded.length > 0) inventory[kind] = inventory[kind].filter(isOutside);
}

export function* scanPage(
  view: View,
  catalogue: Widget[],
  seenLists: SeenLists,
  hintsIn: (inventory: Inventory) => Hints | undefined,
): Steps<Page> {
  const widgets = catalogue.filter(hasControls);
  const inventory = yield* walk(view, widgets.map(({ selector }) => selector).join());
  // What is left when time runs out is not found, and so not offered. Without the list, no control can be judged.
  const time = new TimeLimit(LIMITS.scanMs);
  const hints = hintsIn(inventory);
  const list = yield* time.run(hints?.findList(seenLists) ?? findList(view, inventory.containers, seenLists));
  if (list && inventory.excluded.length > 0) yield* excludeResults(view, inventory, list);
  const found = yield* time.run(findPager(view, inventory, list));
  const pager = hints ? hints.correctPager(found) : found;
  const labeller = labellerOf(view, inventory.labels);
  const placedFields: Field[] = [];
  for (const widget of catalogue.filter((each) => 'find' in each)) {
    const states = yield* time.run(widget.find({ view, inventory, labeller, list, pager }));
    placedFields.push(...(states ?? []).map((state) => ({ ...state, widget })));
  }

  const toggles = yield* where(inventory.buttons, (button) => isWidgetButton(widgets, button));
  const all = yield* where([...inventory.controls, ...toggles], (control) => inputType(control) !== 'hidden');
  // One control in a "list" is a part of the layout. A control in each item belongs to that item.
  const repeats = (elements: Element[]): Element[] => {
    if (list?.headings.length) return elements;
    const kinds = groupBy(elements, (element) => inputType(element) + attribute(element, 'name').replace(/\d+/g, ''));
    return [...kinds.values()]
      .filter((kind) => kind.length >= Math.max(list?.isClear ? 2 : 3, (list?.items.length ?? 0) / 4))
      .flat();
  };
  const isInRow = (control: Element): boolean =>
    matches(control, ':is(thead,tfoot,th) [type=checkbox i]') ||
    (!matches(control, list?.isClear ? '[type=search i]' : '[type=search i],[name=q]') &&
      Boolean(list?.holds(control)));
  const rowControls = repeats(yield* where(all, isInRow));
  const inRows = new Set(rowControls);
  const controls = yield* where(all, (control) => !inRows.has(control));
  const rowButtons = new Set(
    repeats(yield* where(inventory.buttons, (button) => Boolean(list?.isClear && list.holds(button)))),
  );

  const fields = new Map<Element | undefined, Field[]>();
  yield* time.run(findFields(widgets, controls.slice(0, LIMITS.controls), labeller, fields));
  const buttons = groupBy(
    inventory.buttons.filter((button) => !rowButtons.has(button)).slice(0, LIMITS.controls),
    formOf,
  );
  const forms: FormFacts[] = [];
  const addForm = (form: Element): void => {
    const own = buttons.get(form as HTMLFormElement);
    if (fields.has(form) || own) forms.push(formFacts(view, form, fields.get(form) ?? [], own ?? []));
  };
  // The forms whose fields were found in time are few enough to finish.
  for (const form of inventory.forms.filter((each) => !time.isOver || fields.has(each))) yield addForm(form);
  const formless = new Set(rowControls.slice(0, LIMITS.controls).map(formOf));
  const rowForms = [...rowButtons]
    .slice(0, LIMITS.controls)
    .filter((button) => formOf(button) && !formless.has(formOf(button)));
  const hasLongSelect = controls
    .slice(0, LIMITS.controls)
    .some((control) => control instanceof HTMLSelectElement && control.length > LIMITS.choices);
  return {
    view,
    inventory,
    labeller,
    widgets,
    list,
    pager,
    hints,
    forms,
    looseFields: fields.get(undefined) ?? [],
    placedFields,
    rowControls: [...rowControls, ...rowForms.filter((button) => !buttons.has(formOf(button)))],
    link: memoize((element: Element) => linkOf(view, element)),
    isSignedIn: once(() => showsSignedIn(view, inventory)),
    partial: inventory.partial || time.isOver || controls.length > LIMITS.controls || hasLongSelect,
  };
}

/** Where a link leads, unless it only runs a script. */
export function webAddressOf(page: Page, link: Element): URL | undefined {
  const { url } = page.link(link);
  return url && isWeb(url) ? url : undefined;
}
