import type { Property } from '../../classify/target.js';
import { attribute, create } from '../../dom/node.js';
import { failed, refused, stale, type EarlyAnswer } from '../../model/answer.js';
import type { Value, Values } from '../../model/schema.js';
import { hasControls, isSetByLinks, type Field } from '../../scan/field.js';
import type { Hands } from '../../scan/widget.js';
import type { Stage } from '../stage.js';
import { holds } from './choices.js';
import { handsFor } from './hands.js';

/** Finds and classifies a tool's properties again, on the page as it is now. */
export type Rebind = () => Promise<Property[] | undefined>;

export const targetChanged = (): EarlyAnswer =>
  stale('target_changed', 'The page changed during the call, and no longer offers this as it did.');

export function valuesOf(properties: Property[]): Values {
  return Object.fromEntries(
    properties.flatMap(({ name, field: { value } }) => (value === undefined || value === '' ? [] : [[name, value]])),
  );
}

const isTyped = ({ type }: Field): boolean => type === 'text' || type === 'number';

/** Has the browser check a value against the control's own constraints, on a copy that is not in the page. */
export function checkConstraints(properties: Property[], values: Values): void {
  for (const { name, field } of properties) {
    if (!isTyped(field) || !Object.hasOwn(values, name) || !(field.element instanceof HTMLInputElement)) continue;
    const copy = create('input');
    for (const constraint of ['type', 'min', 'max', 'step', 'pattern', 'required', 'value']) {
      const stated = field.element.getAttribute(constraint);
      if (stated !== null) copy.setAttribute(constraint, stated);
    }
    const text = String(values[name]);
    copy.value = text;
    const isAltered = /\d/.test(text) && copy.type !== 'text' && copy.type !== 'search' && copy.value !== text.trim();
    if (!copy.validity.valid || isAltered)
      throw refused('invalid_input', `${name}: ${copy.validationMessage || 'the control does not take this value.'}`, {
        field: name,
      });
  }
}

/** The texts by which a request may carry a value: as the agent gave it, and as the page's markup has it. */
function textsOf({ choices }: Field, wanted: Value): string[] {
  const labels = [wanted].flat().map(String);
  const chosen = choices.filter(({ label }) => labels.includes(label));
  return [...labels, ...chosen.map(({ element }) => attribute(element, 'value'))].filter(Boolean);
}

async function set(field: Field, wanted: Value, hands: Hands): Promise<void> {
  if (hasControls(field.widget)) await field.widget.set(field, wanted, hands);
}

async function move(stage: Stage, { name, field }: Property, wanted: Value): Promise<void> {
  const { settings, signal } = stage.call;
  stage.gate.expect(textsOf(field, wanted), field.element);
  await set(field, wanted, handsFor({ name, act: (work) => stage.act(work), exclude: settings.exclude, signal }));
  await stage.breathe();
}

/**
 * Sets one property and reads it back. Returns the properties as they are afterwards, or undefined if setting it
 * started a page load or made the page drop the control, so that the outcome must speak for it.
 */
async function setProperty(
  stage: Stage,
  rebind: Rebind,
  known: Property[] | undefined,
  name: string,
  wanted: Value,
): Promise<Property[] | undefined> {
  let properties = known ?? (await rebind());
  let property = properties?.find((each) => each.name === name);
  if (!property) throw targetChanged();
  const moves = Array.isArray(wanted) && property.field.widget.takesChoicesSingly ? property.field.choices.length : 1;
  stage.call.step(`Set ${name}`);
  for (let made = 0; property && !holds(property.field, wanted); made++) {
    if (made === moves)
      throw failed('effect_not_observed', `The page did not keep the value of ${name}.`, { field: name });
    await move(stage, property, wanted);
    properties = await rebind();
    property = properties?.find((each) => each.name === name);
    const hasLeft = stage.gate.held.length > 0 && made + 1 === moves;
    if (hasLeft && !(property && holds(property.field, wanted))) return undefined;
  }
  return property && properties;
}

export async function fill(
  stage: Stage,
  rebind: Rebind,
  known: Property[] | undefined,
  values: Values,
): Promise<Property[] | undefined> {
  let properties = known;
  for (const [name, wanted] of Object.entries(values))
    properties = await setProperty(stage, rebind, properties, name, wanted);
  return properties;
}

/** Puts controls back as they were, as far as the page allows. It also runs after an abort. */
export async function restore(stage: Stage, rebind: Rebind, original: Property[], names: string[]): Promise<void> {
  const { call } = stage;
  // What the visitor has done since is theirs to keep.
  if (stage.gate.isOvertaken) return;
  const { exclude } = call.settings;
  for (const { name, field: was } of original.filter(
    (each) => names.includes(each.name) && !isSetByLinks(each.field),
  )) {
    const hands = handsFor({ name, act: (work) => stage.undo(work), exclude, signal: call.lifetime });
    const wanted = was.value ?? '';
    for (let moves = was.type === 'many' ? was.choices.length : 1; moves > 0; moves--) {
      const field =
        (await rebind().catch(() => undefined))?.find((each) => each.name === name)?.field ??
        (isTyped(was) ? { ...was, value: NaN } : undefined);
      if (!field || holds(field, wanted) || (field.widget.cannotBeEmptied && wanted === '')) break;
      await set(field, wanted, hands).catch(() => undefined);
    }
  }
}
