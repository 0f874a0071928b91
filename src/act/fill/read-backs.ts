// The values that a scan cannot tell: a date in the page's own format, and what a closed popup holds.
import { dateShownBy } from '../../controls/date.js';
import type { ReadBack } from '../../controls/driver.js';
import type { Field } from '../../controls/field.js';
import { isConnected, rawText } from '../../dom/node.js';
import type { Value } from '../../model/schema.js';
import type { Property } from '../../offer/target.js';
import { codeOf, COLUMN_HEADINGS } from '../../tree/roles.js';
import { boxOf, closest, parentOf, surroundings } from '../../tree/structure.js';
import { perTab, type Call } from '../call.js';

/** A value that a call read from an open control. */
interface Noted {
  value: Value;
  run: string;
  at: number;
  /** What the control showed then. */
  face: string;
}

const notesOf = perTab(() => new Map<string, Noted>());

const faceText = ({ element }: Field): string =>
  `${surroundings(element, 2).map(codeOf).join()} ${rawText(boxOf(element) === element ? (parentOf(element) ?? element) : boxOf(element))}`;

const keyOf = ({ range, labels }: Field, end = range?.end): string =>
  `${location.pathname} ${range?.label ?? labels[0]} ${end}`;

export function noteReadBack(call: Call, field: Field, readBack: ReadBack): void {
  if (!readBack) return;
  const noted = { run: call.run, at: performance.now(), face: faceText(field) };
  notesOf(call).set(keyOf(field), { ...noted, value: readBack.value });
  if (readBack.otherEnd !== undefined)
    notesOf(call).set(keyOf(field, field.range?.end === 'min' ? 'max' : 'min'), { ...noted, value: readBack.otherEnd });
}

/** A value is believed until the control looks different, or the visitor uses the page. */
function notedFor(call: Call, field: Field): Noted | undefined {
  const { run, edits } = call;
  const noted =
    isConnected(field.element) && field.element.ownerDocument === document && notesOf(call).get(keyOf(field));
  if (!noted || (edits.lastPress()?.at ?? 0) > noted.at) return undefined;
  if (noted.run === run) noted.face = faceText(field);
  return noted.face === faceText(field) ? noted : undefined;
}

/** Whether its value is known only from an earlier call, and so must be checked before it is relied on. */
export const isRemembered = (call: Call, field: Field): boolean =>
  (notedFor(call, field)?.run ?? call.run) !== call.run;

export function withReadBacks(call: Call, properties: Property[]): Property[] {
  return properties.map((property) => {
    const { field } = property;

    const showsDate =
      field.bounds?.format === 'date' &&
      (field.kind === 'date-box' || (field.kind === 'menu' && !closest(field.element, COLUMN_HEADINGS)));
    const value = showsDate ? dateShownBy(field) : (field.value ?? notedFor(call, field)?.value);
    return value === field.value ? property : { ...property, field: { ...field, value } };
  });
}
