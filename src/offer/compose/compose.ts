// Controls that are made of several parts: ranges, and sets of checkboxes.
import { refined } from '../../controls/drivers.js';
import type { Page } from '../../detect/page.js';
import { mapped, type Steps } from '../../dom/steps.js';
import type { Property } from '../target.js';
import { rename } from './names.js';
import { pairRanges } from './ranges.js';
import { joinSets, labelSets } from './sets.js';

/** Before the fields are judged: tells what each turns out to be, and pairs the ends of ranges. */
export function* refineFields(page: Page): Steps<void> {
  for (const fields of [page.looseFields, ...page.forms.map((form) => form.fields)]) {
    fields.splice(0, Infinity, ...(yield* mapped(fields, (field) => refined(page.tree, field))).flat());
    yield* pairRanges(page, fields);
    yield* labelSets(page, fields);
  }
}

/** Afterwards: joins checkboxes into sets, and gives better names. */
export const compose = (page: Page, properties: Property[]): Property[] => rename(page, joinSets(page, properties));
