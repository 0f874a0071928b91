import { mapped } from '../../dom/steps.js';
import type { Field } from '../../scan/field.js';
import type { Page } from '../../scan/page.js';
import type { Widget } from '../../scan/widget.js';
import type { Composer } from '../offer.js';
import { addChoosers } from './choosers.js';
import { rename } from './names.js';
import { pairRanges } from './ranges.js';
import { joinSets, labelSets } from './sets.js';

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
    addChoosers,
  };
}
