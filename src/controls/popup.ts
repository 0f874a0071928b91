// Opens, confirms and closes what a control shows above the page: a list, a menu, a dialog or a calendar.
import { attribute, fromDocument, isConnected, matches } from '../dom/node.js';
import { isExactly } from '../lexicon/match.js';
import { compareFrom, POPUPS } from '../tree/compare.js';
import { wordingOf } from '../tree/names.js';
import type { PageTree } from '../tree/page-tree.js';
import { isDisabled } from '../tree/roles.js';
import { closest, contains, within, wrappedBy } from '../tree/structure.js';
import { until, type Move } from './driver.js';
import { blur, focus, focused, press } from './keyboard.js';
import { click, hover, pointAndClick } from './pointer.js';

const OPENING_MS = 700;
const CLOSING_MS = 600;
export const POPUP_PARTS = 4000;

/** A real click lands on what a control wraps, and a listener may be there. */
export const surfaceOf = (trigger: Element): Element => wrappedBy(trigger).at(-1) ?? trigger;

/** What a click in its middle lands on, short of a button of its own, such as a chip's. */
function middleOf(trigger: Element): Element {
  const { x, y, width, height } = Element.prototype.getBoundingClientRect.call(trigger);
  const hit = Document.prototype.elementFromPoint.call(document, x + width / 2, y + height / 2);
  return hit && closest(hit, 'button,a,svg,[role=button],[role=combobox]') === trigger ? hit : trigger;
}

export class Popup {
  #layer: Element | undefined;

  /** `partsIn` finds what the popup is opened for, among what is in sight. With none of that, it counts as closed. */
  constructor(
    readonly move: Move,
    readonly trigger: Element,
    readonly partsIn: (tree: PageTree, layer: Element) => unknown[],
  ) {}

  /** What it is drawn in, once it has been open. */
  get layer(): Element | undefined {
    return this.#layer && isConnected(this.#layer) ? this.#layer : undefined;
  }

  isOpen(tree = this.move.treeNow()): boolean {
    return this.layer !== undefined && this.partsIn(tree, this.layer).length > 0;
  }

  /** Tries the usual ways to open it, and then `lastResort`. */
  async open(lastResort?: () => void): Promise<boolean> {
    const { move, trigger } = this;
    if (this.isOpen()) return true;
    const watch = compareFrom(move.treeNow(), move.roots, trigger);
    const find = (tree: PageTree): Element | undefined =>
      [this.layer ?? [], watch.appeared(tree)].flat().find((layer) => this.partsIn(tree, layer).length > 0);
    // While a control says that it is closed, what has changed is likely something else. Some never say otherwise.
    const findSure = (tree: PageTree): Element | undefined =>
      attribute(trigger, 'aria-expanded') === 'false' ? undefined : find(tree);
    const isExpanded = (): boolean => attribute(trigger, 'aria-expanded') === 'true';
    const ways = [
      () => isExpanded() || pointAndClick(surfaceOf(trigger)),
      () => press(trigger, 'ArrowDown'),
      lastResort ?? (() => isExpanded() || pointAndClick(middleOf(trigger))),
    ];
    try {
      move.act(() => focus(trigger));
      // The focus alone may open it, and a click would then close it again.
      this.#layer = await until(move, 40, findSure);
      for (const way of ways) {
        if (this.#layer) break;
        move.act(way);
        this.#layer =
          (await until(move, OPENING_MS, findSure)) ?? (await until(move, isExpanded() ? OPENING_MS : 0, find));
      }
      return this.#layer !== undefined;
    } finally {
      watch.stop();
    }
  }

  /** For moves that may open it in passing, so that it can be closed afterwards. */
  async watch(moves: () => Promise<void>): Promise<void> {
    const watch = compareFrom(this.move.treeNow(), this.move.roots, this.trigger);
    await moves().finally(watch.stop);
    const tree = this.move.treeNow();
    this.#layer = watch.appeared(tree).find((layer) => this.partsIn(tree, layer).length > 0);
  }

  /** Presses its "OK" or "Apply", if it has one. */
  async confirm(): Promise<void> {
    const { move, layer } = this;
    const tree = move.treeNow();
    const button = (
      layer && this.isOpen(tree) ? within(layer, 'button,[role=button],[type=submit i]', POPUP_PARTS) : []
    ).find((each) => {
      const [text = ''] = wordingOf(tree, each);
      const applies =
        isExactly(text, 'apply', 'filter', 'search', ['done|confirm']) ||
        /^(apply|show)\b.*\b(filters?|results?)$/i.test(text);
      return applies && tree.isShown(each) && !isDisabled(each) && !move.writes(each);
    });
    if (!button) return;
    move.act(() => pointAndClick(button));
    await this.closes(CLOSING_MS);
  }

  closes(ms: number): Promise<boolean> {
    return until(this.move, ms, (tree) => !this.isOpen(tree));
  }

  async close(): Promise<void> {
    const { move, trigger, layer } = this;
    if (!layer || (await this.closes(attribute(trigger, 'aria-expanded') === 'false' ? CLOSING_MS : 0))) return;
    await dismiss(move, layer, trigger, (tree) => !this.isOpen(tree));
  }
}

/** Tries the usual ways to close a layer, until one works. */
export async function dismiss(
  move: Pick<Move, 'act' | 'treeNow' | 'signal'>,
  layer: Element,
  trigger: Element,
  isClosed: (tree: PageTree) => boolean,
): Promise<void> {
  const active = focused();
  const keyed =
    active && (contains(layer, active) || active === trigger) ? active : (within(layer, POPUPS, 20)[0] ?? layer);
  const ways = [
    () => {
      if (!press(keyed, 'Escape')) return;
      // The browser closes its own dialog or popover only for a real key.
      if (layer instanceof HTMLDialogElement) layer.close();
      else if (matches(layer, ':popover-open')) (layer as HTMLElement).hidePopover();
    },
    () => {
      blur(focused() ?? trigger);
      hover();
      click(fromDocument(document, 'documentElement'));
    },
    () => pointAndClick(surfaceOf(trigger)),
  ];
  for (const way of ways) {
    move.act(way);
    if (await until(move, CLOSING_MS, isClosed)) return;
  }
}
