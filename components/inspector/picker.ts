import { html, type TemplateResult } from 'lit';
import { fromDocument, matches, rootOf } from '../../src/dom/node.js';
import { childrenOf, closest, isText, nodesOf, parentOf, precedes, within } from '../../src/tree/structure.js';

const STOPS =
  'a,button,input:not([type=hidden i]),select,textarea,summary,[role=button],[role=tab],[role=combobox],[role=slider],img[alt]';
const MOST_ELEMENTS = 20_000;

const isOwn = (element: Element): boolean => Boolean(closest(element, 'wcc-inspector'));

function elementAt(x: number, y: number, root: Document | ShadowRoot = document): Element | undefined {
  const top = root.elementsFromPoint(x, y).find((element) => !isOwn(element) && rootOf(element) === root);
  const inner = top?.shadowRoot && elementAt(x, y, top.shadowRoot);
  return inner ?? (top && (closest(top, 'svg') ? parentOf(closest(top, 'svg') as Element) : top));
}

/** What the arrow keys step through: the controls, and whatever has text of its own. */
function stops(): Element[] {
  const hasText = (element: Element): boolean => nodesOf(element).some((node) => isText(node) && node.data.trim());
  return within(fromDocument(document, 'body'), '*', MOST_ELEMENTS).filter(
    (element) =>
      (matches(element, STOPS) || (hasText(element) && !closest(element, STOPS))) &&
      element.checkVisibility() &&
      !isOwn(element),
  );
}

export interface PickerHost {
  /** Called as the owner moves from one element to another. */
  onPoint(element: Element | undefined): void;
  /** With no element, the owner has given up. */
  onPick(element: Element | undefined): void;
}

/** A sheet over the whole page that takes the pointer and the keys, so that nothing under it is pressed. */
export class Picker {
  pointed: Element | undefined;

  constructor(private readonly host: PickerHost) {}

  render(): TemplateResult {
    const pointAt = ({ clientX, clientY }: MouseEvent): void => this.#point(elementAt(clientX, clientY));
    const pick = (event: MouseEvent): void => {
      // A screen reader's click has no place, and means what the keys have reached.
      if (event.detail > 0) pointAt(event);
      this.host.onPick(this.pointed);
    };
    const keep = (event: Event): void => event.stopPropagation();
    return html`<div
      id="picker"
      data-place="picker"
      role="application"
      tabindex="0"
      lang="en"
      aria-label="Picker. Up and down arrows move, left widens, right narrows, Enter picks and Escape stops."
      @pointermove=${pointAt}
      @pointerup=${keep}
      @mouseup=${keep}
      @click=${pick}
      @keyup=${keep}
      @keydown=${this.#onKey}
    ></div>`;
  }

  #point(element: Element | undefined): void {
    if (element === this.pointed || (element && matches(element, 'html'))) return;
    this.host.onPoint((this.pointed = element));
  }

  #step(by: 1 | -1): Element | undefined {
    const { pointed } = this;
    const all = by === 1 ? stops() : stops().reverse();
    const isInView = (element: Element): boolean => element.getBoundingClientRect().top >= 0;
    if (!pointed) return all.find(isInView) ?? all[0];
    return all.find((element) => (by === 1 ? precedes(pointed, element) : precedes(element, pointed))) ?? all[0];
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const { pointed } = this;
    const moves: Record<string, () => Element | undefined> = {
      ArrowDown: () => this.#step(1),
      ArrowUp: () => this.#step(-1),
      Tab: () => this.#step(event.shiftKey ? -1 : 1),
      ArrowLeft: () => pointed && parentOf(pointed),
      ArrowRight: () => pointed && childrenOf(pointed).find((child) => child.checkVisibility()),
    };
    const ends = ['Enter', ' ', 'Escape'].includes(event.key);
    event.stopPropagation();
    if (!ends && !moves[event.key]) return;
    event.preventDefault();
    if (ends) return this.host.onPick(event.key === 'Escape' ? undefined : pointed);
    const next = moves[event.key]?.() ?? pointed;
    next?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    this.#point(next);
  };
}
