import { looksLikeToken } from '../classify/address-rules.js';
import { withoutTokens } from '../classify/redact.js';
import { decode } from '../dom/address.js';
import type { Edits } from '../dom/edits.js';
import { formOf, inputType, secretIn } from '../dom/forms.js';
import { codeOf, FIELDS } from '../dom/names.js';
import { byId, matches, query, queryAll, rawText } from '../dom/node.js';
import { mapped, type Steps } from '../dom/steps.js';
import { linesOf, readLines } from '../dom/text.js';
import { childrenOf, closest, contains } from '../dom/tree.js';
import { bodyOf, isInExcluded, type View } from '../dom/view.js';
import { fold } from '../lexicon/match.js';
import { READING_MARKUP } from '../lexicon/reading-markup.js';
import type { Answer } from '../model/answer.js';
import { best, indexed, memoize } from '../model/collections.js';
import type { Page } from '../scan/page.js';
import { MAIN, MENUS, OVERLAYS } from '../scan/regions.js';
import { withoutCredentials } from './credentials.js';
import { fitText, sizeOf } from './fit.js';
import type { Place } from './place.js';
import { joinCents, spellPrice } from './prices.js';

const MOST_CHARS = 1_000_000;
const MARGIN = 1000;
const FRAME = `${MENUS},aside:not(article *),:is(header,footer):not(article *,section *,:has(h1)),[role=banner],[role=contentinfo],[role=complementary]`;

/** Navigation that no landmark marks as such, or that stands inside the main content: it is mostly links. */
function isUnmarkedMenu(element: Element): boolean {
  const isCandidate =
    matches(element, 'aside') || (READING_MARKUP.menu.test(codeOf(element)) && !query(element, `h1,${MAIN}`));
  const links = isCandidate ? queryAll(element, 'a[href]') : [];
  const length = (part: Element): number => rawText(part).replace(/\s/g, '').length;
  return links.length > 2 && links.reduce((sum, link) => sum + length(link), 0) > length(element) * 0.7;
}

const isRead = (view: View, element: Element): boolean => view.isShown(element) && !isInExcluded(view, element);

/** A component may draw a dialog around content that is slotted into it. */
export function openDialogs({ view, inventory }: Page): Element[] {
  const dialogs = inventory.roots
    .flatMap((root) => queryAll(root, 'dialog[open],[role=dialog],[role=alertdialog]'))
    .filter(
      (dialog) =>
        isRead(view, dialog) &&
        !closest(dialog, '[aria-hidden=true]') &&
        (matches(dialog, 'dialog,[aria-modal=true]') || isHeldOpen(view, dialog)),
    );
  return dialogs.filter((dialog) => !dialogs.some((outer) => outer !== dialog && contains(outer, dialog)));
}

/** One that does not say that it is modal shows it by keeping the focus, or by shutting the rest off. */
const isHeldOpen = (view: View, dialog: Element): boolean =>
  matches(dialog, ':focus-within') ||
  Boolean(query(view.document, 'body > :is([aria-hidden=true],[inert]):has(h1,main,table,ul)'));

/** An open dialog comes first, because it is what the visitor is looking at. */
function rootsOf(page: Page): Element[] {
  const { view } = page;
  const main = queryAll(view.document, MAIN).find((element) => isRead(view, element)) ?? bodyOf(view);
  return [...openDialogs(page).filter((dialog) => !contains(dialog, main)), main];
}

/** A detail page may keep its values in fields. Secrets, the forms around them and the visitor's own typing stay out. */
function valueReader({ labeller }: Page, edits: Edits): (control: Element) => string {
  const isSecret = (control: Element): boolean => secretIn(control, labeller.names(control).join(' ')) !== undefined;
  const holdsSecret = memoize(
    (form: Element | undefined) => form !== undefined && queryAll(form, FIELDS).slice(0, 200).some(isSecret),
  );
  return (control) => {
    const type = inputType(control);
    if (
      /^(submit|button|reset|image|file)$/.test(type) ||
      edits.has(control) ||
      isSecret(control) ||
      holdsSecret(formOf(control))
    )
      return '';
    if (control instanceof HTMLSelectElement)
      return [...control.selectedOptions].map((option) => option.label).join(', ');
    const { checked, value = '' } = control as HTMLInputElement;
    if (/^(checkbox|radio)$/.test(type)) return checked ? '[x]' : '[ ]';
    return looksLikeToken(value) ? '' : value;
  };
}

export function* mainLines(
  page: Page,
  edits: Edits,
  options: { limit?: number; stopAt?: Element } = {},
): Steps<string[]> {
  const roots = rootsOf(page);
  const valueOf = valueReader(page, edits);
  const frame = roots.at(-1) === bodyOf(page.view) ? FRAME : MENUS;
  const met = new Set<Element>();
  const replace = (element: Element): string | undefined => {
    // A dialog inside the main content has been read by then.
    if (met.has(element)) return '';
    if (roots.includes(element)) met.add(element);
    if (matches(element, FIELDS)) return valueOf(element);
    if (matches(element, 'del,s,strike,sup')) return spellPrice(page.view, element);
    // A data table's row is one line, so that its values stay together.
    if (matches(element, 'tr:has(> th),thead ~ tbody > tr') && !(options.stopAt && contains(element, options.stopAt))) {
      return childrenOf(element)
        .map((cell) => linesOf(page.view, [cell], { replace }).join(' '))
        .join(' | ');
    }
    return (matches(element, frame) || isUnmarkedMenu(element)) && !matches(element, OVERLAYS) ? '' : undefined;
  };
  const lines = yield* readLines(page.view, roots, { limit: MOST_CHARS, replace, ...options });
  return yield* mapped(indexed(lines), ([index, line]) =>
    joinCents(
      withoutTokens(withoutCredentials(line, lines.slice(Math.max(index - 1, 0), index + 2)).replace(/\s*¶$/, '')),
    ),
  );
}

function fragmentTarget({ view }: Page): Element | undefined {
  const name = decode(view.url.hash.slice(1));
  return name ? (byId(view.document, name) ?? query(view.document, `a[name="${CSS.escape(name)}"]`)) : undefined;
}

/** The lines that have the most of the query's words, each with what follows it, since a label precedes its value. */
function* passages(lines: string[], wanted: string): Steps<string> {
  const words = fold(wanted).split(' ').filter(Boolean);
  const scores = (yield* mapped(lines, fold)).map((line) => words.filter((word) => line.includes(word)).length);
  const top = best(scores, (score) => score);
  const isKept = (index: number): boolean =>
    scores[index] === top || (scores[index - 1] === top && (lines[index - 1]?.length ?? 0) < 120);
  const around = (line: string): string => {
    const start = Math.max(line.toLowerCase().indexOf(words[0] ?? '') - 200, 0);
    return line.length > 800 ? `${start > 0 ? '…' : ''}${line.slice(start, start + 800)}…` : line;
  };
  return top
    ? lines
        .flatMap((line, index) => (isKept(index) ? [around(line), ...(isKept(index + 1) ? [] : ['…'])] : []))
        .slice(0, -1)
        .join('\n')
    : '';
}

export interface TextRequest {
  query?: string;
  /** Where it is left out, the text starts at the address's fragment. */
  offset?: number;
  maxChars: number;
  /** What the text should reach, if it would otherwise end before that. */
  reaching?: Element;
}

/** The main text, read only a little past `end`. A cut falls between nodes, so the very last line may be unfinished. */
function* textUntil(page: Page, edits: Edits, end: number): Steps<string> {
  const start = (yield* mainLines(page, edits, { limit: Math.min(end + MARGIN * 2, MOST_CHARS) })).join('\n');
  return start.length > end + MARGIN ? start : (yield* mainLines(page, edits)).join('\n');
}

export function* textAnswer(
  page: Page,
  place: Place,
  edits: Edits,
  request: TextRequest,
  extras: Partial<Answer> = {},
): Steps<Answer> {
  const stopAt = request.query || request.offset !== undefined ? undefined : (request.reaching ?? fragmentTarget(page));
  const before = stopAt ? (yield* mainLines(page, edits, { stopAt })).join('\n').length : 0;
  const skipped = request.reaching && before < request.maxChars / 3 ? 0 : before;
  const text = request.query
    ? yield* passages(yield* mainLines(page, edits), request.query)
    : yield* textUntil(page, edits, (request.offset ?? skipped) + request.maxChars);
  const start = request.offset ?? (skipped > 0 && skipped < text.length ? skipped + 1 : 0);
  const head: Answer = {
    status: 'succeeded',
    ...place.head,
    ...extras,
    ...(text.length >= MOST_CHARS && { partial: true }),
  };
  const fitting = fitText(text.slice(start), request.maxChars - sizeOf({ ...head, text: '', nextOffset: MOST_CHARS }));
  if (start + fitting.length >= text.length) return { ...head, text: fitting };
  const end = [fitting.lastIndexOf('\n'), fitting.lastIndexOf(' ')].find((index) => index > fitting.length * 0.6);
  const kept = end === undefined ? fitting : fitting.slice(0, end + 1);
  return { ...head, text: kept, nextOffset: start + kept.length };
}
