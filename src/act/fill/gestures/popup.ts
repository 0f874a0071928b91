// Opens, confirms and closes what a control shows above the page: a list, a menu, a dialog or a calendar.
import { isDisabled } from '../../../dom/forms.js';
import { wordingOf } from '../../../dom/names.js';
import { attribute, fromDocument, isConnected, matches, queryAll } from '../../../dom/node.js';
import { childrenOf, closest, contains, isElement, lineage, parentOf, within } from '../../../dom/tree.js';
import { isInExcluded, type View } from '../../../dom/view.js';
import { isExactly } from '../../../lexicon/match.js';
import { OVERLAYS } from '../../../scan/regions.js';
import { popupOf } from '../../../widgets/combobox.js';
import { blur, click, focus, press } from '../events.js';
import { focused } from '../focus.js';
import { until, viewNow, type Grip } from './grip.js';

const POPUPS = `${OVERLAYS},[role=alertdialog],[role=listbox],[role=menu],[role=tree]`;
const OPENING_MS = 700;
const CLOSING_MS = 600;
const MOST_CHANGES = 300;
export const POPUP_PARTS = 4000;

export const isVisible = (view: View, element: Element): boolean =>
  isConnected(element) && view.isShown(element) && !isInExcluded(view, element);

const floats = (view: View, element: Element): boolean => /absolute|fixed/.test(view.styleOf(element)('position'));

/** The whole of what floats above the page, with any buttons beside the list. */
function layerOf(view: View, part: Element, trigger: Element): Element | undefined {
  return lineage(part)
    .filter((near) => !contains(near, trigger))
    .findLast((near) => floats(view, near) || matches(near, POPUPS));
}

/** Tells which layers a control has brought up since now, whether or not it names them. */
export function watchLayers(
  roots: Node[],
  view: View,
): { layersOf(view: View, trigger: Element): Element[]; stop(): void } {
  const standing = new Set(roots.flatMap((root) => queryAll(root as ParentNode, POPUPS)).filter(view.isShown));
  const changed = new Set<Element>();
  const changes = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records)
      for (const node of type === 'attributes' ? [target] : addedNodes) if (isElement(node)) changed.add(node);
  });
  for (const root of roots) changes.observe(root, { subtree: true, childList: true, attributes: true });
  return {
    layersOf(now, trigger) {
      const named = lineage(trigger, 3).flatMap(popupOf);
      const marked = roots
        .flatMap((root) => queryAll(root as ParentNode, POPUPS))
        .filter((popup) => !standing.has(popup));
      const recent = [...changed]
        .slice(-MOST_CHANGES)
        .filter((part) => isConnected(part) && !closest(part, 'tr,[role=row]'));
      const parts = [...named, ...marked, ...recent.flatMap((part) => [part, ...childrenOf(part, 3)])];
      const layers = new Set(parts.flatMap((part) => layerOf(now, part, trigger) ?? []));
      // A list that is there only for screen readers has the choices that are drawn beside it.
      const holders = named.flatMap((popup) => (now.concealment(popup) === 'offstage' && parentOf(popup)) || []);
      const grids = matches(trigger, '[aria-haspopup=grid]') ? named : [];
      return [...layers, ...grids, ...holders.filter((holder) => !contains(holder, trigger))].filter(
        (layer) => !standing.has(layer) || named.some((popup) => contains(layer, popup)),
      );
    },
    stop: () => changes.disconnect(),
  };
}

export class Popup {
  #layer: Element | undefined;

  /** `partsIn` finds what the popup is opened for, among what is in sight. With none of that, it counts as closed. */
  constructor(
    readonly grip: Grip,
    readonly trigger: Element,
    readonly partsIn: (view: View, layer: Element) => unknown[],
  ) {}

  /** What it is drawn in, once it has been open. */
  get layer(): Element | undefined {
    return this.#layer && isConnected(this.#layer) ? this.#layer : undefined;
  }

  isOpen(view = viewNow(this.grip)): boolean {
    return this.layer !== undefined && this.partsIn(view, this.layer).length > 0;
  }

  /** Tries the usual ways to open it, and then `lastResort`. */
  async open(lastResort?: () => void): Promise<boolean> {
    const { grip, trigger } = this;
    if (this.isOpen()) return true;
    const watch = watchLayers(grip.page.inventory.roots, viewNow(grip));
    const find = (view: View): Element | undefined =>
      [this.layer ?? [], watch.layersOf(view, trigger)].flat().find((layer) => this.partsIn(view, layer).length > 0);
    const isExpanded = (): boolean => attribute(trigger, 'aria-expanded') === 'true';
    const ways = [() => isExpanded() || click(trigger), () => press(trigger, 'ArrowDown'), lastResort ?? []].flat();
    try {
      grip.act(() => focus(trigger));
      // The focus alone may open it, and a click would then close it again.
      this.#layer = await until(grip, 40, find);
      for (const way of ways) {
        if (this.#layer) break;
        grip.act(way);
        this.#layer = (await until(grip, OPENING_MS, find)) ?? (await until(grip, isExpanded() ? OPENING_MS : 0, find));
      }
      return this.#layer !== undefined;
    } finally {
      watch.stop();
    }
  }

  /** For moves that may open it in passing, so that it can be closed afterwards. */
  async watch(moves: () => Promise<void>): Promise<void> {
    const watch = watchLayers(this.grip.page.inventory.roots, viewNow(this.grip));
    await moves().finally(watch.stop);
    const view = viewNow(this.grip);
    this.#layer = watch.layersOf(view, this.trigger).find((layer) => this.partsIn(view, layer).length > 0);
  }

  /** Presses its "OK" or "Apply", if it has one. */
  async confirm(): Promise<void> {
    const { grip, layer } = this;
    const view = viewNow(grip);
    const button = (
      layer && this.isOpen(view) ? within(layer, 'button,[role=button],[type=submit i]', POPUP_PARTS) : []
    ).find((each) => {
      const [text = ''] = wordingOf(view, each);
      const applies =
        isExactly(text, 'apply', 'filter', 'search', ['done|confirm']) ||
        /^(apply|show)\b.*\b(filters?|results?)$/i.test(text);
      return applies && isVisible(view, each) && !isDisabled(each) && !grip.page.link(each).writes;
    });
    if (!button) return;
    grip.act(() => click(button));
    await this.closes(CLOSING_MS);
  }

  closes(ms: number): Promise<boolean> {
    return until(this.grip, ms, (view) => !this.isOpen(view));
  }

  async close(): Promise<void> {
    const { grip, trigger, layer } = this;
    if (!layer || (await this.closes(attribute(trigger, 'aria-expanded') === 'false' ? CLOSING_MS : 0))) return;
    const active = focused();
    const keyed =
      active && (contains(layer, active) || active === trigger) ? active : (within(layer, POPUPS, 20)[0] ?? layer);
    const ways = [
      // The browser closes its own dialog only for a real key.
      () => press(keyed, 'Escape') && layer instanceof HTMLDialogElement && layer.close(),
      () => {
        blur(focused() ?? trigger);
        click(fromDocument(document, 'documentElement'));
      },
      () => click(trigger),
    ];
    for (const way of ways) {
      grip.act(way);
      if (await this.closes(CLOSING_MS)) return;
    }
  }
}
