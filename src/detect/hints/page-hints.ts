import { elementsOf, type Field } from '../../controls/field.js';
import { isConnected, matches, queryAll } from '../../dom/node.js';
import { groupBy, memoize } from '../../model/collections.js';
import type { HintKind, Waiver } from '../../model/hint.js';
import { isInExcluded, type PageTree } from '../../tree/page-tree.js';
import { lineage, nearest, within } from '../../tree/structure.js';
import type { Inventory } from '../../tree/walk.js';
import { buttonOf } from '../forms.js';
import type { Item } from '../list/repeats.js';
import type { Pager } from '../pager/find-pager.js';
import { choiceField } from './choices.js';
import { faultOf, hintsFor, namesRequest, type HintFault, type TidyHint } from './given.js';
import { hasLabel } from './label.js';
import { saysPrevious, withoutNext, withTurn } from './pager.js';
import { runsSearchOf } from './submit.js';
import { hasSignOutChoice, waivesAll, waivesInside, waivesMild } from './waivers.js';

const PRESSABLE = 'a[href],button,input:is([type=button i],[type=submit i],[type=image i]),[role=button],[role=link]';

/** An owner may point at the wrapper of a link or a button. */
export const controlIn = (element: Element): Element => within(element, PRESSABLE, 20)[0] ?? element;

/** The owner's hints, as notes on the elements that they select. */
export class PageHints {
  readonly all: TidyHint[];
  readonly faults: HintFault[];
  readonly #reads: TidyHint[];

  constructor(
    given: unknown[],
    readonly tree: PageTree,
    readonly inventory: Inventory,
  ) {
    const { hints, faults } = hintsFor(given, tree.url.pathname);
    this.all = hints.filter(({ as }) => as !== 'reads');
    this.#reads = hints.filter(({ as }) => as === 'reads');
    this.faults = faults;
    // A list's first page has no way back.
    for (const hint of this.all.filter((each) => each.as !== 'previous' && this.matching(each).length === 0))
      this.faults.push(
        faultOf(
          hint,
          `${hint.for}${hint.label && ` with the label "${hint.label}"`} matches nothing here that is not excluded. Correct it, or give paths.`,
        ),
      );
    // `navigate` presses a button that is safe, as it follows a link.
    const links = new Set(inventory.links);
    const safe = new Set(this.selected('safe'));
    const isFree = (button: Element): boolean =>
      safe.has(button) && !links.has(button) && !buttonOf(tree, button).submits;
    inventory.links.push(...inventory.buttons.filter(isFree));
  }

  readonly matching = memoize((hint: TidyHint): Element[] =>
    this.inventory.roots
      .flatMap((root) => queryAll(root, hint.for))
      .filter(
        (element) => !isInExcluded(this.tree, element) && (!hint.label || hasLabel(this.tree, element, hint.label)),
      ),
  );

  readonly ofKind = memoize((kind: HintKind): TidyHint[] => this.all.filter(({ as }) => as === kind));

  readonly selected = memoize((kind: HintKind): Element[] => [
    ...new Set(this.ofKind(kind).flatMap((hint) => this.matching(hint))),
  ]);

  readonly #members = memoize((kind: HintKind) => new Set(this.selected(kind)));

  readonly #notes = memoize((kind: HintKind) =>
    groupBy(
      this.ofKind(kind).flatMap((hint) => this.matching(hint).map((element) => ({ element, hint }))),
      ({ element }) => element,
    ),
  );

  /** The hints that speak for a field, the nearest first. A `field` hint may be on something around it. */
  notesOn(field: Field, kind: 'field' | 'safe' = 'field'): TidyHint[] {
    const notes = this.#notes(kind);
    const elements = notes.size > 0 ? elementsOf(field).flatMap((own) => (kind === 'safe' ? own : lineage(own))) : [];
    return [...new Set(elements.flatMap((element) => notes.get(element) ?? []).map(({ hint }) => hint))];
  }

  /** The groups of links or chips that hints name, and that are no field yet. */
  choiceFields(found: Field[]): Field[] {
    const met = new Set(found.flatMap((field) => this.notesOn(field)));
    return this.ofKind('field').flatMap(
      (hint) => (!met.has(hint) && choiceField(this.tree, this.matching(hint), hint.name)) || [],
    );
  }

  callsRead(method: string, url: URL): boolean {
    return this.#reads.some(({ request }) => namesRequest(request, method, url, this.tree.url));
  }

  shown(kind: HintKind): Element | undefined {
    return this.selected(kind).find(this.tree.isShown);
  }

  openerOf(item: Item): Element | undefined {
    const openers = this.#members('open');
    if (openers.size === 0) return undefined;
    const found = item
      .flatMap((part) => within(part, '*'))
      .find((part) => openers.has(part) && this.tree.isRendered(part));
    // A card that is pressed as a whole may hold buttons that do other things.
    return found && item.includes(found) ? found : found && controlIn(found);
  }

  /** Words that destroy or spend are overruled only by a `safe` or `open` hint on the element itself. */
  waiverFor(element: Element): Waiver | undefined {
    const waiver = this.#statedFor(element);
    return waiver && !hasSignOutChoice(element) ? waiver : undefined;
  }

  #statedFor(element: Element): Waiver | undefined {
    // The link to an address that an earlier answer gave is not in the page.
    const isSafe = isConnected(element)
      ? this.#members('safe').has(element)
      : this.ofKind('safe').some((hint) => matches(element, hint.for));
    if (isSafe || this.#members('open').has(element)) return waivesAll;
    const isVouched = (near: Element): boolean =>
      (['safe', 'field', 'next', 'previous', 'submit'] as const).some((kind) => this.#members(kind).has(near));
    const wrapper = nearest(element, (near) => this.#members('open').has(near));
    if (isVouched(element) || (wrapper && controlIn(wrapper) === element)) return waivesMild;
    return nearest(element, isVouched) && waivesInside;
  }

  /** The control that runs the search of a box. */
  submitterOf(box: Field): Element | undefined {
    return this.selected('submit')
      .filter(this.tree.isShown)
      .map(controlIn)
      .find((control) => runsSearchOf(control, box));
  }

  correctPager(found: Pager | undefined): Pager | undefined {
    const controlsFor = (kind: HintKind): Element[] => this.selected(kind).filter(this.tree.isShown).map(controlIn);
    const [previous] = controlsFor('previous');
    const next = controlsFor('next').find((control) => control !== previous && !saysPrevious(this.tree, control));
    // On the paths that the owner has named, a page without that control is the last one.
    const isLast = this.ofKind('next').some(({ paths }) => paths.length > 0);
    const onward = next ? withTurn(found, 'next', next) : isLast && found ? withoutNext(found) : found;
    return previous ? withTurn(onward, 'previous', previous) : onward;
  }
}
