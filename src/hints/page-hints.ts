import type { Withheld } from '../classify/verdict.js';
import { queryAll, isConnected, matches } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { within, nearest } from '../dom/tree.js';
import { isInExcluded, type View } from '../dom/view.js';
import type { Inventory } from '../dom/walk.js';
import { memoize } from '../model/collections.js';
import type { Waiver, HintKind } from '../model/hint.js';
import { matchesAddress } from '../model/paths.js';
import { buttonOf } from '../scan/forms.js';
import type { Hints } from '../scan/hints.js';
import type { Item } from '../scan/list/repeats.js';
import type { SeenLists, ResultList } from '../scan/list/result-list.js';
import type { Pager } from '../scan/pager/find-pager.js';
import { faultOf, hintsFor, REQUEST, type TidyHint } from './given.js';
import { hintedList } from './list.js';
import { withNext, withoutNext } from './pager.js';
import { hasSignOutChoice, waivesAll, waivesMild, waivesInside } from './waivers.js';

const PRESSABLE = 'a[href],button,input:is([type=button i],[type=submit i],[type=image i]),[role=button],[role=link]';

/** An owner may point at the wrapper of a link or a button. */
export const controlIn = (element: Element): Element => within(element, PRESSABLE, 20)[0] ?? element;

export class PageHints implements Hints {
  readonly all: TidyHint[];
  readonly faults: Withheld[];
  readonly #reads: TidyHint[];

  constructor(
    given: unknown[],
    readonly view: View,
    readonly inventory: Inventory,
  ) {
    const { hints, faults } = hintsFor(given, view.url.pathname);
    this.all = hints.filter(({ as }) => as !== 'reads');
    this.#reads = hints.filter(({ as }) => as === 'reads');
    this.faults = faults;
    for (const hint of this.all.filter((each) => this.matching(each).length === 0))
      this.faults.push(
        faultOf(hint, `${hint.for} matches nothing here that is not excluded. Correct it, or give paths.`),
      );
    // `navigate` presses a button that is safe, as it follows a link.
    const links = new Set(inventory.links);
    const safe = new Set(this.selected('safe'));
    const isFree = (button: Element): boolean =>
      safe.has(button) && !links.has(button) && !buttonOf(view, button).submits;
    inventory.links.push(...inventory.buttons.filter(isFree));
  }

  readonly matching = memoize((hint: TidyHint): Element[] =>
    this.inventory.roots
      .flatMap((root) => queryAll(root, hint.for))
      .filter((element) => !isInExcluded(this.view, element)),
  );

  readonly ofKind = memoize((kind: HintKind): TidyHint[] => this.all.filter(({ as }) => as === kind));

  readonly selected = memoize((kind: HintKind): Element[] => [
    ...new Set(this.ofKind(kind).flatMap((hint) => this.matching(hint))),
  ]);

  readonly #members = memoize((kind: HintKind) => new Set(this.selected(kind)));

  /** A hint with no host speaks for the page's own. */
  callsRead(method: string, url: URL): boolean {
    return this.#reads.some(({ request }) => {
      const [, stated = '', host = this.view.url.host, pattern = ''] = REQUEST.exec(request) ?? [];
      return stated.toLowerCase() === method && host.toLowerCase() === url.host && matchesAddress(pattern, url);
    });
  }

  shown(kind: HintKind): Element | undefined {
    return this.selected(kind).find(this.view.isShown);
  }

  openerOf(item: Item): Element | undefined {
    const openers = this.#members('open');
    if (openers.size === 0) return undefined;
    const found = item
      .flatMap((part) => within(part, '*'))
      .find((part) => openers.has(part) && this.view.isRendered(part));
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
      (['safe', 'field', 'next'] as const).some((kind) => this.#members(kind).has(near));
    const wrapper = nearest(element, (near) => this.#members('open').has(near));
    if (isVouched(element) || (wrapper && controlIn(wrapper) === element)) return waivesMild;
    return nearest(element, isVouched) && waivesInside;
  }

  findList(seen: SeenLists): Steps<ResultList | undefined> {
    const named = { containers: this.selected('results'), items: this.selected('result') };
    return hintedList(this.view, this.inventory, named, seen);
  }

  correctPager(found: Pager | undefined): Pager | undefined {
    const next = this.shown('next');
    if (next) return withNext(found, controlIn(next));
    // On the paths that the owner has named, a page without that control is the last one.
    return this.ofKind('next').some(({ paths }) => paths.length > 0) && found ? withoutNext(found) : found;
  }
}
