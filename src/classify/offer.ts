import { formOf } from '../dom/forms.js';
import { attribute, hasAttribute } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { TimeLimit } from '../dom/time-limit.js';
import { closest, nearest } from '../dom/tree.js';
import { isExactly, mentions } from '../lexicon/match.js';
import { groupBy } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import { matchesPath } from '../model/paths.js';
import type { Settings } from '../model/settings.js';
import { labelOf, type Field } from '../scan/field.js';
import { boxAround, type FormFacts } from '../scan/forms.js';
import type { Page } from '../scan/page.js';
import { isInPicker, MENUS, purposeAround } from '../scan/regions.js';
import { isPageBox, judgeField, withSafeLinks } from './fields.js';
import { filterEvidence, filtersIn, type FilterPart } from './filters.js';
import { formLabel, judgeSensitivity, refuseForm } from './forms.js';
import { judgeLink } from './links.js';
import { acceptsQuery } from './search-evidence.js';
import { judgeSearch, type SearchTarget } from './search.js';
import { offerSearches } from './searches.js';
import { named, type Target } from './target.js';
import type { Verdict, Withheld } from './verdict.js';
import type { WriteTarget } from './writes.js';

/** What a page offers, and what it withholds apart from links. */
export interface Offer {
  page: Page;
  searches: SearchTarget[];
  /** The built-in `filter`, and any that the owner has named. */
  filters: Target[];
  writes: WriteTarget[];
  withheld: Withheld[];
  /** Set where the settings allow no tool on this page. */
  closed?: Verdict;
}

export interface Policy {
  settings: Settings;
  addOptIns(draft: Draft): void;
  /** Whether this page has shown results before, so that an emptied list keeps its filters. */
  hadResults: boolean;
}

/** An offer in the making. */
export interface Draft extends Offer {
  found: SearchTarget[];
  parts: FilterPart[];
  /** What `<wcc-tool>` elements have taken out of the scan's hands. */
  claimed: Set<Element>;
  hasResults: boolean;
}

const MANY_FIELDS = 20;

export const isExcludedPath = ({ excludePaths }: Settings, url: URL): boolean =>
  excludePaths.some((pattern) => matchesPath(pattern, url.pathname));

function addForm(draft: Draft, form: FormFacts, settings: Settings): Verdict | undefined {
  const { page } = draft;
  if (hasAttribute(form.element, 'toolname')) return { code: 'declared_tool', sideEffect: 'none' };
  const search = judgeSensitivity(page, form) ?? judgeSearch(page, form, settings.postSearch);
  if (search && 'code' in search) return search;
  const parts = filtersIn(page, form, draft.hasResults, search?.box?.field.element);
  if (!search && parts.length === 0) return refuseForm(page, form);
  if (search) draft.found.push(search);
  draft.parts.push(...parts);
  const owned = new Set([...(search?.properties ?? []), ...parts].map(({ field }) => field.element));
  for (const field of form.fields.filter((each) => !owned.has(each.element) && !isPageBox(each))) {
    const verdict =
      judgeField(page, field) ??
      (form.fields.length > LIMITS.properties ? ({ code: 'limit', sideEffect: 'none' } as const) : undefined);
    if (verdict) draft.withheld.push({ ...verdict, label: labelOf(field), element: field.element });
  }
  return undefined;
}

function addLooseField(draft: Draft, field: Field, buttons: Element[], settings: Settings): Verdict | undefined {
  const { page } = draft;
  const search = acceptsQuery(field)
    ? judgeSearch(page, boxAround(page.view, field, buttons), settings.postSearch)
    : undefined;
  if (search && 'code' in search) return search;
  if (search) return void draft.found.push(search);
  const verdict = judgeField(page, field);
  const evidence = verdict || isPageBox(field) ? undefined : filterEvidence(page, field, draft.hasResults);
  const isMenuBox = field.type === 'text' && (closest(field.element, MENUS) ?? isInPicker(field.element));
  if (!evidence || isMenuBox)
    return (
      verdict ?? {
        code: purposeAround(page.view, field.element) === 'settings' ? 'setting' : 'no_evidence',
        sideEffect: 'persistent',
      }
    );
  // Some panels of filters wait for a button.
  const submitter = buttons.find((button) => {
    const [text = ''] = page.link(button).wording;
    const applies =
      (isExactly(text, 'apply') || (mentions(text, 'apply') && mentions(text, 'filter', 'results'))) &&
      !mentions(text, 'commit');
    return applies && purposeAround(page.view, button) === 'filter' && !judgeLink(page, button, 'control');
  });
  draft.parts.push({ field, submitter, evidence });
  return undefined;
}

function nameFilter(draft: Draft): void {
  const { page } = draft;
  const links = page.linkFields.map((field) => ({
    field: withSafeLinks(page, field),
    evidence: 'Its links narrow or order the results',
  }));
  const all = [...draft.parts, ...links].filter(
    ({ field }) =>
      field.widget === 'combobox' ||
      !/one|many/.test(field.type) ||
      field.choices.length > Number(field.widget === 'select'),
  );
  // A facet that is repeated above and below the list is one property.
  const twins = groupBy(all, ({ field }) =>
    field.choices.length > 0
      ? `${labelOf(field) || attribute(field.element, 'name')} ${field.choices.map((choice) => choice.label).join()}`
      : field,
  );
  const parts = [...twins.values()].map(
    (copies) => copies.find(({ field }) => page.view.isShown(field.element)) ?? copies[0],
  );
  for (const { field } of parts.slice(LIMITS.properties))
    draft.withheld.push({ code: 'limit', sideEffect: 'none', label: labelOf(field), element: field.element });
  if (parts.length === 0) return;
  const evidence = [...new Set(parts.map((part) => part.evidence))];
  draft.filters.unshift({
    name: 'filter',
    label: '',
    properties: named(parts.slice(0, LIMITS.properties)),
    evidence,
    confidence: 0.8,
  });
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

export function* classify(page: Page, { settings, addOptIns, hadResults }: Policy): Steps<Offer> {
  const offer: Offer = { page, searches: [], filters: [], writes: [], withheld: [] };
  if (isExcludedPath(settings, page.view.url)) return { ...offer, closed: { code: 'excluded', sideEffect: 'none' } };
  if (!settings.signedIn && page.isSignedIn()) return { ...offer, closed: { code: 'signed_in', sideEffect: 'none' } };

  const draft: Draft = {
    ...offer,
    found: [],
    parts: [],
    claimed: new Set(),
    hasResults: hadResults || page.list !== undefined,
  };
  addOptIns(draft);
  const time = new TimeLimit(LIMITS.scanMs);
  yield* time.run(addControls(draft, settings));
  page.partial ||= time.isOver;
  offerSearches(offer, draft.found);
  yield;
  nameFilter(draft);
  return offer;
}
