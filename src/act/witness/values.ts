// Which of a filter's values are in force. They are read back from the page and its address, never from the input.
import { elementsOf, holds, isSetByLinks } from '../../controls/field.js';
import type { Page } from '../../detect/page.js';
import { attribute } from '../../dom/node.js';
import type { Value, Values } from '../../model/schema.js';
import type { Property } from '../../offer/target.js';
import { perTab, type Call } from '../call.js';
import { valuesOf } from '../fill/fill.js';
import { isIdle } from '../fill/idle.js';
import { differsFromMarkup } from '../fill/unsaved.js';
import { fieldsOf, type Outgoing } from '../gate/outgoing.js';
import type { Stage } from '../stage.js';
import type { Snapshot } from './snapshot.js';

/** The value that each control had when a filter was last applied in place. */
const appliedIn = perTab(() => new WeakMap<Element, string>());

const nameOf = ({ field }: Property): string => (isSetByLinks(field) ? '' : attribute(field.element, 'name'));

/** What a native control sends under its name when it holds a value. */
function sentFor({ field }: Property, wanted: Value): string[] {
  const valueOf = (element: Element): string => (element as HTMLInputElement).value;
  if (field.type === 'boolean') return wanted ? [valueOf(field.element)] : [];
  const labels = [wanted].flat();
  return field.choices.length > 0
    ? field.choices.filter(({ label }) => labels.includes(label)).map(({ element }) => valueOf(element))
    : [String(wanted)];
}

/** Whether an address or a request states that value for the control, and no other. */
function states(request: Pick<Outgoing, 'url' | 'body'>, property: Property, wanted: Value): boolean {
  const name = nameOf(property);
  const stated = fieldsOf(request).flatMap(([key, value]) => (key === name && value ? value : []));
  const sent = sentFor(property, wanted).filter(Boolean);
  // A hidden twin sends "0" for a checkbox that is off.
  const isExact = stated.length === sent.length || (wanted === true && stated.length === 2);
  return name !== '' && isExact && sent.every((value) => stated.includes(value));
}

const isInAddress = ({ tree: { url } }: Page, property: Property, wanted: Value): boolean =>
  states({ url, body: '' }, property, wanted);

/** Whether a control's value is known to have been sent: it is in the address, or a call has applied it. */
export function isApplied(call: Call, page: Page, property: Property): boolean {
  const { element, value = '' } = property.field;
  return appliedIn(call).get(element) === String(value) || isInAddress(page, property, value);
}

/** Whether a control in a form has been changed, with no sign that the form was sent since. */
export function isUnsent(call: Call, page: Page, property: Property): boolean {
  const isInForm = property.submitter ?? property.form?.isForm;
  return Boolean(isInForm) && elementsOf(property.field).some(differsFromMarkup) && !isApplied(call, page, property);
}

const isSentWith = (property: Property, given: Property[]): boolean =>
  given.some(
    ({ name, form, submitter }) =>
      name === property.name ||
      (form ? form.element === property.form?.element : submitter && submitter === property.submitter),
  );

export function noteApplied(call: Call, properties: Property[], given: Property[]): void {
  for (const { field } of properties.filter((property) => isSentWith(property, given)))
    appliedIn(call).set(field.element, String(field.value ?? ''));
}

/** A value that one request carried, and that a later one for the same list has left out. */
function isLeftOut({ gate }: Stage, property: Property, wanted: Value): boolean {
  const requests = gate.traffic.exchanges.filter(({ isOwn }) => isOwn).map(({ request }) => request);
  const carrier = requests.find((request) => states(request, property, wanted));
  const last = requests.findLast(({ url }) => url.pathname === carrier?.url.pathname);
  return last !== undefined && !isIdle(property, wanted) && !states(last, property, wanted);
}

/** The name of a given property whose value is not in force on that page. `shown` are that page's own properties. */
export function lostValue(
  stage: Stage,
  now: Snapshot,
  shown: Property[],
  given: Property[],
  values: Values,
): string | undefined {
  const { page } = now.offer;
  const isLost = (property: Property): boolean => {
    const wanted = values[property.name] as Value;
    const field = shown.find(({ name }) => name === property.name)?.field;
    const isContradicted = field?.value !== undefined && !holds(field, wanted);
    if (page.tree.document === document)
      return isContradicted || (given.length > 1 && isLeftOut(stage, property, wanted));
    if (isSetByLinks(property.field) || (isContradicted && now.results === stage.before.results)) return isContradicted;
    // A page that was read ahead may leave it to its scripts to show what is set, so there its address counts too.
    const isShown = field !== undefined && holds(field, wanted);
    const isSentByName =
      nameOf(property) !== '' && stage.gate.held.some(({ form }) => form && form === property.form?.element);
    const mustShow = given.length > 1 ? isContradicted || isSentByName : isContradicted && isSentByName;
    return mustShow && !isShown && !isInAddress(page, property, wanted);
  };
  return given.find(isLost)?.name;
}

/** The values that narrow the results on a page, and those that were asked for if they are in force. */
export function valuesInForce(call: Call, page: Page, shown: Property[], given: Property[], asked: Values): Values {
  const isLive = page.tree.document === document;
  const isWaiting = (property: Property): boolean =>
    isLive && property.submitter !== undefined && !isSentWith(property, given) && isUnsent(call, page, property);
  const isTelling = (property: Property): boolean => {
    const { name, field } = property;
    return Object.hasOwn(asked, name)
      ? holds(field, asked[name] as Value)
      : field.value !== undefined && !isIdle(property, field.value);
  };
  const inAddress = given.filter(
    (property) =>
      !isLive && Object.hasOwn(asked, property.name) && isInAddress(page, property, asked[property.name] as Value),
  );
  return {
    ...valuesOf(shown.filter((property) => isTelling(property) && !isWaiting(property))),
    ...Object.fromEntries(inAddress.map(({ name }) => [name, asked[name] as Value])),
  };
}
