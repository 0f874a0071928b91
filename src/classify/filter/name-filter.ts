import { attribute, referenced } from '../../dom/node.js';
import { contains } from '../../dom/tree.js';
import type { Ground } from '../../model/clue.js';
import { groupBy } from '../../model/collections.js';
import { labelOf } from '../../scan/field-state.js';
import { isSetByLinks, type Field } from '../../scan/field.js';
import { judgeField, withSafeLinks } from '../field-rules.js';
import type { Draft } from '../offer.js';
import { named } from '../target.js';
import { filterGround, type FilterPart } from './filter-clues.js';

const LINKS: Ground = { id: 'filter-links', reason: 'Its links narrow or order the results' };

/** A menu button or the like beside the results, if it filters. */
function placedPart({ page, parts }: Draft, field: Field): FilterPart | undefined {
  // Where a menu's controls are in the page while it is closed, they are set directly.
  const popups = referenced(field.element, 'aria-controls');
  const isCovered = parts.some((part) =>
    popups.some((popup) => !page.view.isShown(popup) && contains(popup, part.field.element)),
  );
  const ground = !isCovered && !judgeField(page, field) && filterGround(page, field, true);
  return ground ? { field, ground } : undefined;
}

/** Makes one tool of all the parts that filter. */
export function nameFilter(draft: Draft): void {
  const { page } = draft;
  const placed = page.placedFields.flatMap((field): FilterPart | [] => {
    if (isSetByLinks(field)) return { field: withSafeLinks(page, field), ground: LINKS };
    return placedPart(draft, field) ?? [];
  });
  // Of two controls with one label, the one that shows its value gets the plain name.
  const all = [...draft.parts, ...placed]
    .filter(({ field }) => !/one|many/.test(field.type) || field.choices.length >= (field.widget.fewestChoices ?? 1))
    .sort((a, b) => Number(!b.field.widget.hidesValue) - Number(!a.field.widget.hidesValue));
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
