import { notKept, type Move, type ReadBack } from '../../controls/driver.js';
import { driverOf } from '../../controls/drivers.js';
import { holds, isSetByLinks, type Field } from '../../controls/field.js';
import { attribute, create } from '../../dom/node.js';
import { pause } from '../../dom/pause.js';
import { refused, stale, type EarlyAnswer } from '../../model/answer.js';
import type { Value, Values } from '../../model/schema.js';
import type { Property } from '../../offer/target.js';
import { isCommandChoice } from '../../safety/link-rules.js';
import { liveTree } from '../../tree/page-tree.js';
import type { Stage } from '../stage.js';
import { look } from '../witness/look.js';
import { isRemembered, noteReadBack } from './read-backs.js';
import type { Rebind } from './rebind.js';
import { unfold } from './unfold.js';

const SHOWING_MS = 1500;

export const targetChanged = (): EarlyAnswer =>
  stale('target_changed', 'The page changed during the call, and no longer offers this as it did.');

/** Each choice of a group takes a move of its own. */
const mostMoves = ({ kind, type, choices }: Field): number =>
  kind === 'group' && type === 'many' ? choices.length : 1;

const isTyped = ({ type }: Field): boolean => type === 'text' || type === 'number';

/** Has the browser check a value against the control's own constraints, on a copy that is not in the page. */
export function checkConstraints(properties: Property[], values: Values): void {
  for (const { name, field } of properties) {
    if (
      !isTyped(field) ||
      field.kind === 'date-box' ||
      !Object.hasOwn(values, name) ||
      !(field.element instanceof HTMLInputElement) ||
      field.element.readOnly
    )
      continue;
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

/** What both ends of the property's range should hold: what is given for them, or else what they hold now. */
function wantedEnds({ field: { range } }: Property, properties: Property[], values: Values): Move['ends'] {
  const valueAt = (end: string): Value => {
    const property = properties.find(({ field }) => field.range?.end === end && field.range.label === range?.label);
    return (property && (values[property.name] ?? property.field.value)) ?? '';
  };
  return range && [valueAt('min'), valueAt('max')];
}

async function set(
  stage: Stage,
  { name, field }: Property,
  wanted: Value,
  how: Pick<Move, 'act' | 'signal' | 'ends'>,
): Promise<ReadBack> {
  const { call, before } = stage;
  const { inventory, link } = before.offer.page;
  const loads = stage.gate.held.length;
  const readBack = await driverOf(field).set(field, wanted, {
    name,
    roots: inventory.roots,
    treeNow: () => liveTree(call.settings),
    isLeaving: () => stage.gate.held.length > loads,
    isCommand: (choice) => isCommandChoice(before.offer.page, choice),
    writes: (button) => link(button).writes,
    ...how,
  });
  noteReadBack(call, field, readBack);
  if (readBack && !stage.earlier.has(name)) stage.earlier.set(name, readBack.earlier);
  stage.wasAllSet = stage.wasAllSet !== false && Boolean(readBack?.wasSo);
  return readBack;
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
  values: Values,
): Promise<Property[] | undefined> {
  let properties = known ?? (await rebind());
  let property = properties?.find((each) => each.name === name);
  if (!property) throw targetChanged();
  let wanted = (values[name] = await unfold(stage, rebind, property, values[name] as Value));
  if (property.field.more) property = (properties = await rebind())?.find((each) => each.name === name) ?? property;
  const moves = mostMoves(property.field);
  stage.call.step(`Set ${name}`);
  for (let made = 0; property && (!holds(property.field, wanted) || isRemembered(stage.call, property.field)); made++) {
    if (made === moves) throw notKept(name);
    stage.gate.expect(textsOf(property.field, wanted), property.field.element);
    const ends = wantedEnds(property, properties ?? [], values);
    const readBack = await set(stage, property, wanted, {
      act: (work) => stage.act(work),
      signal: stage.call.signal,
      ends,
    });
    // A list that had to be opened has only now shown how it spells its choices.
    if (readBack && /one|many/.test(property.field.type)) wanted = values[name] = readBack.value;
    await stage.breathe();
    properties = await rebind();
    property = properties?.find((each) => each.name === name);
    // A control may show its value only once the server has answered, or after a delay of its own.
    const isLate = (): boolean =>
      made + 1 === moves && !stage.isInterrupted && !!property && !holds(property.field, wanted);
    for (const until = performance.now() + SHOWING_MS; isLate() && performance.now() < until;) {
      await pause(100);
      await stage.breathe();
      property = (properties = await rebind())?.find((each) => each.name === name);
    }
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
  names = Object.keys(values),
): Promise<Property[] | undefined> {
  let properties = known;
  for (const name of names) properties = await setProperty(stage, rebind, properties, name, values);
  return properties;
}

/** A control may be offered only while the page agrees with its value, so it is also looked for among the page's own. */
async function findAgain(stage: Stage, rebind: Rebind, was: Property): Promise<Property | undefined> {
  const offered = (await rebind().catch(() => undefined))?.find(({ name }) => name === was.name);
  if (offered) return offered;
  if (isTyped(was.field)) return { ...was, field: { ...was.field, value: NaN } };
  const { looseFields, forms } = (await look(stage.call)).page;
  const field = [...looseFields, ...forms.flatMap(({ fields }) => fields)].find(
    ({ element, kind, type }) => element === was.field.element && kind === was.field.kind && type === was.field.type,
  );
  return field && { ...was, field };
}

/** Puts controls back as they were, as far as the page allows. It also runs after an abort. */
export async function restore(stage: Stage, rebind: Rebind, original: Property[], names: string[]): Promise<void> {
  const { call } = stage;
  // What the visitor has done since is theirs to keep.
  if (stage.gate.isOvertaken) return;
  const earlier = Object.fromEntries(
    original.map(({ name, field }) => [name, stage.earlier.get(name) ?? field.value ?? '']),
  );
  for (const was of original.filter((each) => names.includes(each.name) && !isSetByLinks(each.field))) {
    const wanted = earlier[was.name] as Value;
    // What a closed popup held is known only if it was set, and otherwise there is nothing to go back to.
    if (wanted === '' && was.field.value === undefined && (was.field.kind === 'menu' || was.field.type === 'many'))
      continue;
    const how: Pick<Move, 'act' | 'signal' | 'ends'> = {
      act: (work) => stage.undo(work),
      signal: call.lifetime,
      ends: wantedEnds(was, original, earlier),
    };
    for (let moves = mostMoves(was.field); moves > 0; moves--) {
      const now = await findAgain(stage, rebind, was);
      if (!now || holds(now.field, wanted)) break;
      await set(stage, now, wanted, how).catch(() => undefined);
    }
  }
}
