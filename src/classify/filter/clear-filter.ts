import { mentions } from '../../lexicon/match.js';
import type { Page } from '../../scan/page.js';
import type { Property } from '../target.js';
import { liftsFirst, filterGround } from './filter-clues.js';

/** Whether there is no doubt that a property filters, so that its script may post. One hint alone leaves some. */
export function isClearFilter(page: Page, { field, isInClearForm }: Property): boolean {
  const label = `${field.labels.join(' ')} ${field.choices[0]?.label ?? ''}`;
  // Only a hint on the control itself says that it is no setting.
  const isHinted = Boolean(page.hints?.waiverFor(field.element)?.('setting', 'persistent'));
  const hasBothHints = liftsFirst(field) && mentions(label, 'category', 'price', 'facet');
  return isInClearForm || isHinted || hasBothHints || Boolean(filterGround(page, field, false));
}
