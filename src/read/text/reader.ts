// Walks what is drawn, and writes it down as lines that keep its meaning.
import { cellsOf, partsOfRow, ROWS } from '../../detect/list/tables.js';
import { attribute, isConnected, matches, query, rawText, tagOf } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { indexed, once } from '../../model/collections.js';
import { RUBY_TEXT } from '../../tree/lines.js';
import { framedBody, type PageTree } from '../../tree/page-tree.js';
import { HEADINGS } from '../../tree/roles.js';
import { inStyledOrder, isElement, isText, nodesOf, parentOf } from '../../tree/structure.js';
import {
  isBlock,
  isIllegible,
  isObscured,
  isOffstage,
  isScaledAway,
  isUndrawn,
  NEVER_RENDERED,
  type Style,
} from '../../tree/visibility.js';
import { codeIn, isCode } from './code.js';
import { isFolded, isWithinReach, type Folds } from './folds.js';
import { formulaOf } from './formulas.js';
import { headingLead, isShortRow, lookOf, markerFor } from './layout.js';
import { textOfPhrases, type Look, type Part, type Reading } from './line.js';
import { iconName, noteFor, remarkOn } from './spoken.js';
import { clippedControl, remarkOnDay, stateOf } from './states.js';
import { Grid, isDataTable, type Cell } from './tables.js';
import { LineWriter } from './writer.js';

export interface ReadingRules {
  /** Stop soon after this many characters. */
  limit: number;
  /** Text to stand for an element and its content, or undefined to read it as usual. */
  replace(element: Element): string | undefined;
  /** How a control that an agent can press is written. */
  mark?(element: Element): string | undefined;
  /** Given for a page's text. A result is read without folds and tables. */
  folds?: Folds;
}

/** What an element passes on to those inside it. */
interface Around {
  depth: number;
  look: Look;
  /** Blocks do not break the line here. */
  isOneLine?: boolean;
  indent?: string;
  marker?: (item: Element) => string;
  grid?: Grid;
}

/** As deep as the HTML parser nests. */
const MOST_DEPTH = 512;

class Reader {
  writer = new LineWriter();
  readonly parts: Part[] = [];
  isCut = false;
  /** The controls of folds that have been read. */
  readonly #met = new Set<Element>();
  #count = 0;

  constructor(
    readonly tree: PageTree,
    readonly rules: ReadingRules,
  ) {}

  /** A panel's control comes before it, so by then we know whether the visitor can see the control. */
  #unfolds(panel: Element | undefined): boolean {
    const { folds } = this.rules;
    const fold = folds?.areRead && folds.byPanel.get(panel);
    return Boolean(fold && this.#met.has(fold.control) && isFolded(fold.control));
  }

  #isSeen(element: Element): boolean {
    const { tree } = this;
    if (tree.isExcluded(element) || !isConnected(element)) return false;
    if (!tree.concealment(element)) return !isScaledAway(tree.styleOf(element));
    const style = tree.styleOf(element);
    // Inside a panel that is not visible, nothing tells what would stay hidden once it is.
    if (tagOf(element) !== 'details' && this.#unfolds(element)) return !/hidden|collapse/.test(style('visibility'));
    const parent = parentOf(element);
    const isInDetails = parent && matches(parent, 'details:not([open])');
    if (isInDetails && !this.#unfolds(parent)) return false;
    const isDrawn = NEVER_RENDERED.test(tagOf(element)) ? noteFor(element) : isInDetails;
    return Boolean(isDrawn) && !isUndrawn(style) && !isOffstage(style) && !isObscured(element, style);
  }

  *read(element: Element, around: Around): Steps<void> {
    if (++this.#count % 32 === 0) yield;
    this.isCut ||= around.depth > MOST_DEPTH;
    if (around.depth > MOST_DEPTH || RUBY_TEXT.test(tagOf(element))) return;
    const { writer } = this;
    if (!this.#isSeen(element)) {
      const control = clippedControl(this.tree, element);
      const state = control && (this.rules.replace(control) ?? stateOf(this.tree, control));
      return state ? writer.write(` ${state} `, control, { ...around.look, isControl: true }) : undefined;
    }
    const style = this.tree.styleOf(element);
    const edge = (): void => (around.isOneLine ? writer.space() : writer.endLine());
    const breaks = tagOf(element) === 'br' || isBlock(style);
    if (breaks) edge();
    else writer.openInline();
    const part = { element, start: writer.lines.length, end: 0 };
    if (writer.isAtLineStart && !around.isOneLine) this.parts.push(part);
    yield* this.#readContent(element, style, {
      ...around,
      depth: around.depth + 1,
      look: lookOf(element, style, around.look),
    });
    if (breaks) edge();
    else writer.closeInline(part);
    part.end = writer.lines.length;
  }

  *#readContent(element: Element, style: Style, around: Around): Steps<void> {
    const { writer, tree, rules } = this;
    const chars = writer.chars;
    const title = rules.folds?.byPanel.get(element)?.title;
    if (title && !around.isOneLine) this.#note(`[Tab: ${title}]`, element);
    const framed = rules.folds && framedBody(tree, element);
    // One whose panel is read anyway needs no press.
    const mark = this.#readsPanelOf(element) && !matches(element, '[role=tab]') ? undefined : rules.mark?.(element);
    if (mark) writer.write(` ${mark} `, element, { ...around.look, isControl: true });
    else if (framed) {
      writer.endLine();
      yield* this.read(framed, around);
    } else if (!around.isOneLine && rules.folds && isCode(tree, element, style)) {
      const text = yield* codeIn(tree, element, (inner) => this.#isSeen(inner));
      writer.endLine();
      if (text) writer.add('code', [{ text, element, look: {} }]);
      writer.chars += text.length;
    } else if (around.grid && !around.isOneLine && matches(element, ROWS))
      yield* this.#readRow(element, around, around.grid);
    else if (!this.#readStandIn(element, around)) yield* this.#readChildren(element, style, around);
    if (writer.chars === chars) return;
    const remark = remarkOn(element) || remarkOnDay(element) || (this.#isLeftFolded(element) && '(folded)');
    if (remark) writer.write(` ${remark}`, element, { ...around.look, isSign: true });
  }

  #readsPanelOf(control: Element): boolean {
    const fold = this.rules.folds?.byControl.get(control);
    if (!fold || !isFolded(control) || !rawText(control).trim()) return false;
    this.#met.add(control);
    const { panel } = fold;
    return Boolean(this.#unfolds(panel) && panel && this.#isSeen(panel) && isWithinReach(this.tree, fold));
  }

  #isLeftFolded(control: Element): boolean {
    return Boolean(this.rules.folds?.byControl.has(control)) && isFolded(control) && !this.#readsPanelOf(control);
  }

  #note(text: string, element: Element): void {
    this.writer.endLine();
    this.writer.add('note', [{ text, element, look: { isSign: true } }]);
  }

  /** Writes what stands for a field, a picture, an icon or a frame, if it is one. */
  #readStandIn(element: Element, { look, isOneLine }: Around): boolean {
    const note = noteFor(element);
    if (note && !isOneLine && this.rules.folds) {
      this.#note(note, element);
      return true;
    }
    const [isPicture, isField] = [tagOf(element) === 'img', matches(element, 'input,select,textarea')];
    const own = (): string | undefined =>
      isPicture
        ? attribute(element, 'alt')
        : isField
          ? ''
          : (note ?? formulaOf(this.tree, element) ?? iconName(this.tree, element));
    const replacement = this.rules.replace(element);
    const state = replacement === undefined && stateOf(this.tree, element);
    if (state) this.writer.write(` ${state} `, element, { ...look, isControl: true });
    const text = replacement ?? own();
    if (text !== undefined)
      this.writer.write(` ${text} `, element, { ...look, isPicture, isControl: look.isControl || isField });
    return text !== undefined;
  }

  *#readRow(row: Element, around: Around, grid: Grid): Steps<void> {
    const { writer } = this;
    const cells: Cell[] = [];
    const parts = partsOfRow(this.tree, row);
    if (parts[0] !== row) return;
    for (const element of parts.flatMap(cellsOf).filter((cell) => this.tree.isExcluded(cell) || this.#isSeen(cell))) {
      this.writer = new LineWriter();
      yield* this.read(element, { ...around, isOneLine: true });
      this.writer.endLine();
      cells.push({ element, phrases: this.writer.lines[0]?.phrases ?? [] });
    }
    this.writer = writer;
    for (const phrases of grid.linesFor(row, cells)) {
      writer.add('row', phrases);
      writer.chars += textOfPhrases(phrases).length;
    }
  }

  /** Starts a heading, a list, an item or a table, and says what that means for the elements inside. */
  #enter(element: Element, style: Style, around: Around): Around {
    const { writer } = this;
    if (around.isOneLine) return around;
    if (matches(element, HEADINGS) && writer.isAtLineStart) {
      writer.kind = 'heading';
      writer.lead = headingLead(element);
      return { ...around, isOneLine: !query(element, 'p,div,ul') };
    }
    if (matches(element, 'ul,ol'))
      return { ...around, marker: markerFor(element), indent: around.marker ? `${around.indent}  `.slice(0, 12) : '' };
    if (matches(element, 'li') && around.marker && writer.isAtLineStart)
      writer.lead = around.indent + around.marker(element);
    if (this.rules.folds && matches(element, 'table,[role=table],[role=grid]'))
      return { ...around, grid: isDataTable(element) ? new Grid() : undefined };
    // A box's state belongs on one line with its label.
    const isTickLabel = matches(element, 'label') && query(element, 'input:is([type=checkbox i],[type=radio i])');
    return isTickLabel || isShortRow(element, style) ? { ...around, isOneLine: true } : around;
  }

  *#readChildren(element: Element, style: Style, around: Around): Steps<void> {
    const { writer } = this;
    const { kind } = writer;
    const inner = this.#enter(element, style, around);
    const isLegible = once(() => !isIllegible(this.tree.styleOf(element)));
    const keepsBreaks = once(() => /^(preserve|break-spaces)/.test(style('white-space-collapse')));
    const orderOf = (node: Node): number => (isElement(node) ? Number(this.tree.styleOf(node)('order')) : 0);
    for (const node of inStyledOrder(nodesOf(element), style, orderOf)) {
      if (writer.chars > this.rules.limit) {
        this.isCut = true;
        break;
      }
      if (isElement(node)) yield* this.read(node, inner);
      else if (!isText(node)) continue;
      else if (!/\S/.test(node.data)) writer.write(node.data, element, inner.look);
      else if (isLegible() && (!matches(element, 'details:not([open])') || this.#unfolds(element)))
        for (const [index, text] of indexed(keepsBreaks() && !inner.isOneLine ? node.data.split('\n') : [node.data])) {
          if (index > 0) writer.endLine();
          writer.write(text, element, inner.look);
        }
    }
    if (writer.kind !== kind) writer.endLine();
    if (writer.isAtLineStart && matches(element, `li,${HEADINGS}`)) writer.lead = '';
    writer.kind = kind;
  }
}

/** The caller checks the roots' ancestors. */
export function* readAll(tree: PageTree, roots: Element[], rules: ReadingRules): Steps<Reading> {
  const reader = new Reader(tree, rules);
  for (const root of roots) {
    yield* reader.read(root, { depth: 0, look: {} });
    reader.writer.endLine();
  }
  return {
    lines: reader.writer.lines,
    parts: reader.parts.filter(({ start, end }) => end > start),
    isCut: reader.isCut,
  };
}
