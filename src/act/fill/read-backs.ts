// The values that a scan cannot tell: a date in the page's own format, and what a closed popup holds.
import type { Property } from '../../classify/target.js';
import { codeOf } from '../../dom/names.js';
import { isConnected, rawText } from '../../dom/node.js';
import { parentOf, surroundings } from '../../dom/tree.js';
import type { Field } from '../../scan/field.js';
import type { ReadBack } from '../../scan/widget.js';
import { dateBox } from '../../widgets/date-box.js';
import { menuButton } from '../../widgets/menu-button.js';
import type { Call, Noted } from '../call.js';
import { dateShownBy } from './shown-date.js';

const faceText = ({ element }: Field): string =>
  `${surroundings(element, 3).map(codeOf).join()} ${rawText(parentOf(element) ?? element)}`;

const keyOf = ({ range, labels }: Field, end = range?.end): string =>
  `${location.pathname} ${range?.label ?? labels[0]} ${end}`;

export function noteReadBack({ tab, run }: Call, field: Field, readBack: ReadBack): void {
  if (!readBack) return;
  const noted = { run, at: performance.now(), face: faceText(field) };
  (tab.readBacks ??= new Map()).set(keyOf(field), { ...noted, value: readBack.value });
  if (readBack.otherEnd !== undefined)
    tab.readBacks.set(keyOf(field, field.range?.end === 'min' ? 'max' : 'min'), { ...noted, value: readBack.otherEnd });
}

/** A value is believed until the control looks different, or the visitor uses the page. */
function notedFor({ tab, run, edits }: Call, field: Field): Noted | undefined {
  const noted =
    isConnected(field.element) && field.element.ownerDocument === document && tab.readBacks?.get(keyOf(field));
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

    const showsDate = field.bounds?.format === 'date' && (field.widget === dateBox || field.widget === menuButton);
    const value = showsDate ? dateShownBy(field) : (field.value ?? notedFor(call, field)?.value);
    return value === field.value ? property : { ...property, field: { ...field, value } };
  });
}
