import { elementsOf, labelOf, type Field } from '../controls/field.js';
import { asQueryBox } from '../controls/text.js';
import { boxAround, type FormFacts } from '../detect/forms.js';
import { LEARNT } from '../detect/hints/learned.js';
import { fieldsOf, type Page } from '../detect/page.js';
import { isInPicker, purposeAround } from '../detect/regions.js';
import { hasAttribute } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { TimeLimit } from '../dom/time-limit.js';
import { isExactly, mentions } from '../lexicon/match.js';
import type { LearnedEntry } from '../model/learned.js';
import { LIMITS } from '../model/limits.js';
import { isExcludedPath } from '../model/paths.js';
import type { Settings } from '../model/settings.js';
import { isPageBox, judgeField } from '../safety/field-rules.js';
import { formLabel, judgeLeftover, judgeSensitivity } from '../safety/form-rules.js';
import { judgeLink } from '../safety/link-rules.js';
import type { Verdict, Withheld } from '../safety/verdict.js';
import { formOf } from '../tree/forms.js';
import { MENUS, OVERLAYS } from '../tree/roles.js';
import { closest, contains, nearest } from '../tree/structure.js';
import { addChoosers } from './compose/choosers.js';
import { compose, refineFields } from './compose/compose.js';
import { filterGround, filtersIn } from './filter/filter-clues.js';
import { addHintedParts, addLearnedParts, HINTED_FIELD, withHintedNames } from './filter/hinted.js';
import { addPlacedParts, findFilterOpener, nameFilter } from './filter/name-filter.js';
import type { Draft, Offer, Policy } from './offer.js';
import { addOptIns } from './opt-ins.js';
import { judgeSearch } from './search/judge-search.js';
import { nameSearches } from './search/name-searches.js';
import { findQuery, type Query } from './search/search-clues.js';

const MANY_FIELDS = 20;

/** Where nothing speaks for a control, or not enough. */
const noEvidence = (query: Query | undefined): Verdict => ({
  rule: query?.doubt?.id,
  code: 'no_evidence',
  sideEffect: 'persistent',
});

const faultOfEntry = (entry: LearnedEntry): Withheld => ({
  code: 'invalid_learned',
  sideEffect: 'none',
  label: `Learnt ${entry.as} ${entry.label ?? entry.for}`,
  message: `${entry.for} no longer fits this page, so the entry is ignored. Run wcc learn again.`,
});

function addForm(draft: Draft, form: FormFacts, settings: Settings): Verdict | undefined {
  const { page } = draft;
  if (hasAttribute(form.element, 'toolname')) return { code: 'declared_tool', sideEffect: 'none' };
  const sensitivity = judgeSensitivity(page, form);
  if (sensitivity) return sensitivity;
  const query = findQuery(page, form);
  const search = query && judgeSearch(page, form, settings.postSearch, query);
  if (search && 'code' in search) return search;
  const parts = filtersIn(page, form, draft.hasResults, search?.box?.field.element);
  if (!search && parts.length === 0) return judgeLeftover(page, form) ?? noEvidence(query);
  if (search) draft.found.push(search);
  draft.parts.push(...parts);
  const owned = new Set([...(search?.properties ?? []), ...parts].map(({ field }) => field.element));
  for (const field of form.fields.filter((each) => !owned.has(each.element) && !isPageBox(each))) {
    const verdict = judgeField(page, field);
    if (verdict) draft.withheld.push({ ...verdict, label: labelOf(field), element: field.element });
  }
  return undefined;
}

function addLooseField(draft: Draft, field: Field, buttons: Element[], settings: Settings): Verdict | undefined {
  const { page } = draft;
  const box = asQueryBox(field) && boxAround(page.tree, field, buttons);
  const query = box && findQuery(page, box);
  const search = query && judgeSearch(page, box, settings.postSearch, query);
  if (search && 'code' in search) return search;
  if (search) return void draft.found.push(search);
  const verdict = judgeField(page, field);
  const ground = verdict || isPageBox(field) ? undefined : filterGround(page, field, draft.hasResults);
  const isMenuBox =
    field.type === 'text' && !field.bounds?.format && (closest(field.element, MENUS) ?? isInPicker(field.element));
  if (!ground || isMenuBox) {
    const isSetting = purposeAround(page.tree, field.element) === 'settings';
    return verdict ?? (isSetting ? { code: 'setting', sideEffect: 'persistent' } : noEvidence(query));
  }
  // Some panels of filters wait for a button.
  const submitter = buttons.find((button) => {
    const [text = ''] = page.link(button).wording;
    const applies =
      (isExactly(text, 'apply') || (mentions(text, 'apply') && mentions(text, 'filter', 'results'))) &&
      !mentions(text, 'commit');
    const popup = applies && closest(button, `${OVERLAYS},[role=menu]`);
    const isIts = popup ? contains(popup, field.element) : applies && purposeAround(page.tree, button) === 'filter';
    return isIts && !judgeLink(page, button, 'control');
  });
  draft.parts.push({ field, submitter, ground });
  return undefined;
}

function* addControls(draft: Draft, settings: Settings): Steps<void> {
  const { page } = draft;
  const note = (verdict: Verdict | undefined, label: string, element?: Element): void => {
    if (verdict) draft.withheld.push({ ...verdict, label, element });
  };
  const isFree = ({ element }: FormFacts | Field): boolean => !nearest(element, (near) => draft.claimed.has(near));
  for (const form of page.forms.filter(isFree)) {
    // A form is judged in one step, so its fields' verdicts are worked out ahead.
    for (const field of form.fields.length > MANY_FIELDS ? form.fields : []) yield void judgeField(page, field);
    yield note(addForm(draft, form, settings), formLabel(form), form.element);
  }
  const buttons = page.inventory.buttons.slice(0, 100).filter((button) => !formOf(button) && !page.list?.holds(button));
  for (const field of page.looseFields.filter(isFree))
    yield note(addLooseField(draft, field, buttons, settings), labelOf(field), field.element);
}

export function* classify(
  page: Page,
  { settings, optIns, hadResults }: Policy,
  isBuiltIn: (name: string) => boolean,
): Steps<Offer> {
  const offer: Offer = { page, searches: [], filters: [], writes: [], withheld: [] };
  if (isExcludedPath(settings.excludePaths, page.tree.url))
    return { ...offer, closed: { code: 'excluded', sideEffect: 'none' } };
  if (!settings.signedIn && page.isSignedIn()) return { ...offer, closed: { code: 'signed_in', sideEffect: 'none' } };

  const draft: Draft = {
    ...offer,
    found: [],
    parts: [],
    claimed: new Set(),
    hasResults: hadResults || page.hasAnyList,
  };
  addOptIns(draft, optIns, isBuiltIn);
  const time = new TimeLimit(LIMITS.scanMs);
  yield* time.run(refineFields(page));
  yield* time.run(addControls(draft, settings));
  page.partial ||= time.isOver;
  nameSearches(offer, draft.found);
  yield;
  addPlacedParts(draft);
  addHintedParts(draft, 'field');
  yield* time.run(addChoosers(draft));
  addHintedParts(draft, 'safe');
  addLearnedParts(draft);
  nameFilter(draft);
  for (const target of [...offer.searches, ...offer.filters]) {
    const composed = compose(page, target.properties);
    const properties = target.name === 'filter' ? withHintedNames(page, composed) : composed;
    target.properties = properties.slice(0, LIMITS.properties);
    for (const { field } of properties.slice(LIMITS.properties))
      offer.withheld.push({ code: 'limit', sideEffect: 'none', label: labelOf(field), element: field.element });
    yield;
  }
  // A control that was passed over at first may have found a use since.
  const hinted = draft.parts.filter(({ ground }) => ground === HINTED_FIELD || ground === LEARNT);
  const used = new Set([
    ...hinted.flatMap(({ field, form }) => [...elementsOf(field), form?.element]),
    ...(draft.choosers?.properties ?? []).flatMap(({ field }) => elementsOf(field)),
  ]);
  const withheld = offer.withheld.filter(({ element, code }) => !element || code === 'limit' || !used.has(element));
  return {
    ...offer,
    withheld,
    choosers: draft.choosers,
    filterOpener: findFilterOpener(draft),
    faults: [...(page.hints?.faults ?? []), ...(page.learned?.unfit(fieldsOf(page)) ?? []).map(faultOfEntry)],
  };
}
