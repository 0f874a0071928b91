// The body of an article, without what a site puts around it.
import type { Page } from '../../detect/page.js';
import { attribute, matches, tagOf } from '../../dom/node.js';
import { mapped, where, type Steps } from '../../dom/steps.js';
import { READING_MARKUP } from '../../lexicon/markup.js';
import { best, groupBy, indexed } from '../../model/collections.js';
import { bodyOf } from '../../tree/page-tree.js';
import { codeOf, MAIN } from '../../tree/roles.js';
import { contains, parentOf } from '../../tree/structure.js';
import type { Subject } from '../facts/subject.js';
import { BESIDE_ARTICLE, BESIDE_STORY, partsBreaking } from './clutter.js';
import type { Content } from './content.js';
import type { Line, Part } from './line.js';
import { holdsLine, linkedChars, proseIn, totals, type Stretch } from './makeup.js';

/** Less prose than this is no article. It takes more where the page does not say that it is one, and has little else. */
const LEAST_PROSE = { likely: 300, unlikely: 1200 };
/** The body is the innermost part with this share of the best part's score. */
const CORE_SHARE = 0.75;

/** What stands between the title and the body belongs to the article, if it is no more than this. */
const LEAD_LINES = 20;

const BYLINE_LINES = 12;

type Total = (stretch: Stretch) => number;

/** Prose speaks for a part, and links speak against it. */
const scoreOf = (line: Line): number => proseIn(line) || -(linkedChars(line) + (line.kind === 'text' ? 10 : 0));

const kindOf = ({ element }: Part): string => `${tagOf(element)} ${attribute(element, 'class').split(' ')[0]}`;

/** Goes outward from the core for as long as that adds paragraphs, or parts like those that it has. */
function* widened(core: Part, parts: Part[], score: Total): Steps<Part> {
  let [body, inner] = [core, core];
  const around = parts.filter(
    (part) => part.start <= core.start && part.end >= core.end && contains(part.element, core.element),
  );
  const children = groupBy(parts, ({ element }) => parentOf(element));
  const kinds = new Set(
    children
      .get(core.element)
      ?.filter((part) => score(part) > 0)
      .map(kindOf),
  );
  for (const outer of around.toReversed().slice(1)) {
    if (matches(inner.element, `article,${MAIN}`)) break;
    kinds.add(kindOf(inner));
    const isKin = (part: Part): boolean =>
      part !== inner && (matches(part.element, 'p,pre,table,ul,ol,dl,blockquote') || kinds.has(kindOf(part)));
    const kin = yield* where(children.get(outer.element) ?? [], isKin);
    const added = kin.reduce((sum, part) => sum + Math.max(score(part), 0), 0);
    if (added > (score(outer) - score(inner)) / 2 && added > 0 && score(outer) > score(body)) body = outer;
    inner = outer;
  }
  return body;
}

/** A line in a story that only advertises another. */
function isTeaser(line: Line): boolean {
  const own = line.text.length - linkedChars(line);
  return (
    line.kind === 'text' &&
    line.text.length > 25 &&
    (own < 4 || (own < 25 && /^[^:]{2,20}: /.test(line.text) && own < line.text.length / 3)) &&
    !/:\/\/|www\./.test(line.text)
  );
}

/** A story starts with its first sentence, since its byline is in `item`. It does not end on a heading or a link. */
function trimmed({ start, end }: Stretch, lines: Line[], isKept: boolean[]): Stretch {
  const own = lines.slice(start, end);
  const isText = (line: Line, index: number): boolean =>
    Boolean(isKept[start + index]) && (proseIn(line) > 0 || (line.kind === 'text' && linkedChars(line) === 0));
  const first = own.findIndex((line, index) => isText(line, index) && proseIn(line) > 0);
  const skipped = first > BYLINE_LINES ? 0 : first - Number(own[first - 1]?.kind === 'heading');
  return { start: start + skipped, end: start + own.findLastIndex(isText) + 1 };
}

/**
 * For each line, whether it belongs to the article. Undefined if the page is no article.
 * A `story` is one that the page itself states to be an article, with its title.
 */
export function* articleIn(
  { list, tree }: Page,
  content: Content,
  kind: Subject['kind'],
): Steps<boolean[] | undefined> {
  const { reading, makeupOf, title, dialogs } = content;
  const { lines, parts } = reading;
  const isKept = [...content.isKept];
  const whole = { start: 0, end: lines.length };
  const keptTotal = (measure: (line: Line) => number): Steps<Total> =>
    totals(indexed(lines), ([index, line]) => (isKept[index] ? measure(line) : 0));
  const prose = yield* keptTotal(proseIn);
  const listed = parts.find(({ element }) => list?.isClear && element === list.container);
  if (kind !== 'story' && listed && prose(listed) > prose(whole) / 2) return undefined;
  const isLinkHeavy = (yield* keptTotal(linkedChars))(whole) > prose(whole) / 2 && !content.hasMain && !list?.isClear;
  const isSpared = (part: Part): boolean =>
    holdsLine(part, title) ||
    (kind !== 'story' &&
      listed !== undefined &&
      content.hasMain &&
      (holdsLine(listed, part.start) || holdsLine(part, listed.start))) ||
    (prose(part) > prose(whole) / 2 && !READING_MARKUP.neverBody.test(codeOf(part.element)));
  const rules = kind === 'story' ? [...BESIDE_ARTICLE, ...BESIDE_STORY] : BESIDE_ARTICLE;
  for (const { start, end } of yield* partsBreaking(rules, reading, makeupOf, isSpared)) isKept.fill(false, start, end);
  const score = yield* keptTotal(scoreOf);
  const holders = yield* where(
    parts,
    (part) => part.end > title && !matches(part.element, 'p,pre,li,tr,ul,ol,blockquote'),
  );
  const top = best(holders, score);
  const core = top && holders.findLast((part) => score(part) >= score(top) * CORE_SHARE);
  if (!core || score(core) < LEAST_PROSE[kind || isLinkHeavy ? 'likely' : 'unlikely']) return undefined;
  const holder = yield* widened(core, parts, score);
  // Any other page may have facts beside its prose, so all that shares a part with its title stays.
  const body =
    kind === 'story'
      ? trimmed({ start: Math.max(holder.start, title + 1), end: holder.end }, lines, isKept)
      : (parts.findLast(
          (part) =>
            holdsLine(part, title) &&
            part.start <= holder.start &&
            part.end >= holder.end &&
            part.element !== bodyOf(tree),
        ) ?? holder);
  return yield* mapped(indexed(lines), ([index, line]) => {
    if (index === title || dialogs.some((dialog) => holdsLine(dialog, index))) return Boolean(content.isKept[index]);
    if (
      !isKept[index] ||
      (kind === 'story' && isTeaser(line)) ||
      (kind && line.phrases.every(({ look }) => look.isPicture))
    )
      return false;
    const isLead =
      title >= 0 &&
      index > title &&
      index < body.start &&
      body.start - title < LEAD_LINES &&
      (kind !== 'story' || proseIn(line) > 150);
    return isLead || holdsLine(body, index);
  });
}
