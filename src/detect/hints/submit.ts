// Which box a `submit` hint speaks for.
import type { Field } from '../../controls/field.js';
import { query } from '../../dom/node.js';
import { contains, lineage, nearest } from '../../tree/structure.js';

const BOXES = 'textarea,[role=searchbox],[role=textbox],input:is(:not([type]),[type=text i],[type=search i])';

/** The control runs the search of the boxes that are nearest to it. */
export function runsSearchOf(control: Element, { element }: Field): boolean {
  const around = nearest(control, (near) => query(near, BOXES));
  return around !== undefined && contains(around, element) && !lineage(element).includes(control);
}
