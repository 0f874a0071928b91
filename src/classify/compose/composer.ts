import { referenced } from '../../dom/node.js';
import { mapped } from '../../dom/steps.js';
import { contains } from '../../dom/tree.js';
import type { Field } from '../../scan/field.js';
import type { Page } from '../../scan/page.js';
import type { Widget } from '../../scan/widget.js';
import { judgeField } from '../field-rules.js';
import { filterGround, type FilterPart } from '../filter/filter-clues.js';
import type { Composer, Draft } from '../offer.js';
import { addChoosers } from './choosers.js';
import { rename } from './names.js';
import { pairRanges } from './ranges.js';
import { joinSets, labelSets } from './sets.js';

function placedPart({ page, parts }: Draft, field: Field): FilterPart | undefined {
  // Where a menu's controls are in the page while it is closed, they are set directly.
  const popups = referenced(field.element, 'aria-controls');
  const isCovered = parts.some((part) =>
    popups.some((popup) => !page.view.isShown(popup) && contains(popup, part.field.element)),
  );
  const ground = !isCovered && !judgeField(page, field) && filterGround(page, field, true);
  return ground ? { field, ground } : undefined;
}

export function composerOf(widgets: Widget[]): Composer {
  const adopted = (page: Page, field: Field): Field[] =>
    widgets
      .map((widget) => widget.adopt?.(field, page.labeller)?.map((state) => ({ ...state, widget })))
      .find(Boolean) ?? [field];
  return {
    *refine(page) {
      for (const fields of [page.looseFields, ...page.forms.map((form) => form.fields)]) {
        fields.splice(0, Infinity, ...(yield* mapped(fields, (field) => adopted(page, field))).flat());
        yield* pairRanges(page, fields);
        yield* labelSets(page, fields);
      }
    },
    compose: (page, properties) => rename(page, joinSets(page, properties)),
    placedPart,
    addChoosers,
  };
}
