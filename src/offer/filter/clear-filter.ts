import type { Field } from '../../controls/field.js';
import type { Page } from '../../detect/page.js';
import { rawText } from '../../dom/node.js';
import { fold, mentions } from '../../lexicon/match.js';
import type { Property } from '../target.js';
import { isPlacedAsFilter, liftsFirst } from './filter-clues.js';

/** Its choices are orders, or the list's own columns. */
function listsOrders({ list }: Page, { labels, choices, sorts }: Field): boolean {
  const columns = list?.headings.map((heading) => fold(rawText(heading))) ?? [];
  const isOrder = (label: string): boolean => mentions(label, 'order', 'price') || columns.includes(fold(label));
  return Boolean(sorts) || (mentions(labels.join(' '), 'sort') && choices.some(({ label }) => isOrder(label)));
}

/** Whether its group or its choices show that a property filters, so that its script may post. Its own label is not enough. */
export function isClearFilter(page: Page, { field, isInClearForm }: Property): boolean {
  const label = `${field.labels.join(' ')} ${field.choices[0]?.label ?? ''}`;
  // Only a hint on the control itself says that it is no setting.
  const isHinted = Boolean(page.hints?.waiverFor(field.element)?.('setting', 'persistent'));
  const isFacet = liftsFirst(field) && mentions(label, 'category', 'price', 'facet');
  // A place beside a list that only the learnt file names must not open the gate.
  return (
    isInClearForm ||
    isHinted ||
    isFacet ||
    listsOrders(page, field) ||
    (!page.learned?.shown('results') && isPlacedAsFilter(page, field))
  );
}
