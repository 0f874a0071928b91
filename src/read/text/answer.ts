import type { Page } from '../../detect/page.js';
import { decode } from '../../dom/address.js';
import { byId, matches, query } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import type { Answer } from '../../model/answer.js';
import { indexed } from '../../model/collections.js';
import type { Edits } from '../../safety/edits.js';
import { bodyOf } from '../../tree/page-tree.js';
import { FIELDS } from '../../tree/roles.js';
import { contains, precedes } from '../../tree/structure.js';
import { subjectOf } from '../facts/subject.js';
import { valueReader } from '../field-values.js';
import { fitText, sizeOf } from '../fit.js';
import type { Place } from '../place.js';
import { articleIn } from './article.js';
import { contentOf, type Content } from './content.js';
import { foldsOf } from './folds.js';
import type { Line, Reading } from './line.js';
import { holdsLine, proseIn, totals } from './makeup.js';
import { inMarkdown } from './markdown.js';
import { marksOn } from './marks.js';
import { passages } from './passages.js';
import { readAll } from './reader.js';

const MOST_CHARS = 1_000_000;
/** Less than this beside an article is not worth a word. */
const NOTABLE_PROSE = 200;
const LEFT_OUT = 'Text beside the article is left out; whole: true reads it.';

export interface TextRequest {
  query?: string;
  /** Where it is left out, the text starts at the address's fragment. */
  offset?: number;
  maxChars: number;
  /** Read all that the page shows, and not only its content. */
  whole?: boolean;
  /** What the text should reach, if it would otherwise end before that. */
  reaching?: Element;
  /** A popup, to be read without the rest. */
  only?: Element;
  /** Whether what `navigate` can press is put in brackets. */
  marksControls?: boolean;
}

function fragmentTarget({ tree }: Page): Element | undefined {
  const name = decode(tree.url.hash.slice(1));
  return name ? (byId(tree.document, name) ?? query(tree.document, `a[name="${CSS.escape(name)}"]`)) : undefined;
}

function* readPage(page: Page, edits: Edits, { only, marksControls }: TextRequest): Steps<Reading> {
  const valueOf = valueReader(page, edits);
  const replace = (element: Element): string | undefined => (matches(element, FIELDS) ? valueOf(element) : undefined);
  const mark = marksControls ? yield* marksOn(page, only !== undefined) : undefined;
  const rules = { limit: MOST_CHARS, replace, mark, folds: yield* foldsOf(page) };
  return yield* readAll(page.tree, [only ?? bodyOf(page.tree)], rules);
}

/** The kept lines, with those of open dialogs first. */
function inOrder({ reading, dialogs }: Content, isKept: boolean[]): Line[] {
  const kept = (inDialog: boolean): Line[] =>
    reading.lines.filter(
      (_, index) => isKept[index] && dialogs.some((dialog) => holdsLine(dialog, index)) === inDialog,
    );
  return [...kept(true), ...kept(false)];
}

/** The index of the first line at or after an element, by bisection. */
function lineAt({ lines, parts }: Reading, element: Element): number {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const last = lines[middle]?.phrases.at(-1)?.element as Element;
    if (precedes(last, element) && !contains(last, element)) low = middle + 1;
    else high = middle;
  }
  return parts.find((part) => part.element === element)?.start ?? low;
}

/** Where the text starts if it is to show a line. */
function offsetOf(line: Line | undefined, lines: Line[], written: string[]): number {
  return written.slice(0, Math.max(lines.indexOf(line as Line), 0)).reduce((sum, { length }) => sum + length + 1, 0);
}

function windowOnto(text: string, start: number, head: Answer, maxChars: number): Answer {
  const fitting = fitText(text.slice(start), maxChars - sizeOf({ ...head, text: '', nextOffset: MOST_CHARS }));
  if (start + fitting.length >= text.length) return { ...head, text: fitting };
  const end = [fitting.lastIndexOf('\n'), fitting.lastIndexOf(' ')].find((index) => index > fitting.length * 0.6);
  const kept = end === undefined ? fitting : fitting.slice(0, end + 1);
  return { ...head, text: kept, nextOffset: start + kept.length };
}

export function* textAnswer(
  page: Page,
  place: Place,
  edits: Edits,
  request: TextRequest,
  extras: Partial<Answer> = {},
): Steps<Answer> {
  const { query: wanted, offset, maxChars, whole, reaching } = request;
  const reading = yield* readPage(page, edits, request);
  if (request.only)
    return windowOnto((yield* inMarkdown(reading.lines)).join('\n'), 0, { status: 'succeeded', ...extras }, maxChars);
  const content = yield* contentOf(page, reading);
  const { item, kind } = yield* subjectOf(page, content);
  const article =
    whole || wanted || content.isHinted || kind === 'thing' ? undefined : yield* articleIn(page, content, kind);
  const target = reaching ?? fragmentTarget(page);
  const at = target ? lineAt(reading, target) : -1;
  // An address that leads to a comment is about that comment.
  const keepsArticle = article && (!content.isKept[at] || article[at] || at < content.title);
  const isKept = whole ? reading.lines.map(() => true) : keepsArticle ? article : content.isKept;
  const lines = inOrder(content, isKept);
  const written = yield* inMarkdown(lines);
  const leftOut = yield* totals(indexed(reading.lines), ([index, line]) =>
    content.isKept[index] && !isKept[index] ? proseIn(line) : 0,
  );
  const head: Answer = {
    status: 'succeeded',
    ...place.head,
    ...(!offset && leftOut({ start: 0, end: reading.lines.length }) > NOTABLE_PROSE && { message: LEFT_OUT }),
    ...extras,
    ...(reading.isCut && { partial: true }),
  };
  if (item && !offset && sizeOf({ ...head, item }) < maxChars * 0.75) head.item = item;
  if (wanted) {
    const others = yield* inMarkdown(reading.lines.filter((_, index) => !isKept[index]));
    return windowOnto(yield* passages([...written, ...others], wanted), offset ?? 0, head, maxChars);
  }
  const before = at < 0 ? 0 : offsetOf(reading.lines[isKept.indexOf(true, at)], lines, written);
  return windowOnto(written.join('\n'), offset ?? (reaching && before < maxChars / 3 ? 0 : before), head, maxChars);
}
