// Nothing outside a modal dialog can be used, so the inspector goes into one for as long as it is open.
import { fromDocument, queryAll } from '../../src/dom/node.js';

/** A library marks everything else as inert or hidden, where the browser's own dialog needs no mark. */
const SHUT_OUT = ['inert', 'aria-hidden'];

export class ModalFollower {
  /** True while the inspector is taken out of the page only to be put back. */
  isMoving = false;
  #dialog: Element | undefined;
  #home: ParentNode | null = null;

  constructor(private readonly inspector: HTMLElement) {}

  get isInDialog(): boolean {
    return this.#dialog !== undefined;
  }

  /** Says whether the inspector has moved. */
  follow(roots: (Document | ShadowRoot)[]): boolean {
    const { inspector } = this;
    const isShutOut = this.isInDialog || SHUT_OUT.some((name) => inspector.hasAttribute(name));
    const shown = (selector: string): Element | undefined =>
      roots
        .flatMap((root) => queryAll(root, selector))
        .findLast((each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest('[aria-hidden=true]'));
    const dialog = shown('dialog:modal') ?? shown(isShutOut ? '[role=dialog],[role=alertdialog]' : '[aria-modal=true]');
    if (dialog === this.#dialog && (!dialog || inspector.parentNode === dialog)) return false;
    if (!this.isInDialog) this.#home = inspector.parentNode;
    for (const name of SHUT_OUT) inspector.removeAttribute(name);
    this.isMoving = true;
    (dialog ?? (this.#home?.isConnected ? this.#home : fromDocument(document, 'body'))).append(inspector);
    this.isMoving = false;
    this.#dialog = dialog;
    return true;
  }
}
