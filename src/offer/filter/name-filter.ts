import { hasChoices, isSetByLinks, labelOf, type Field } from '../../controls/field.js';
import { openerOf } from '../../detect/openers.js';
import { namesFilters } from '../../detect/view-controls.js';
import { attribute, matches, rawText, referenced } from '../../dom/node.js';
import type { Ground } from '../../model/clue.js';
import { groupBy } from '../../model/collections.js';
import { judgeField, withSafeLinks } from '../../safety/field-rules.js';
import { judgeViewControl } from '../../safety/view-rules.js';
import { COLUMN_HEADINGS } from '../../tree/roles.js';
import { closest, contains } from '../../tree/structure.js';
import type { Draft } from '../offer.js';
import { named } from '../target.js';
import { filterGround, type FilterPart } from './filter-clues.js';

const LINKS: Ground = { id: 'filter-links', reason: 'Its links narrow or order the results' };

/** A menu button or the like beside the results, if it filters. */
function placedPart({ page, parts }: Draft, field: Field): FilterPart | undefined {
  // Where a menu's controls are in the page while it is closed, they are set directly.
  const popups = referenced(field.element, 'aria-controls');
  const isCovered = parts.some((part) =>
    popups.some((popup) => !page.tree.isShown(popup) && contains(popup, part.field.element)),
  );
  const ground = !isCovered && !judgeField(page, field) && filterGround(page, field, true);
  return ground ? { field, ground } : undefined;
}

/** Adds the fields that are known by their place beside the results. */
export function addPlacedParts(draft: Draft): void {
  const placed = draft.page.placedFields.flatMap((field): FilterPart | [] => {
    if (draft.page.hints?.notesOn(field)[0]) return [];
    if (isSetByLinks(field)) return { field: withSafeLinks(draft.page, field), ground: LINKS };
    return placedPart(draft, field) ?? [];
  });
  draft.parts.push(...placed);
}

export function findFilterOpener({ page, parts, hasResults }: Draft): Element | undefined {
  const { tree, inventory, list } = page;
  const isOpener = (element: Element): boolean =>
    rawText(element).length < 200 &&
    matches(element, ':not([aria-expanded=true],details[open] > *)') &&
    page.link(element).wording.some(namesFilters) &&
    tree.isShown(element) &&
    !closest(element, COLUMN_HEADINGS) &&
    !judgeViewControl(page, { element, sign: 'place', isOn: false });
  const opener = hasResults
    ? inventory.buttons.slice(0, 60).find((button) => !list?.holds(button) && isOpener(button))
    : undefined;
  const isItsOwn = ({ field, submitter }: FilterPart): boolean =>
    submitter === opener || field.element === opener || openerOf(tree, field.element) === opener;
  return opener && !parts.slice(0, 60).some(isItsOwn) ? opener : undefined;
}

/** Makes one tool of all the parts that filter. */
export function nameFilter(draft: Draft): void {
  const { page } = draft;
  // Of two controls with one label, the one that shows its value gets the plain name.
  const all = draft.parts
    .filter(({ field }) => !/one|many/.test(field.type) || hasChoices(field))
    .sort((a, b) => Number(a.field.kind === 'menu') - Number(b.field.kind === 'menu'));
  // A facet that is repeated above and below the list is one property.
  const twins = groupBy(all, ({ field }) =>
    field.choices.length > 0
      ? `${labelOf(field) || attribute(field.element, 'name')} ${field.choices.map((choice) => choice.label).join()}`
      : field,
  );
  const parts = [...twins.values()].map(
    (copies) => copies.find(({ field }) => page.tree.isShown(field.element)) ?? copies[0],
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
