import { countsOf, meansAll, type Field } from '../controls/field.js';
import type { Listing } from './results.js';

/** Whether the numbers beside a field's choices count results. In "Small (36)" above twelve results, the number is a size. */
export function hasCounts(field: Field, { page, total, window, items }: Listing): boolean {
  const most = total ?? (page.pager || window ? Infinity : items.length);
  const isNarrowing = field.choices.some((choice) => choice.chosen && !meansAll(field, choice));
  return isNarrowing || Object.values(countsOf(field.choices) ?? {}).every((count) => count <= most);
}
