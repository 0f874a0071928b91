import { activate } from '../../act/actions/follow.js';
import { closeLeftOpen } from '../../act/actions/opened.js';
import { awaitResults, showResults } from '../../act/actions/show-results.js';
import { Attempt } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { checkConstraints, fill, restore, targetChanged } from '../../act/fill/fill.js';
import { liftingAll } from '../../act/fill/idle.js';
import { LinkPlan } from '../../act/fill/link-plan.js';
import { isRemembered, withReadBacks } from '../../act/fill/read-backs.js';
import type { Rebind } from '../../act/fill/rebind.js';
import { refuseIfInvalid, submit } from '../../act/fill/submit.js';
import { unfold } from '../../act/fill/unfold.js';
import { refuseIfChanged, refuseIfRedrawLoses } from '../../act/fill/unsaved.js';
import type { Aim } from '../../act/gate/aim.js';
import { refuseIfStopped, Stage } from '../../act/stage.js';
import type { Settled } from '../../act/witness/settle.js';
import { resultsDiffer, type Snapshot } from '../../act/witness/snapshot.js';
import { takeSnapshot } from '../../act/witness/take-snapshot.js';
import { isApplied, isUnsent, noteApplied, valuesAfter, wantedOf } from '../../act/witness/values.js';
import { elementsOf, holds, isSetByLinks, labelOf } from '../../controls/field.js';
import type { Page } from '../../detect/page.js';
import { mentions } from '../../lexicon/match.js';
import { EarlyAnswer, type Answer } from '../../model/answer.js';
import type { Ask } from '../../model/ask.js';
import { groupBy } from '../../model/collections.js';
import type { InputSchema, Value, Values } from '../../model/schema.js';
import { isClearFilter } from '../../offer/filter/clear-filter.js';
import type { Offer } from '../../offer/offer.js';
import { valuesOf, type Property, type Target } from '../../offer/target.js';
import { withSortValues } from '../../read/order.js';
import { answerAsItIs } from '../current-results.js';
import { lookAgain, notOnThisPage } from '../presence.js';
import { madeUpInput } from '../sample.js';
import type { Binding, Input, Runner } from '../tool.js';
import { openDrawer } from './drawer.js';
import { inSettableOrder, refuseIfCrossed } from './ranges.js';
import { valuesBeforeRefill } from './refilled.js';
import { filterSchema } from './schema.js';

/** How long controls are given to apply themselves, before their form is submitted. */
const SELF_APPLYING_MS = 700;
const LINK_PATIENCE_MS = 2000;

function aimOf(page: Page, property: Property): Aim {
  const { name, field, form, isVouched } = property;
  const isLearned = page.learned?.hasField('filter', field);
  return {
    isLearned,
    key: `filter ${page.tree.url.pathname} ${name}`,
    label: labelOf(field) || name,
    use: 'filter',
    controls: elementsOf(field),
    trust: isVouched ? 'vouched' : !isLearned && isClearFilter(page, property) ? 'clear' : 'unclear',
    form: form?.element,
    waives: page.hints?.waiverFor(field.element),
  };
}

/** Whether a form's controls have applied themselves, by a load, a request or new results. */
async function appliesItself(stage: Stage, before: Snapshot, hasSent: () => boolean): Promise<boolean> {
  const isMet = (now: Snapshot): boolean => resultsDiffer(before, now);
  const { snapshot } = await stage.settle({ isMet, isInterrupted: hasSent, patience: SELF_APPLYING_MS });
  return hasSent() || isMet(snapshot);
}

async function applyControls(stage: Stage, rebind: Rebind, given: Property[], values: Values): Promise<void> {
  const { call, gate } = stage;
  const { page } = stage.before.offer;
  const sent = (): number =>
    gate.held.length + gate.submissions + gate.traffic.exchanges.filter(({ isOwn }) => isOwn).length;
  const groups = [...groupBy(given, ({ form, submitter }) => form?.element ?? submitter).values()];
  for (const group of groups) {
    const [before, sentBefore] = [group === groups[0] ? stage.before : await takeSnapshot(call), sent()];
    let filled: Property[] | undefined;
    for (const property of group) {
      stage.aimAt(aimOf(page, property));
      filled = await fill(stage, rebind, filled, values, [property.name]);
    }
    const current = filled?.find(({ name }) => name === group[0].name);
    if (!current) continue;
    const needsSubmitting =
      current.submitter ?? (current.form?.isForm && !(await appliesItself(stage, before, () => sent() > sentBefore)));
    if (!needsSubmitting) continue;
    const offer = await lookAgain(call);
    refuseIfChanged(call, offer, current.form?.element);
    refuseIfInvalid(current.form?.element, filled ?? [], current.submitter);
    stage.aimAt(aimOf(offer.page, current));
    await submit(stage, current.form?.element, current.submitter);
  }
}

/** Returns whether the page had more of the next facet's links to show. */
async function unfoldNext(stage: Stage, { remaining: [name], values }: LinkPlan, rebind: Rebind): Promise<boolean> {
  const property = (await rebind())?.find((each) => each.name === name);
  if (!property?.field.more) return false;
  stage.aimAt(aimOf(stage.before.offer.page, property));
  values[property.name] = await unfold(stage, rebind, property, values[property.name] as Value);
  return true;
}

/** Follows the plan's next link, if it has one left, and waits for its effect. */
async function followNext(
  stage: Stage,
  plan: LinkPlan,
  before: Snapshot,
  propertiesIn: (offer: Offer) => Property[] | undefined,
): Promise<Settled | undefined> {
  const properties = propertiesIn(before.offer);
  if (!properties) throw targetChanged();
  const link = plan.next(properties);
  if (!link) return undefined;
  const stateOf = ({ offer }: Snapshot): string => JSON.stringify(valuesOf(propertiesIn(offer) ?? []));
  const earlier = stateOf(before);
  // A sort may rightly leave the rows as they were, so there a change of its state is the effect.
  const isSort = properties.some(({ field }) => field.sorts && field.choices.some(({ element }) => element === link));
  const hasSorted = (now: Snapshot): boolean => isSort && stateOf(now) !== earlier;
  await activate(stage, before.offer, link, 'control');
  return stage.settle({
    isMet: (now) => resultsDiffer(before, now) || hasSorted(now),
    patience: LINK_PATIENCE_MS,
  });
}

interface Bound extends Binding {
  start: Offer;
  target: Target;
  /** Whether a drawer was opened for this call. */
  hasOpened: boolean;
}

const targetIn = (offer: Offer, tool: string): Target | undefined => offer.filters.find(({ name }) => name === tool);

async function bind(call: Call, input: unknown): Promise<Bound> {
  const closed = await lookAgain(call);
  const hasOpened = await openDrawer(call, closed, targetIn(closed, call.tool), input);
  const start = hasOpened ? await lookAgain(call) : closed;
  const found = targetIn(start, call.tool);
  if (!found) throw notOnThisPage('filters');
  const target = { ...found, properties: withReadBacks(call, found.properties) };
  // Lifting the filters may bring back choices that the page does not show now.
  const clears = (input as Input | null)?.clear === true && !hasOwnClear(target);
  return { start, target, hasOpened, inputSchema: filterSchema(target, clears ? 0 : Infinity) };
}

const hasOwnClear = ({ properties }: Target): boolean => properties.some(({ name }) => name === 'clear');

async function apply(call: Call, input: Values, { start, target }: Bound): Promise<Answer> {
  const properties = withSortValues(start.page, target.properties);
  const { clear, ...others } = input;
  const [asked, lifted] = hasOwnClear(target) ? [input, {}] : [others, clear ? liftingAll(properties) : {}];
  const values = { ...valuesBeforeRefill(call, start.page, properties, asked), ...lifted, ...asked };
  const isAsked = ({ name }: Property): number => Number(Object.hasOwn(asked, name));
  const given = inSettableOrder(
    properties.filter(({ name }) => Object.hasOwn(values, name)).sort((a, b) => isAsked(a) - isAsked(b)),
    values,
  );
  refuseIfCrossed(properties, values);
  checkConstraints(properties, asked);
  const controls = given.filter(({ field }) => !isSetByLinks(field));
  for (const property of controls) refuseIfStopped(call, aimOf(start.page, property));
  const isSet = given.every(({ name, field }) => holds(field, values[name] as Value) && !isRemembered(call, field));
  const unsent = given.filter((property) => isUnsent(call, start.page, property));
  // Setting a control may show how the page spells its value, or that it held it already.
  const askFor = (wereInForce: boolean): Ask & { to: 'filter' } => ({
    to: 'filter',
    tool: call.tool,
    wanted: given.map((property) => {
      const value = values[property.name] as Value;
      const wasHeld = holds(property.field, value) && !isRemembered(call, property.field) && !unsent.includes(property);
      return wantedOf(property, value, { wasInForce: wasHeld || wereInForce, isGiven: isAsked(property) > 0 });
    }),
  });
  // A form may show a value that it has never sent, even one from its markup.
  if (
    isSet &&
    unsent.length === 0 &&
    given.every((property) => !property.submitter && (!property.form?.isForm || isApplied(call, start.page, property)))
  )
    return answerAsItIs(call, valuesAfter(call, start, askFor(true)));
  for (const form of new Set(given.map((property) => property.form?.element))) refuseIfChanged(call, start, form);
  refuseIfRedrawLoses(call, start, false);

  const plan = new LinkPlan(properties, values);
  const propertiesIn = (offer: Offer): Property[] | undefined => {
    const found = targetIn(offer, call.tool);
    return found && withSortValues(offer.page, withReadBacks(call, found.properties), plan.sortedBy);
  };
  const rebind: Rebind = async () => propertiesIn(await lookAgain(call));
  return Stage.run(call, start, async (stage) => {
    const attempt = new Attempt(stage, askFor(false));
    const onward = (offer: Offer): URL | undefined => {
      const link = plan.next(propertiesIn(offer) ?? []);
      return link && offer.page.link(link).url;
    };
    try {
      await applyControls(stage, rebind, controls, values);
      const wereInForce = Boolean(stage.wasAllSet) && controls.length === given.length;
      // The links are not set yet, so the wait is for the controls alone.
      const forControls = askFor(wereInForce);
      attempt.ask = { ...forControls, wanted: forControls.wanted.filter(({ isMarkedByPage }) => !isMarkedByPage) };
      let settled = controls.length > 0 ? await awaitResults(attempt) : undefined;
      while (!stage.isInterrupted && plan.remaining.length > 0) {
        const before = (await unfoldNext(stage, plan, rebind))
          ? await takeSnapshot(call)
          : (settled?.snapshot ?? (await takeSnapshot(call)));
        settled = (await followNext(stage, plan, before, propertiesIn)) ?? settled;
      }
      const ask = (attempt.ask = askFor(wereInForce));
      const answer = await showResults(attempt, settled ?? (await awaitResults(attempt)), { onward });
      if (answer.status === 'succeeded' && settled) noteApplied(call, settled.snapshot.offer, ask);
      const unset = answer.status === 'pending' ? plan.remaining : [];
      return unset.length > 0
        ? { ...answer, message: `${answer.message} Then set these again: ${unset.join(', ')}.` }
        : answer;
    } catch (error) {
      // Controls that a cancelled load has left changed would misstate what the page shows.
      const isInvalid = error instanceof EarlyAnswer && error.answer.error?.code === 'invalid_input';
      if ((stage.isInterrupted || stage.gate.stops.length > 0 || isInvalid) && !call.tab.isLeaving)
        await restore(stage, rebind, properties, Object.keys(values));
      throw error;
    }
  });
}

async function run(call: Call, input: Values, bound: Bound): Promise<Answer> {
  const names = bound.target.properties.map(({ name }) => name);
  if (bound.hasOpened && Object.keys(input).length === 0)
    return answerAsItIs(call, { message: `The filters are: ${names.join(', ')}.` });
  const answer = await apply(call, input, bound).catch(async (error: unknown) => {
    const { code, field } = (error instanceof EarlyAnswer && error.answer.error) || {};
    const now = code === 'effect_not_observed' && field ? targetIn(await lookAgain(call), call.tool) : undefined;
    const added = now?.properties.map(({ name }) => name).filter((name) => !names.includes(name)) ?? [];
    const adder = bound.target.properties.find(({ name }) => name === field);
    // "Add a filter" lets go of its choice, and draws a row for it.
    if (added.length === 0 || !adder || !mentions(labelOf(adder.field), 'filter')) throw error;
    return {
      status: 'prepared',
      message: `That added these filters, which can now be set: ${added.join(', ')}.`,
    } satisfies Answer;
  });
  if (answer.status === 'succeeded' && !call.tab.isLeaving) await closeLeftOpen(call);
  return answer;
}

/** A choice that is not in force, so that setting it must change something. */
function sample(offer: Offer, tool: string, inputSchema: InputSchema): Input {
  for (const { name, field } of targetIn(offer, tool)?.properties ?? []) {
    if (!Object.hasOwn(inputSchema.properties, name)) continue;
    const label = field.choices.filter(({ chosen }) => !chosen).at(-1)?.label;
    if (label) return { [name]: field.type === 'many' ? [label] : label };
    if (field.type === 'boolean') return { [name]: !field.value };
  }
  return madeUpInput(offer.page, inputSchema, Object.keys(inputSchema.properties).slice(0, 1));
}

export const runner: Runner<Values, Bound> = { bind, run, sample };
