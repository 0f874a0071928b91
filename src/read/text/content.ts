// Which of a page's lines are its content.
import type { Page } from '../../detect/page.js';
import { attribute, fromDocument, matches, queryAll } from '../../dom/node.js';
import { mapped, where, type Steps } from '../../dom/steps.js';
import { fold } from '../../lexicon/match.js';
import { best, indexed, share } from '../../model/collections.js';
import { MAIN } from '../../tree/roles.js';
import { contains, nearest } from '../../tree/structure.js';
import { openDialogs } from '../dialogs.js';
import { AROUND_CONTENT, CLUTTER, partsBreaking } from './clutter.js';
import type { Line, Part, Reading } from './line.js';
import { holdsLine, linkedChars, makeupIn, weightOf, type Makeup, type Stretch } from './makeup.js';

export interface Content {
  reading: Reading;
  makeupOf(stretch: Stretch): Makeup;
  /** For each line, whether it is content. */
  isKept: boolean[];
  /** The index of the line that titles the page, or -1. */
  title: number;
  /** The open dialogs, which are what the visitor is looking at. */
  dialogs: Part[];
  hasMain: boolean;
  /** Whether the owner has said which lines are content, so that no more are left out. */
  isHinted?: true;
}

const MOST_HEADINGS = 300;

export const wordsOfName = (text: string): string[] => fold(text.slice(0, 300)).split(' ').filter(Boolean);

/** The heading that is most like the document's title. A site's own name is in the title too, but is shorter, or a link. */
function titleAmong({ tree }: Page, lines: Line[], main: Stretch | undefined): number {
  const titles = [
    fromDocument(tree.document, 'title'),
    ...queryAll(tree.document, 'meta[property="og:title"]').map((meta) => attribute(meta, 'content')),
  ];
  const titled = new Set(titles.flatMap(wordsOfName));
  const headings = indexed(lines)
    .filter(([, { kind }]) => kind === 'heading')
    .slice(0, MOST_HEADINGS);
  const found = best(headings, ([index, line]) => {
    const words = wordsOfName(line.text);
    const likeness = share(words, (word) => titled.has(word));
    const isFirstRank = line.lead === '# ';
    if (!isFirstRank && (likeness < 0.8 || words.length < 2)) return 0;
    const weight = (0.2 + likeness ** 2 * Math.min(weightOf(line.text) / 10, 4)) * (isFirstRank ? 2 : 1);
    return weight * (main && !holdsLine(main, index) ? 0.3 : 1) * (linkedChars(line) > 0 ? 0.6 : 1);
  });
  return found?.[0] ?? -1;
}

/** A picture's alternative text often repeats its caption or its title. */
function repeatsNeighbour(lines: Line[], index: number): boolean {
  const line = lines[index];
  if (!line?.phrases.every(({ look }) => look.isPicture)) return false;
  const others = [
    ...lines.slice(Math.max(index - 2, 0), index),
    ...lines.slice(index + 1, index + 3).filter(({ phrases }) => !phrases[0].look.isPicture),
  ];
  return others.some(({ text }) => text.includes(line.text));
}

export function* contentOf(page: Page, reading: Reading): Steps<Content> {
  const { lines, parts } = reading;
  const makeupOf = yield* makeupIn(lines);
  const [main] = yield* where(parts, ({ element }) => matches(element, MAIN));
  const title = titleAmong(page, lines, main);
  const open = new Set(openDialogs(page));
  const dialogs = parts.filter((part) => open.has(part.element) && !(main && holdsLine(part, main.start)));
  if (page.hints?.shown('content')) {
    const roots = new Set([...page.hints.selected('content'), ...dialogs.map(({ element }) => element)]);
    const isKept = yield* mapped(lines, ({ phrases }) =>
      phrases.some(({ element }) => nearest(element, (near) => roots.has(near))),
    );
    return { reading, makeupOf, isKept, title, dialogs, hasMain: true, isHinted: true };
  }
  const whole = { start: 0, end: lines.length };
  // A page may mark only its sidebar or its banner as `main`.
  const root =
    main && (title < 0 || holdsLine(main, title) || makeupOf(main).prose * 5 >= makeupOf(whole).prose) ? main : whole;
  const isKept = yield* mapped(indexed(lines), ([index]) => holdsLine(root, index) && !repeatsNeighbour(lines, index));
  for (const { start, end } of dialogs) isKept.fill(true, start, end);
  const isSpared = (part: Part): boolean =>
    (part.start <= root.start && part.end >= root.end) ||
    (holdsLine(part, title) && makeupOf(part).prose > 0) ||
    dialogs.some((dialog) => dialog !== part && contains(part.element, dialog.element));
  const rules = root === main ? CLUTTER : [...CLUTTER, AROUND_CONTENT];
  for (const { start, end } of yield* partsBreaking(rules, reading, makeupOf, isSpared)) isKept.fill(false, start, end);
  return { reading, makeupOf, isKept, title, dialogs, hasMain: root === main };
}
