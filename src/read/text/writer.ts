import { tidy } from '../../model/text.js';
import { withFiguresSpelt } from './figures.js';
import { textOfPhrases, type Line, type Look, type Part, type Phrase } from './line.js';

/** Gathers phrases of text into lines, with white space as a browser would draw it. */
export class LineWriter {
  readonly lines: Line[] = [];
  chars = 0;
  /** These two are for the next line. A lead is used once. */
  lead = '';
  kind: Line['kind'] = 'text';
  #phrases: Phrase[] = [];
  #closed: Part[] = [];
  #seam: 'closed' | 'crossed' | 'spaced' | undefined;

  get isAtLineStart(): boolean {
    return this.#phrases.length === 0;
  }

  openInline(): void {
    if (this.#seam === 'closed') this.#seam = 'crossed';
  }

  /** `part` is the element's, which holds the line if nothing more is written on it. */
  closeInline(part: Part): void {
    this.#seam ??= 'closed';
    this.#closed.push(part);
  }

  space(): void {
    this.#seam = 'spaced';
  }

  write(written: string, element: Element, look: Look): void {
    const text = tidy(written).replaceAll('⁄', '/');
    if (/^\s/.test(written)) this.space();
    if (!text) return;
    this.#closed = [];
    const last = this.#phrases.at(-1);
    if (last && this.#isSetApart(last, text, look))
      this.#phrases.push({ text: ' ', element, look: { ...look, isStruck: look.isStruck && last.look.isStruck } });
    this.#phrases.push({ text, element, look });
    this.chars += text.length;
    this.#seam = /\s/.test(written.at(-1) ?? '') ? 'spaced' : undefined;
  }

  /** `<b>€24</b><i>In stock</i>` is set apart by styles alone. */
  #isSetApart(last: Phrase, text: string, look: Look): boolean {
    if (this.#seam === 'spaced' || !last.look.isStruck !== !look.isStruck) return !/^[.,;)](\s|$)/.test(text);
    if (look.isRaised) return false;
    const joinsFigures = last.look.isRaised && /\d$/.test(last.text) && /^\d/.test(text);
    return joinsFigures || (this.#seam === 'crossed' && /\w$/.test(last.text) && /^[A-Z\d$€£]/.test(text));
  }

  endLine(): void {
    if (!this.isAtLineStart) this.add(this.kind, withFiguresSpelt(this.#phrases));
    for (const part of this.#closed.splice(0)) part.end = this.lines.length;
    this.#phrases = [];
  }

  /** Adds a line whose phrases are taken as they are. */
  add(kind: Line['kind'], [first, ...others]: Phrase[]): void {
    if (!first) return;
    const phrases: Line['phrases'] = [first, ...others];
    this.lines.push({ kind, lead: this.lead, phrases, text: textOfPhrases(phrases) });
    this.lead = '';
  }
}
