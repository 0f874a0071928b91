// Finds the two controls that are the ends of one range.
import { isSlider, type Field } from '../../controls/field.js';
import type { Page } from '../../detect/page.js';
import { matches } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { fold, isExactly, wordCount } from '../../lexicon/match.js';
import { indexed } from '../../model/collections.js';
import { tidy } from '../../model/text.js';
import { MAIN } from '../../tree/roles.js';
import { contains, lineage, surroundings } from '../../tree/structure.js';
import { titleBefore } from '../../tree/titles.js';

const LOWER = /\b(min(imum|imal)?|from|start(ing)?|since|after|low(er|est)?|von|ab|desde|de|da|van|od)\b\.?/i;
const UPPER = /\b(max(imum|imal)?|to|end(ing)?|until|before|upper|high(er|est)?|bis|hasta|à|a|tot|do)\b\.?/i;
/** Words that say what kind of control it is, and not what it is about. */
const FILLER =
  /\b(value|range|slider|thumb|handle|knob|bound|limit|select|pick|choose|filter by|up|[dmy]{2,4})\b|[^\p{L}\s]/giu;
const ANY_DATE = /^dates?$/i;

/** A longer label tells how to use the control. */
const MOST_WORDS = 5;

const subjectOf = (label: string): string => tidy(label.replace(LOWER, '').replace(UPPER, '').replace(FILLER, ' '));

const kindOf = ({ type, bounds, range }: Field): unknown =>
  !range && (type === 'number' ? type : bounds?.format === 'date');

/** What both are about, if they are the ends of one range. */
function sharedLabel({ tree }: Page, lower: Field, upper: Field): string | undefined {
  const [first = '', second = ''] = [lower, upper].map((field) =>
    field.labels
      .map(subjectOf)
      .find((subject) => subject && wordCount(subject) <= MOST_WORDS && !ANY_DATE.test(subject)),
  );
  const saysEnds = LOWER.test(lower.labels.join(' ')) && UPPER.test(upper.labels.join(' '));
  if (second && fold(first) !== fold(second)) return undefined;
  const holder = lineage(lower.element, 4).find((near) => contains(near, upper.element));
  if (!saysEnds && (!holder || matches(holder, `body,${MAIN}`))) return undefined;
  // Two boxes that each have a title of their own are two fields, unless their words say otherwise.
  if (!saysEnds && !second && !isSlider(lower) && titleBefore(tree, upper.element, (text) => !subjectOf(text)))
    return undefined;
  // A slider may stand between two boxes for the same values.
  const titles = [lower.element, ...(holder && isSlider(lower) ? surroundings(holder, 3) : [])].map((near) =>
    titleBefore(tree, near, (text) => !subjectOf(text)),
  );
  const title = first || subjectOf(titles.find(Boolean) ?? '');
  return (isExactly(title, 'filter') ? '' : title) || (lower.type === 'number' ? undefined : 'Date');
}

export function* pairRanges(page: Page, fields: Field[]): Steps<void> {
  const shown = fields.filter(
    ({ element }) =>
      page.tree.isRendered(element) && !lineage(element, 2).some((near) => matches(near, '[aria-hidden=true]')),
  );
  for (const [index, lower] of indexed(shown)) {
    const upper = shown[index + 1];
    if (!upper || !kindOf(lower) || kindOf(lower) !== kindOf(upper) || isSlider(lower) !== isSlider(upper)) continue;
    const label = sharedLabel(page, lower, upper);
    yield;
    if (!label) continue;
    lower.range = { end: 'min', label, other: upper.element };
    upper.range = { end: 'max', label, other: lower.element };
    // Each handle may state the other's value as its limit.
    if (isSlider(lower)) lower.bounds = upper.bounds = { ...lower.bounds, maximum: upper.bounds?.maximum };
  }
}
