import { attribute } from '../../dom/node.js';
import type { Ground } from '../../model/clue.js';
import { groupBy } from '../../model/collections.js';
import { labelOf } from '../../scan/field-state.js';
import { isSetByLinks } from '../../scan/field.js';
import { withSafeLinks } from '../field-rules.js';
import type { Composer, Draft } from '../offer.js';
import { named } from '../target.js';
import type { FilterPart } from './filter-clues.js';

const LINKS: Ground = { id: 'filter-links', reason: 'Its links narrow or order the results' };

/** Makes one tool of all the parts that filter. */
export function nameFilter(draft: Draft, composer: Composer | undefined): void {
  const { page } = draft;
  const placed = page.placedFields.flatMap((field): FilterPart | [] => {
    if (isSetByLinks(field)) return { field: withSafeLinks(page, field), ground: LINKS };
    return composer?.placedPart(draft, field) ?? [];
  });
  // Recent kinds are named last, so that they take no name that a program knows.
  const all = [...draft.parts, ...placed]
    .filter(({ field }) => !/one|many/.test(field.type) || field.choices.length >= (field.widget.fewestChoices ?? 1))
    .sort((a, b) => Number(!b.field.widget.isRecent) - Number(!a.field.widget.isRecent));
  // A facet that is repeated above and below the list is one property.
  const twins = groupBy(all, ({ field }) =>
    field.choices.length > 0
      ? `${labelOf(field) || attribute(field.element, 'name')} ${field.choices.map((choice) => choice.label).join()}`
      : field,
  );
  const parts = [...twins.values()].map(
    (copies) => copies.find(({ field }) => page.view.isShown(field.element)) ?? copies[0],
  );
  if (parts.length === 0) return;
  draft.filters.unshift({
    name: 'filter',
    label: '',
    properties: named(parts),
    grounds: parts.map((part) => part.ground),
    confidence: 0.8,
  });
}
