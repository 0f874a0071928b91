import { answerWithResults } from '../act/answers.js';
import type { Call } from '../act/call.js';
import { checkConstraints, fill, restore, targetChanged, valuesOf, type Rebind } from '../act/fill.js';
import { activate } from '../act/follow.js';
import { LinkPlan } from '../act/link-plan.js';
import { combineLoads } from '../act/loads.js';
import { inSlices } from '../act/look.js';
import type { Settled } from '../act/settle.js';
import { awaitResults, showResults, type Goal } from '../act/show-results.js';
import { resultsDiffer, takeSnapshot, type Snapshot } from '../act/snapshot.js';
import { Stage } from '../act/stage.js';
import { refuseIfInvalid, submit } from '../act/submit.js';
import { refuseIfChanged, refuseIfRedrawLoses } from '../act/unsaved.js';
import type { Offer } from '../classify/offer.js';
import type { Property, Target } from '../classify/target.js';
import { holds } from '../controls/driver.js';
import { beginsWith } from '../lexicon/match.js';
import { failed, type Answer } from '../model/answer.js';
import { groupBy } from '../model/collections.js';
import type { Value, Values } from '../model/schema.js';
import { withSortValues } from '../read/order.js';
import { listingOf } from '../read/results.js';
import { lookAgain, notOnThisPage } from './presence.js';
import { targetSchema } from './schemas.js';
import { validate } from './validate.js';

/** How long controls are given to apply themselves, before their form is submitted. */
const SELF_APPLYING_MS = 700;
const LINK_PATIENCE_MS = 2000;

async function applyControls(
  stage: Stage,
  rebind: Rebind,
  properties: Property[],
  values: Values,
  goal: Goal,
): Promise<void> {
  const { call, guard } = stage;
  const given = properties.filter(({ name, field }) => field.widget !== 'links' && Object.hasOwn(values, name));
  for (const group of groupBy(given, ({ form, submitter }) => form?.element ?? submitter).values()) {
    const [{ name, form, isVouched }] = group;
    const [loads, submissions] = [guard.held.length, guard.submissions];
    guard.permit = { form: form?.element, isOptedIn: isVouched };
    const filled = await fill(
      stage,
      rebind,
      undefined,
      Object.fromEntries(group.map((each) => [each.name, values[each.name] as Value])),
    );
    const current = filled?.find((property) => property.name === name);
    if (!current) continue;
    const hasApplied = guard.held.length > loads || guard.submissions > submissions;
    if (!current.submitter) {
      if (hasApplied || !current.form?.isForm) continue;
      const { snapshot } = await awaitResults(stage, goal, SELF_APPLYING_MS);
      if (guard.held.length > loads || resultsDiffer(stage.before, snapshot) || stage.activity.responses.length > 0)
        continue;
    }
    refuseIfChanged(call, await lookAgain(call), current.form?.element);
    refuseIfInvalid(current.form?.element, filled ?? [], current.submitter);
    guard.permit = { form: current.form?.element, isOptedIn: current.isVouched };
    await submit(stage, current.form?.element, current.submitter);
  }
}

/** Follows the plan's next link, if it has one left, and waits for its effect. */
async function followNext(
  stage: Stage,
  plan: LinkPlan,
  before: Snapshot,
  propertiesIn: (offer: Offer) => Property[] | undefined,
  goal: Goal,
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
  const settled = await stage.settle({
    isMet: (now) => resultsDiffer(before, now) || hasSorted(now),
    patience: LINK_PATIENCE_MS,
  });
  goal.isRepeat ||= hasSorted(settled.snapshot);
  return settled;
}

/** The properties that show another value than the one that was given. */
function notHolding(properties: Property[], given: Values): Property[] {
  return properties.filter(
    ({ name, field }) => Object.hasOwn(given, name) && field.value !== undefined && !holds(field, given[name] as Value),
  );
}

/** The values that narrow the results, and those that were just given. */
function currentValues(properties: Property[], given: Values): Values {
  const isIdle = (value: Value): boolean =>
    value === false ||
    (Array.isArray(value) ? value.length === 0 : typeof value === 'string' && beginsWith(value, 'all'));
  return Object.fromEntries(
    Object.entries(valuesOf(properties)).filter(([name, value]) => Object.hasOwn(given, name) || !isIdle(value)),
  );
}

export async function filter(call: Call, input: unknown): Promise<Answer> {
  const targetIn = (offer: Offer): Target | undefined => offer.filters.find(({ name }) => name === call.tool);
  const start = await lookAgain(call);
  const target = targetIn(start);
  if (!target) throw notOnThisPage('filters');
  const properties = withSortValues(start.page, target.properties);
  const values = validate(targetSchema(target, Infinity), input);
  const given = properties.filter(({ name }) => Object.hasOwn(values, name));
  checkConstraints(properties, values);
  // A control that waits for a button may show a value that is not applied yet.
  const isSet = given.every(({ name, field }) => holds(field, values[name] as Value));
  if (isSet && !given.some(({ submitter }) => submitter))
    return answerWithResults(call, await inSlices(listingOf(start.page)), {
      extras: { values: currentValues(properties, values) },
    });
  for (const form of new Set(given.map((property) => property.form?.element))) refuseIfChanged(call, start, form);
  refuseIfRedrawLoses(call, start, false);

  const plan = new LinkPlan(properties, values);
  const propertiesIn = (offer: Offer): Property[] | undefined => {
    const found = targetIn(offer);
    return found && withSortValues(offer.page, found.properties, plan.sortedBy);
  };
  const rebind: Rebind = async () => propertiesIn(await lookAgain(call));
  const goal: Goal = {
    isRepeat: isSet,
    load: (held) => combineLoads(held, start.page.view.url),
    onward(offer) {
      const link = plan.next(propertiesIn(offer) ?? []);
      return link && offer.page.link(link).url;
    },
    isContradicted: (offer) => notHolding(propertiesIn(offer) ?? [], values).length > 0,
    extras(offer) {
      const now = propertiesIn(offer) ?? [];
      // A page that was read ahead may leave it to its scripts to show what is set.
      const isLive = offer.page.view.document === document;
      const lost = notHolding(now, values).find(({ field }) => isLive || field.widget === 'links');
      if (lost)
        throw failed('effect_not_observed', `The page did not keep the value of ${lost.name}.`, { field: lost.name });
      return { values: { ...currentValues(now, values), ...values } };
    },
  };

  return Stage.run(call, start, async (stage) => {
    try {
      await applyControls(stage, rebind, properties, values, goal);
      const hasControls = given.some(({ field }) => field.widget !== 'links');
      let settled = hasControls ? await awaitResults(stage, goal) : undefined;
      while (!stage.guard.isInterrupted && plan.remaining.length > 0) {
        const before = settled?.snapshot ?? (await takeSnapshot(call));
        settled = (await followNext(stage, plan, before, propertiesIn, goal)) ?? settled;
      }
      const answer = await showResults(stage, settled ?? (await awaitResults(stage, goal)), goal);
      const unset = answer.status === 'pending' ? plan.remaining : [];
      return unset.length > 0
        ? { ...answer, message: `${answer.message} Then set these again: ${unset.join(', ')}.` }
        : answer;
    } catch (error) {
      // Controls that a cancelled load has left changed would misstate what the page shows.
      if (stage.guard.isInterrupted && !call.tab.isLeaving)
        await restore(stage, rebind, properties, Object.keys(values));
      throw error;
    }
  });
}
