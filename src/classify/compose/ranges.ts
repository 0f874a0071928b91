// Finds the two controls that are the ends of one range.
import { matches } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { contains, lineage, surroundings } from '../../dom/tree.js';
import { fold, isExactly } from '../../lexicon/match.js';
import { indexed } from '../../model/collections.js';
import { tidy } from '../../model/text.js';
import type { Field } from '../../scan/field.js';
import type { Page } from '../../scan/page.js';
import { MAIN } from '../../scan/regions.js';
import { titleBefore } from '../../scan/titles.js';
import { isHandle } from '../../widgets/slider.js';

const LOWER = /\b(min(imum|imal)?|from|start(ing)?|since|after|low(er|est)?|von|ab|desde|de|da|van|od)\b\.?/i;
const UPPER = /\b(max(imum|imal)?|to|end(ing)?|until|before|upper|high(er|est)?|bis|hasta|à|a|tot|do)\b\.?/i;
/** Words that say what kind of control it is, and not what it is about. */
const FILLER =
  /\b(value|range|slider|thumb|handle|knob|bound|limit|select|pick|choose|filter by|up|[dmy]{2,4})\b|[^\p{L}\s]/giu;
const ANY_DATE = /^dates?$/i;

const subjectOf = (label: string): string => tidy(label.replace(LOWER, '').replace(UPPER, '').replace(FILLER, ' '));

const kindOf = ({ type, bounds, range }: Field): unknown =>
  !range && (type === 'number' ? type : bounds?.format === 'date');

/** What both are about, if they are the ends of one range. */
function sharedLabel({ view }: Page, lower: Field, upper: Field): string | undefined {
  const [first = '', second = ''] = [lower, upper].map((field) =>
    field.labels.map(subjectOf).find((subject) => subject && !ANY_DATE.test(subject)),
  );
  const saysEnds = LOWER.test(lower.labels.join(' ')) && UPPER.test(upper.labels.join(' '));
  if (second && fold(first) !== fold(second)) return undefined;
  const holder = lineage(lower.element, 7).find((near) => contains(near, upper.element));
  if (!saysEnds && (!holder || matches(holder, `body,${MAIN}`))) return undefined;
  // Two boxes that each have a title of their own are two fields, unless their words say otherwise.
  if (!saysEnds && !second && !isHandle(lower) && titleBefore(view, upper.element, (text) => !subjectOf(text)))
    return undefined;
  // A slider may stand between two boxes for the same values.
  const titles = [lower.element, ...(holder && isHandle(lower) ? surroundings(holder, 3) : [])].map((near) =>
    titleBefore(view, near, (text) => !subjectOf(text)),
  );
  const title = first || subjectOf(titles.find(Boolean) ?? '');
  return (isExactly(title, 'filter') ? '' : title) || (lower.type === 'number' ? undefined : 'Date');
}

export function* pairRanges(page: Page, fields: Field[]): Steps<void> {
  const shown = fields.filter(
    ({ element }) =>
      page.view.isRendered(element) && !lineage(element, 3).some((near) => matches(near, '[aria-hidden=true]')),
  );
  for (const [index, lower] of indexed(shown)) {
    const upper = shown[index + 1];
    if (!upper || !kindOf(lower) || kindOf(lower) !== kindOf(upper) || isHandle(lower) !== isHandle(upper)) continue;
    const label = sharedLabel(page, lower, upper);
    yield;
    if (!label) continue;
    lower.range = { end: 'min', label, other: upper.element };
    upper.range = { end: 'max', label, other: lower.element };
    // Each handle may state the other's value as its limit.
    if (isHandle(lower)) lower.bounds = upper.bounds = { ...lower.bounds, maximum: upper.bounds?.maximum };
  }
}
