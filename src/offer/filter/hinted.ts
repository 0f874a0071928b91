// The filters that the owner's hints speak for, and the names that they give.
import { hasChoices, isSetByLinks, setOf, type Field } from '../../controls/field.js';
import { requestOf, type FormFacts } from '../../detect/forms.js';
import { faultOf } from '../../detect/hints/given.js';
import { LEARNT } from '../../detect/hints/learned.js';
import { fieldsOf, type Page } from '../../detect/page.js';
import { hasAttribute } from '../../dom/node.js';
import type { Ground } from '../../model/clue.js';
import { LIMITS } from '../../model/limits.js';
import { REFUSALS } from '../../model/refusals.js';
import { judgeAddress } from '../../safety/address-rules.js';
import { judgeField, withSafeLinks } from '../../safety/field-rules.js';
import { chooseButton, effectOfSubmitting, judgeSensitivity } from '../../safety/form-rules.js';
import type { Verdict } from '../../safety/verdict.js';
import type { Draft } from '../offer.js';
import { unique, type Property } from '../target.js';
import type { FilterPart } from './filter-clues.js';

export const HINTED_FIELD: Ground = { id: 'hint-field', reason: 'A hint says that it filters' };

/** A hint speaks for a control. Its form must still be one that only reads. */
function partIn(page: Page, form: FormFacts | undefined, field: Field): FilterPart | Verdict {
  if (isSetByLinks(field)) return { field: withSafeLinks(page, field), ground: HINTED_FIELD };
  const verdict = judgeField(page, field);
  if (verdict || !form) return verdict ?? { field, ground: HINTED_FIELD };
  if (hasAttribute(form.element, 'toolname')) return { code: 'declared_tool', sideEffect: 'none' };
  const button = chooseButton(page, form, 'filter');
  if (button === 'ambiguous') return { code: 'ambiguous', sideEffect: 'persistent' };
  const { method, url } = requestOf(page.tree, form, button?.element);
  const sensitivity = judgeSensitivity(page, form);
  if (sensitivity) return sensitivity;
  if (method !== 'get' || (button && page.link(button.element).writes))
    return { code: 'not_get', sideEffect: 'persistent' };
  if (url?.origin !== page.tree.url.origin) return { code: 'other_site', sideEffect: 'local' };
  const signsOut = judgeAddress(url, { here: page.tree.url, isSignedIn: () => false });
  if (signsOut?.code === 'signs_out') return signsOut;
  const sideEffect = effectOfSubmitting(page, form, button);
  const isWaived = !sideEffect || (button && page.hints?.waiverFor(button.element)?.('changes_state', sideEffect));
  return isWaived
    ? { field, form, submitter: button?.element, ground: HINTED_FIELD }
    : { code: 'changes_state', sideEffect };
}

/** Adds the fields with such a hint that are no filter yet. A `safe` one is added only if no other tool has it. */
export function addHintedParts(draft: Draft, kind: 'field' | 'safe'): void {
  const { page } = draft;
  const { hints } = page;
  if (!hints) return;
  const others = kind === 'safe' ? [draft.searches, draft.filters, draft.writes, draft.choosers ?? []].flat() : [];
  const taken = new Set(
    [...draft.parts, ...others.flatMap(({ properties }) => properties)].map(({ field }) => field.element),
  );
  const noted = [
    ...page.forms.flatMap((form) => form.fields.map((field) => ({ form, field }))),
    ...[...page.looseFields, ...page.placedFields].map((field) => ({ form: undefined, field })),
  ].filter(({ field }) => hints.notesOn(field, kind).length > 0);
  const outcomes = noted.map(({ form, field }) => ({
    field,
    part: taken.has(field.element) ? undefined : partIn(page, form, field),
  }));
  for (const { part } of outcomes)
    if (part && 'field' in part && (kind === 'field' || !isSetByLinks(part.field))) draft.parts.push(part);
  for (const hint of kind === 'field' ? hints.ofKind(kind).filter((each) => hints.matching(each).length > 0) : []) {
    const own = outcomes.filter(({ field }) => hints.notesOn(field).includes(hint)).map(({ part }) => part);
    if (own.some((part) => !part || ('field' in part && (!isSetByLinks(part.field) || hasChoices(part.field)))))
      continue;
    const verdict = own.find((part) => part !== undefined && 'code' in part);
    const reason = verdict ? REFUSALS[verdict.code] : 'It holds no control or safe link that can be set.';
    hints.faults.push(faultOf(hint, `${hint.for} cannot be a filter. ${reason}`));
  }
}

/** Adds the fields that were learnt as filters, and that no other tool has. */
export function addLearnedParts(draft: Draft): void {
  const { page } = draft;
  const { learned } = page;
  if (!learned) return;
  const others = [draft.searches, draft.filters, draft.writes, draft.choosers ?? []].flat();
  const taken = new Set(
    [...draft.parts, ...others.flatMap(({ properties }) => properties)].map(({ field }) => field.element),
  );
  for (const field of fieldsOf(page).filter((each) => !taken.has(each.element) && learned.hasField('filter', each))) {
    const part = partIn(
      page,
      page.forms.find(({ fields }) => fields.includes(field)),
      field,
    );
    if ('field' in part) draft.parts.push({ ...part, ground: LEARNT });
  }
}

/** Gives the properties the names and descriptions that hints state. Any other property gives way to such a name. */
export function withHintedNames({ hints }: Page, found: Property[]): Property[] {
  let properties = found;
  const given = new Set<Property>();
  for (const hint of hints?.ofKind('field') ?? []) {
    const { name, description } = hint;
    let own = properties.filter(({ field }) => hints?.notesOn(field).includes(hint));
    const [first, ...others] = own;
    if (!first) continue;
    // Checkboxes under one name are one set, even with no heading above them.
    if (name && others.length > 0 && own.every(({ field }) => field.type === 'boolean')) {
      first.field = setOf([first.field, ...others.map(({ field }) => field)], name);
      [own, properties] = [[first], properties.filter((property) => !others.includes(property))];
    }
    const isRange = own.length === 2 && own.every(({ field }) => field.range);
    const nameOf = ({ field }: Property): string => (isRange ? `${field.range?.end}_${name}` : name);
    const isTaken = [...given].some((other) => !own.includes(other) && own.map(nameOf).includes(other.name));
    const problem =
      own.length > 1 && !isRange
        ? `${hint.for} selects ${own.length} controls, and a name is for one. Give each a hint.`
        : isTaken && `Another hint has the name ${name}. Choose a different one.`;
    if (name && problem) hints?.faults.push(faultOf(hint, problem));
    for (const property of own) {
      property.description = description || property.description;
      if (name && !problem) given.add(Object.assign(property, { name: nameOf(property) }));
    }
  }
  const taken = new Set([...given].map(({ name }) => name));
  for (const property of properties.filter((each) => !given.has(each)))
    taken.add((property.name = unique(property.name, (name) => taken.has(name))));
  // What a hint names must not be what the limit on properties leaves out.
  return properties.length > LIMITS.properties
    ? properties.toSorted((a, b) => Number(given.has(b)) - Number(given.has(a)))
    : properties;
}
