import { readFields } from '../controls/drivers.js';
import type { Field } from '../controls/field.js';
import { isToggleButton } from '../controls/toggle.js';
import { isWeb } from '../dom/address.js';
import { attribute, matches, query, rawText } from '../dom/node.js';
import { where, type Steps } from '../dom/steps.js';
import { TimeLimit } from '../dom/time-limit.js';
import { groupBy, memoize, once } from '../model/collections.js';
import type { Learned } from '../model/learned.js';
import { LIMITS } from '../model/limits.js';
import { formOf, inputType } from '../tree/forms.js';
import { isInExcluded, type PageTree } from '../tree/page-tree.js';
import { HEADINGS, roleOf } from '../tree/roles.js';
import { closest, within } from '../tree/structure.js';
import { walk, type Inventory } from '../tree/walk.js';
import { findColumnFilters } from './fields/column-filters.js';
import { findFacetLinks } from './fields/facet-links.js';
import { findMenuButtons } from './fields/menu-buttons.js';
import { findSortHeadings } from './fields/sort-headings.js';
import { formFacts, type FormFacts } from './forms.js';
import { LearnedNotes, LEARNT } from './hints/learned.js';
import { hintedList } from './hints/list.js';
import { PageHints } from './hints/page-hints.js';
import { withTurn } from './hints/pager.js';
import { addressOf, linkOf, showsSignedIn, type Link } from './links.js';
import { beatsNoList } from './list/no-list.js';
import type { ResultList, SeenLists } from './list/result-list.js';
import { findPager, type Pager } from './pager/find-pager.js';

/** What a page holds, before anything is decided about it. What only some calls need is worked out on demand. */
export interface Page {
  tree: PageTree;
  inventory: Inventory;
  list: ResultList | undefined;
  /** Whether it has some list, even one that is not its results. A start page with teasers may have a form of filters. */
  hasAnyList: boolean;
  pager: Pager | undefined;
  hints: PageHints | undefined;
  learned: LearnedNotes | undefined;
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
function* excludeResults(tree: PageTree, inventory: Inventory, { items }: ResultList): Steps<void> {
  const leadsToExcluded = (item: Element[]): boolean => {
    const links = item.flatMap((part) => within(part, 'a[href]')).filter((link) => rawText(link).trim());
    const own = links.find((link) => closest(link, HEADINGS) ?? query(link, HEADINGS)) ?? links[0];
    const url = own && addressOf(tree, own);
    return url !== undefined && tree.excludesPage(url);
  };
  const excluded = (yield* where(items, leadsToExcluded)).flat();
  for (const part of excluded) tree.exclude(part);
  const isOutside = (element: Element): boolean => !isInExcluded(tree, element);
  for (const kind of ['links', 'buttons', 'controls'] as const)
    if (excluded.length > 0) inventory[kind] = inventory[kind].filter(isOutside);
}

/** Checkboxes and radio buttons are choices, which have a limit of their own, so that they crowd out no other control. */
function withinLimit(controls: Element[]): Element[] {
  const room = { choices: LIMITS.choices as number, controls: LIMITS.controls as number };
  return controls.filter((control) => room[/^(checkbox|radio)$/.test(roleOf(control)) ? 'choices' : 'controls']-- > 0);
}

/** One control in a "list" is a part of the layout. A control in each item belongs to that item. */
function repeatedIn(list: ResultList | undefined, elements: Element[]): Element[] {
  if (list?.headings.length) return elements;
  const kinds = groupBy(elements, (element) => inputType(element) + attribute(element, 'name').replace(/\d+/g, ''));
  const least = Math.max(list?.isClear ? 2 : 3, (list?.items.length ?? 0) / 4);
  return [...kinds.values()].filter((kind) => kind.length >= least).flat();
}

function* inRowsOf(list: ResultList | undefined, controls: Element[]): Steps<Element[]> {
  const isInRow = (control: Element): boolean =>
    matches(control, ':is(thead,tfoot,th) [type=checkbox i]') ||
    (!matches(control, list?.isClear ? '[type=search i]' : '[type=search i],[name=q]') &&
      Boolean(list?.holds(control)));
  return repeatedIn(list, yield* where(controls, isInRow));
}

export function* scanPage(tree: PageTree, seenLists: SeenLists, given: unknown[], file?: Learned): Steps<Page> {
  const inventory = yield* walk(tree);
  // What is left when time runs out is not found, and so not offered. Without the list, no control can be judged.
  const time = new TimeLimit(LIMITS.scanMs);
  const hints = given.length > 0 ? new PageHints(given, tree, inventory) : undefined;
  const learned = file && new LearnedNotes(file, tree, inventory, hints);
  const containers = [hints, learned].flatMap((notes) => notes?.selected('results') ?? []);
  const best = yield* time.run(
    hintedList(tree, inventory, { containers, items: hints?.selected('result') ?? [] }, seenLists),
  );
  if (best && inventory.excluded.length > 0) yield* excludeResults(tree, inventory, best);
  const found = yield* time.run(findPager(tree, inventory, best));
  const next = learned?.shown('next');
  const known = next ? withTurn(found, 'next', next, LEARNT) : found;
  const pager = hints ? hints.correctPager(known) : known;
  const list = best && beatsNoList(tree, best, pager !== undefined) ? best : undefined;
  const placedFields: Field[] = [];
  for (const find of [findFacetLinks, findColumnFilters, findMenuButtons, findSortHeadings])
    placedFields.push(...((yield* time.run(find({ tree, inventory, list, pager }))) ?? []));

  const toggles = yield* where(inventory.buttons, isToggleButton);
  const all = yield* where([...inventory.controls, ...toggles], (control) => inputType(control) !== 'hidden');
  // A control in a card is that card's, also where the cards are not the results.
  const rowControls = yield* inRowsOf(best, all);
  const inRows = new Set(rowControls);
  const controls = yield* where(all, (control) => !inRows.has(control));
  const rowButtons = new Set(
    best?.isClear ? repeatedIn(best, yield* where(inventory.buttons, (button) => best.holds(button))) : [],
  );
  const kept = withinLimit(controls);
  const fields = new Map<Element | undefined, Field[]>();
  yield* time.run(readFields(tree, kept, fields));
  placedFields.push(...(hints?.choiceFields([...placedFields, ...[...fields.values()].flat()]) ?? []));
  const buttons = groupBy(
    inventory.buttons.filter((button) => !rowButtons.has(button)).slice(0, LIMITS.controls),
    formOf,
  );
  const forms: FormFacts[] = [];
  const addForm = (form: Element): void => {
    const own = buttons.get(form as HTMLFormElement);
    if (fields.has(form) || own) forms.push(formFacts(tree, form, fields.get(form) ?? [], own ?? []));
  };
  // The forms whose fields were found in time are few enough to finish.
  for (const form of inventory.forms.filter((each) => !time.isOver || fields.has(each))) yield addForm(form);
  const formless = new Set(rowControls.slice(0, LIMITS.controls).map(formOf));
  const rowForms = [...rowButtons]
    .slice(0, LIMITS.controls)
    .filter((button) => formOf(button) && !formless.has(formOf(button)));
  const hasLongSelect = kept.some((control) => control instanceof HTMLSelectElement && control.length > LIMITS.choices);
  return {
    tree,
    inventory,
    list,
    hasAnyList: best !== undefined,
    pager,
    hints,
    learned,
    forms,
    looseFields: fields.get(undefined) ?? [],
    placedFields,
    rowControls: [...rowControls, ...rowForms.filter((button) => !buttons.has(formOf(button)))],
    link: memoize((element: Element) => linkOf(tree, element)),
    isSignedIn: once(() => showsSignedIn(tree, inventory)),
    partial: inventory.partial || time.isOver || controls.length > kept.length || hasLongSelect,
  };
}

export const fieldsOf = ({ forms, looseFields, placedFields }: Page): Field[] => [
  ...forms.flatMap(({ fields }) => fields),
  ...looseFields,
  ...placedFields,
];

/** Where a link leads, unless it only runs a script. */
export function webAddressOf(page: Page, link: Element): URL | undefined {
  const { url } = page.link(link);
  return url && isWeb(url) ? url : undefined;
}
