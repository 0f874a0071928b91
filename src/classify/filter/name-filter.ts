import { attribute, referenced } from '../../dom/node.js';
import { contains } from '../../dom/tree.js';
import type { Ground } from '../../model/clue.js';
import { groupBy } from '../../model/collections.js';
import { labelOf } from '../../scan/field-state.js';
import { isSetByLinks } from '../../scan/field.js';
import { judgeField, withSafeLinks } from '../field-rules.js';
import type { Draft } from '../offer.js';
import { named } from '../target.js';
import { filterGround, type FilterPart } from './filter-clues.js';

const LINKS: Ground = { id: 'filter-links', reason: 'Its links narrow or order the results' };

/** Makes one tool of all the parts that filter. */
export function nameFilter(draft: Draft): void {
  const { page } = draft;
  const placed = page.placedFields.flatMap((field): FilterPart | [] => {
    if (isSetByLinks(field)) return { field: withSafeLinks(page, field), ground: LINKS };
    // Where a menu's controls are in the page while it is closed, they are set directly.
    const popups = referenced(field.element, 'aria-controls');
    const isCovered = draft.parts.some((part) =>
      popups.some((popup) => !page.view.isShown(popup) && contains(popup, part.field.element)),
    );
    const ground = !isCovered && !judgeField(page, field) && filterGround(page, field, true);
    return ground ? { field, ground } : [];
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
