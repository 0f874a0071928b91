// The parts of a page that are not its content.
import { matches, query, queryAll } from '../../dom/node.js';
import { where, type Steps } from '../../dom/steps.js';
import { READING_MARKUP } from '../../lexicon/markup.js';
import { beginsWith, isExactly, mentions } from '../../lexicon/match.js';
import { CONTENT } from '../../lexicon/words/content.js';
import { READING } from '../../lexicon/words/reading.js';
import type { Ground } from '../../model/clue.js';
import { codeOf, MENUS, OVERLAYS } from '../../tree/roles.js';
import { closest } from '../../tree/structure.js';
import { FRAME } from '../glance.js';
import type { Line, Part, Reading } from './line.js';
import { linkedChars, type Makeup } from './makeup.js';

/** A part, as a rule sees it. */
export interface Suspect extends Makeup {
  element: Element;
  /** The words of its id and class names. */
  code: string;
  first: Line;
  /** Its first lines, joined. */
  opening(): string;
}

export interface ClutterRule extends Ground {
  applies(suspect: Suspect): unknown;
}

const NOTICE_CHARS = 2000;

/** Left out of every page. */
export const CLUTTER: ClutterRule[] = [
  { id: 'text-menu', reason: 'It is marked as a menu', applies: ({ element }) => matches(element, MENUS) },
  {
    id: 'text-unmarked-menu',
    reason: 'It is named like a menu, and is mostly links',
    applies: ({ element, code, linked }) =>
      linked > 0.7 &&
      (matches(element, 'aside') || READING_MARKUP.menu.test(code)) &&
      queryAll(element, 'a[href]').length > 2,
  },
  {
    id: 'text-share-bar',
    reason: 'It is a bar for sharing the page',
    applies: ({ element, code, prose, chars, linked, first }) =>
      prose === 0 &&
      chars < 300 &&
      (READING_MARKUP.share.test(code) || (linked > 0.4 && beginsWith(first.text, CONTENT.share))) &&
      query(element, 'a,button'),
  },
  {
    id: 'text-related',
    reason: 'It is links to other pages that may be of interest',
    applies: ({ code, linked, first, chars }) =>
      linked > 0.4 &&
      chars > first.text.length &&
      (READING_MARKUP.related.test(code) ||
        (first.text.length < 40 && linkedChars(first) === 0 && beginsWith(first.text, CONTENT.related))),
  },
  {
    id: 'text-consent',
    reason: 'It asks for consent to cookies',
    applies: ({ element, code, chars, opening }) =>
      chars < NOTICE_CHARS &&
      (READING_MARKUP.consent.test(code) || matches(element, `${OVERLAYS},[aria-label*=cookie i]`)) &&
      mentions(opening(), CONTENT.cookies) &&
      mentions(opening(), CONTENT.consent) &&
      query(element, 'a,button,input'),
  },
  {
    id: 'text-advert',
    reason: 'It is the label or frame of an advert',
    applies: ({ code, chars, first }) =>
      chars < 60 &&
      first.kind !== 'heading' &&
      (first.kind === 'note'
        ? READING_MARKUP.advert.test(code)
        : chars === first.text.length && isExactly(first.text, READING.advert) && READING_MARKUP.advert.test(code)),
  },
];

/** Left out where no `main` says what the content is. */
export const AROUND_CONTENT: ClutterRule = {
  id: 'text-frame',
  reason: 'It is the header, footer or sidebar',
  applies: ({ element }) => matches(element, FRAME),
};

/** Left out beside an article. On another page, these may be all that there is. */
export const BESIDE_ARTICLE: ClutterRule[] = [
  {
    id: 'article-comments',
    reason: "It is readers' comments",
    applies: ({ code }) => READING_MARKUP.comments.test(code),
  },
  {
    id: 'article-trimming',
    reason: 'It is named like something that goes with an article',
    applies: ({ code, element }) =>
      READING_MARKUP.trimming.test(code) ||
      READING_MARKUP.related.test(code) ||
      READING_MARKUP.share.test(code) ||
      matches(element, 'footer:not(blockquote *)'),
  },
  {
    id: 'article-form',
    reason: 'It is a short appeal with a form',
    applies: ({ element, chars }) => chars < 400 && query(element, 'input[type=email i],textarea'),
  },
  {
    id: 'article-teasers',
    reason: 'It is mostly links to other pages',
    applies: ({ element, linked, prose }) =>
      linked > 0.7 && prose === 0 && !matches(element, 'p,li,ul,ol,table,table *,h1,h2,h3,h4,a,p *,blockquote *'),
  },
];

/** Left out of a story, whose pictures an agent cannot see. */
export const BESIDE_STORY: ClutterRule[] = [
  {
    id: 'story-caption',
    reason: "It is a picture's caption",
    applies: ({ element, code, chars }) =>
      chars < 600 &&
      (matches(element, 'figcaption') || /caption/.test(code)) &&
      !query(closest(element, 'figure') ?? element, 'table,pre,blockquote'),
  },
  {
    id: 'story-other',
    reason: 'It is another story',
    applies: ({ element, chars }) => chars < 600 && matches(element, 'article,aside'),
  },
];

/** The parts that a rule applies to. One that `isSpared` is not asked about, but the parts inside it are. */
export function* partsBreaking(
  rules: ClutterRule[],
  { lines, parts }: Reading,
  makeupOf: (part: Part) => Makeup,
  isSpared: (part: Part) => boolean,
): Steps<Part[]> {
  let end = 0;
  return yield* where(parts, (part) => {
    if (part.start < end || isSpared(part)) return false;
    const { element, start } = part;
    const opening = (): string =>
      lines
        .slice(start, Math.min(start + 8, part.end))
        .map(({ text }) => text)
        .join(' ');
    const suspect = { ...makeupOf(part), element, code: codeOf(element), first: lines[start] as Line, opening };
    const breaks = rules.some((rule) => rule.applies(suspect));
    if (breaks) end = part.end;
    return breaks;
  });
}
