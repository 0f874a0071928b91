import { attribute } from '../../dom/node.js';
import type { Ground } from '../../model/clue.js';
import { groupBy } from '../../model/collections.js';
import { LIMITS } from '../../model/limits.js';
import { labelOf } from '../../scan/field-state.js';
import { withSafeLinks } from '../field-rules.js';
import type { Draft } from '../offer.js';
import { named } from '../target.js';

const LINKS: Ground = { id: 'filter-links', reason: 'Its links narrow or order the results' };

/** Makes one tool of all the parts that filter. */
export function nameFilter(draft: Draft): void {
  const { page } = draft;
  const links = page.linkFields.map((field) => ({
    field: withSafeLinks(page, field),
    ground: LINKS,
  }));
  const all = [...draft.parts, ...links].filter(
    ({ field }) => !/one|many/.test(field.type) || field.choices.length >= (field.widget.fewestChoices ?? 1),
  );
  // A facet that is repeated above and below the list is one property.
  const twins = groupBy(all, ({ field }) =>
    field.choices.length > 0
      ? `${labelOf(field) || attribute(field.element, 'name')} ${field.choices.map((choice) => choice.label).join()}`
      : field,
  );
  const parts = [...twins.values()].map(
    (copies) => copies.find(({ field }) => page.view.isShown(field.element)) ?? copies[0],
  );
  for (const { field } of parts.slice(LIMITS.properties))
    draft.withheld.push({ code: 'limit', sideEffect: 'none', label: labelOf(field), element: field.element });
  if (parts.length === 0) return;
  draft.filters.unshift({
    name: 'filter',
    label: '',
    properties: named(parts.slice(0, LIMITS.properties)),
    grounds: parts.map((part) => part.ground),
    confidence: 0.8,
  });
}
