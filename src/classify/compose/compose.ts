// Controls that are made of several parts: ranges, sets of checkboxes, and boxes that a widget has taken over.
import { mapped, type Steps } from '../../dom/steps.js';
import type { Field } from '../../scan/field.js';
import type { Page } from '../../scan/page.js';
import { WIDGETS } from '../../widgets/all.js';
import type { Property } from '../target.js';
import { rename } from './names.js';
import { pairRanges } from './ranges.js';
import { joinSets, labelSets } from './sets.js';

const adopted = ({ labeller }: Page, field: Field): Field[] =>
  WIDGETS.map((widget) => widget.adopt?.(field, labeller)?.map((state) => ({ ...state, widget }))).find(Boolean) ?? [
    field,
  ];

/** Before the fields are judged: lets widgets adopt them, and pairs the ends of ranges. */
export function* refineFields(page: Page): Steps<void> {
  for (const fields of [page.looseFields, ...page.forms.map((form) => form.fields)]) {
    fields.splice(0, Infinity, ...(yield* mapped(fields, (field) => adopted(page, field))).flat());
    yield* pairRanges(page, fields);
    yield* labelSets(page, fields);
  }
}

/** Afterwards: joins checkboxes into sets, and gives better names. */
export const compose = (page: Page, properties: Property[]): Property[] => rename(page, joinSets(page, properties));
