// `filter` succeeds only if every control holds its value, and the value was sent or the results changed by it.
import { fold, foldCode } from '../../lexicon/match.js';
import type { Wanted } from '../../model/ask.js';
import { isConclusive, resultsChanged, UNCHANGED, unmet, type Evidence, type Sight } from './evidence.js';
import { isGood, SUCCEEDED, type Outcome, type Reply } from './outcome.js';

type Fields = [string, string][];

/** Whether an address or a request states that value under the control's name, and no other. */
export function states(fields: Fields, { key, sent, value }: Wanted): boolean {
  const stated = fields.flatMap(([name, each]) => (name === key && each ? each : []));
  // A hidden twin sends "0" for a checkbox that is off.
  const isExact = stated.length === sent.length || (value === true && stated.length === 2);
  return key !== '' && isExact && sent.every((each) => stated.includes(each));
}

/** The same under any name, because a server may rename its parameters. */
export function isAmong(fields: Fields, wanted: Wanted): boolean {
  const texts = fields.flatMap(([, value]) => value.split(',')).map(fold);
  const hasAll = (values: unknown[]): boolean =>
    values.length > 0 && values.every((value) => /^.{3}/.test(String(value)) && texts.includes(fold(String(value))));
  return states(fields, wanted) || hasAll(wanted.sent) || hasAll([wanted.value].flat());
}

/** A server may join a row of column, operator and value into one parameter, as in `price__lt=5`. */
function isInCondition(fields: Fields, wanted: Wanted, all: Wanted[]): boolean {
  return fields.some(([key, value]) => {
    const operand = all.find(({ sent }) => sent.includes(value));
    const words = ` ${foldCode(key)} `;
    const named = all.filter(
      (each) =>
        each !== operand && each.sent.some((text) => /\p{L}/u.test(text) && words.includes(` ${foldCode(text)} `)),
    );
    return operand && named.length > 0 && [operand, ...named].includes(wanted);
  });
}

/** A value that one request carried, and that a later one for the same list has left out. */
function isLeftOut({ replies }: Evidence, wanted: Wanted): boolean {
  const carrier = replies.find(({ fields = [] }) => states(fields, wanted));
  const last = carrier && replies.findLast(({ path }) => path === carrier.path);
  return last !== undefined && wanted.effect !== 'lifts' && !isAmong(last.fields ?? [], wanted);
}

/** A page may fetch its list again without the value, as it waits for a button. */
function wasSent({ replies }: Evidence, wanted: Wanted): boolean {
  const words = wanted.name.split('_').filter(({ length }) => length > 3);
  const isNamed = ([key, value]: [string, string]): boolean =>
    !/^(|false|null)$/.test(value) && words.some((word) => key.toLowerCase().includes(word));
  const holdsIt = ({ isLoad, carriesValue, fields = [] }: Reply): boolean =>
    Boolean(isLoad ?? carriesValue) || isAmong(fields, wanted) || fields.some(isNamed);
  return (
    wanted.wasInForce ||
    replies.some((reply) => reply.isProof && isGood(reply) && (wanted.effect !== 'narrows' || holdsIt(reply)))
  );
}

function isLost(evidence: Evidence, wanted: Wanted, all: Wanted[]): boolean {
  const { after } = evidence;
  const held = after.held[wanted.name];
  if (after.where === 'in place') return held === false || (all.length > 1 && isLeftOut(evidence, wanted));
  // A server may apply a value and not show it, so on a new page the address counts too.
  const isInAddress = (each: Wanted): boolean => isAmong(after.params, each) || isInCondition(after.params, each, all);
  if (held === false) return wanted.isMarkedByPage || !isInAddress(wanted) || !resultsChanged(evidence);
  const wasDropped = wanted.key !== '' && wanted.effect !== 'lifts' && !isInAddress(wanted);
  return held === undefined && wasDropped && all.some((other) => other.effect !== 'lifts' && isInAddress(other));
}

const shows = (row: string, label: unknown): boolean =>
  /\p{L}{2}/u.test(String(label)) && ` ${row} `.includes(` ${fold(String(label))} `);

const showsValue = (row: string, { value }: Pick<Wanted, 'value'>): boolean =>
  [value].flat().some((label) => shows(row, label));

/** Where every row shows one of a control's choices, the rows themselves tell whether it was applied. */
export function isContradicted(
  { texts }: Sight,
  wanted: Pick<Wanted, 'value' | 'effect' | 'others'>,
  isUnchanged: boolean,
): boolean {
  const strays = texts.filter((row) => !showsValue(row, wanted));
  return (
    wanted.effect === 'narrows' &&
    // "2+ beds" lets three through.
    !/\d/.test(String(wanted.value)) &&
    strays.length > 0 &&
    // Rows that all show something else may show a kind of it, as a teapot is kitchenware.
    (isUnchanged || strays.length < texts.length) &&
    strays.every((row) => wanted.others.some((label) => shows(row, label)))
  );
}

/** Whether the rows would be the same had it been applied. */
function changesNothing({ before, after }: Evidence, wanted: Wanted): boolean {
  if (wanted.wasInForce) return true;
  if (wanted.effect === 'orders') return after.count < 2 || (wanted.isMarkedByPage && after.held[wanted.name] === true);
  return (
    wanted.effect === 'narrows' && after.count === before.count && after.texts.every((row) => showsValue(row, wanted))
  );
}

const notApplied = (evidence: Evidence, { name }: Wanted): Outcome =>
  unmet(evidence, `The page did not apply the value of ${name}.`, name);

export function isFiltered(evidence: Evidence, all: Wanted[]): Outcome {
  const { before, after } = evidence;
  const isChanged = resultsChanged(evidence);
  const isSent = after.address !== before.address || all.every((wanted) => wasSent(evidence, wanted));
  // One value that was sent, and has changed the results, has done its work.
  const isInDoubt = !isChanged || !isSent || all.length > 1;
  const lost =
    all.find((wanted) => isLost(evidence, wanted, all)) ??
    all.find((wanted) => isInDoubt && !wanted.wasInForce && isContradicted(after, wanted, !isChanged));
  if (lost) return notApplied(evidence, lost);
  if (isChanged || (after.where !== 'in place' && !isConclusive(after))) return SUCCEEDED;
  if (!isConclusive(after))
    return after.path !== before.path && after.words !== before.words ? SUCCEEDED : unmet(evidence, UNCHANGED);
  if (all.every((wanted) => changesNothing(evidence, wanted))) return SUCCEEDED;
  return isSent ? { ...SUCCEEDED, message: 'The results are the same as before.' } : unmet(evidence, UNCHANGED);
}

/** `choose` succeeds only if what was named is shown. A tab that has left with its page is known by that page. */
export function isChosenNow(evidence: Evidence, all: Wanted[]): Outcome {
  const { before, after } = evidence;
  const hasMoved = after.address !== before.address && after.words !== before.words;
  const lost = all.find(({ name }) => !(after.held[name] ?? hasMoved));
  return lost ? notApplied(evidence, lost) : SUCCEEDED;
}
