import { fromDocument } from '../../src/dom/node.js';

/** Where the open panel stands at the foot of the window, and not at its side. */
export const AT_FOOT = '(width <= 700px) and (orientation: portrait)';
export const SIDE_WIDTH = 'min(420px, 46vw)';
export const FOOT_HEIGHT = '55dvh';

const ROOM = `
  @media not (${AT_FOOT}) { html { width: auto !important; margin-right: ${SIDE_WIDTH} !important; scroll-padding-right: ${SIDE_WIDTH}; } }
  @media ${AT_FOOT} { html { scroll-padding-bottom: ${FOOT_HEIGHT} !important; } }`;

/** Makes room for the open panel, so that it covers no part of the page. */
export class Dock {
  readonly #sheet = new CSSStyleSheet();

  constructor() {
    this.#sheet.replaceSync(ROOM);
  }

  set(isOpen: boolean, spacer?: HTMLElement | null): void {
    const sheets = fromDocument(document, 'adoptedStyleSheets');
    const at = sheets.indexOf(this.#sheet);
    if (isOpen && at < 0) sheets.push(this.#sheet);
    if (!isOpen && at >= 0) sheets.splice(at, 1);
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
