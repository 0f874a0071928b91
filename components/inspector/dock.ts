import { fromDocument } from '../../src/dom/node.js';
import { liftFor, moveAside } from './make-room.js';

/** Where the open panel stands at the foot of the window, and not at its side. */
export const AT_FOOT = '(width <= 700px) and (orientation: portrait)';
export const SIDE_WIDTH = 'min(420px, 46vw)';
export const FOOT_HEIGHT = '55dvh';

const ROOM = `
  @media not (${AT_FOOT}) { html { width: auto !important; margin-right: ${SIDE_WIDTH} !important; scroll-padding-right: ${SIDE_WIDTH}; } }
  @media ${AT_FOOT} { html { scroll-padding-bottom: ${FOOT_HEIGHT} !important; } }`;

/** Makes room for the panel, so that it covers no part of the page. */
export class Dock {
  readonly #sheet = new CSSStyleSheet();
  #changes: Animation[] = [];

  constructor() {
    this.#sheet.replaceSync(ROOM);
  }

  /** With no panel, the page is left as it was. */
  fit(panel?: HTMLElement | null, spacer?: HTMLElement | null): void {
    const isOpen = Boolean(panel?.classList.contains('open'));
    const sheets = fromDocument(document, 'adoptedStyleSheets');
    const at = sheets.indexOf(this.#sheet);
    if (isOpen && at < 0) sheets.push(this.#sheet);
    if (!isOpen && at >= 0) sheets.splice(at, 1);
    for (const change of this.#changes.splice(0)) change.cancel();
    if (!panel) return;
    panel.style.translate = '';
    if (isOpen) this.#changes = moveAside(panel.getBoundingClientRect());
    else panel.style.translate = `0 ${-liftFor(panel.getBoundingClientRect())}px`;
    if (spacer) this.#extend(spacer);
  }

  /** Puts the spacer after the page's end, so that the page's last lines can be scrolled above a panel at the foot. */
  #extend(spacer: HTMLElement): void {
    const top = scrollY;
    spacer.style.top = '0';
    spacer.style.top = `${fromDocument(document, 'documentElement').scrollHeight}px`;
    if (scrollY !== top) scrollTo({ top, behavior: 'instant' });
  }
}
