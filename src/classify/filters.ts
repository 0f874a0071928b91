import { headingBefore } from '../dom/names.js';
import { attribute, hasAttribute, keyword, referenced } from '../dom/node.js';
import { contains, precedes } from '../dom/tree.js';
import { MARKUP } from '../lexicon/markup.js';
import { beginsWith, isExactly, mentions } from '../lexicon/match.js';
import type { Field } from '../scan/field.js';
import { requestOf, type FormFacts } from '../scan/forms.js';
import type { Page } from '../scan/page.js';
import { purposeAround } from '../scan/regions.js';
import { fieldCode, isPageBox, judgeField } from './fields.js';
import { chooseButton, effectOfSubmitting, isMessageField } from './forms.js';
import type { Property } from './target.js';

export interface FilterPart extends Omit<Property, 'name'> {
  evidence: string;
}

/** Whether the markup itself says that a field narrows or orders a list. `false` where it says that it does not. */
function statedEvidence({ view, list }: Page, field: Field): string | false | undefined {
  const purpose = purposeAround(view, field.element);
  if (purpose) return purpose === 'filter' && 'It is among the filters';
  if (beginsWith(view.heading().slice(0, 60), 'settings')) return false;
  const choices = field.choices.slice(0, 8);
  const controlled = [field, ...choices].flatMap(({ element }) => referenced(element, 'aria-controls'));
  if (list && controlled.some((target) => contains(target, list.container))) return 'It controls the results';
  // A checkbox's label can be anything, such as the to-do "Sort the mail".
  const says = mentions(field.labels.join(' '), 'filter', 'sort') || MARKUP.sort.test(fieldCode(field));
  return says && field.type !== 'boolean' ? 'Its label says filter or sort' : undefined;
}

const liftsFirst = ({ type, choices }: Field): boolean =>
  type !== 'boolean' && beginsWith(choices[0]?.label ?? '', 'all');

/** A ticket has a "Category" too, and an auction a "Price". A filter can be lifted, or stands before its results. */
function hintedEvidence({ view, list }: Page, field: Field): string | undefined {
  if (keyword(field.element, 'role') === 'switch' || isMessageField(field)) return undefined;
  if (liftsFirst(field)) return 'Its first choice lifts it';
  const label = field.labels.join(' ');
  const facets = ['category', 'price', 'facet'] as const;
  const isFacet =
    field.type !== 'text' &&
    ((label.length <= 30 && mentions(label, ...facets)) || isExactly(headingBefore(view, field.element), ...facets));
  const isRange = field.bounds?.format === 'date' && /^(from|to)\b/i.test(label);
  return (isFacet || isRange) && (!list || (!list.isSuggested && precedes(field.element, list.container)))
    ? 'It names a facet of the results'
    : undefined;
}

/** What shows that a field narrows or orders a list, if anything does. */
export function filterEvidence(page: Page, field: Field, hasResults: boolean): string | undefined {
  return (statedEvidence(page, field) ?? (hasResults && hintedEvidence(page, field))) || undefined;
}

/** Whether there is no doubt that a property filters, so that its script may post. One hint alone leaves some. */
export function isClearFilter(page: Page, { field, isInClearForm }: Property): boolean {
  const label = `${field.labels.join(' ')} ${field.choices[0]?.label ?? ''}`;
  const hasBothHints = liftsFirst(field) && mentions(label, 'category', 'price', 'facet');
  return isInClearForm || hasBothHints || Boolean(statedEvidence(page, field));
}

export function partsOf(
  page: Page,
  form: FormFacts,
  submitter: Element | undefined,
  evidence: string,
  except?: Element,
): FilterPart[] {
  return form.fields
    .filter((field) => field.element !== except && !isPageBox(field) && !judgeField(page, field))
    .map((field) => ({ field, form, submitter, evidence }));
}

/** The filters in a form that submits by GET. In a search form, `queryBox` is left to the search. */
export function filtersIn(page: Page, form: FormFacts, hasResults: boolean, queryBox?: Element): FilterPart[] {
  const button = chooseButton(page, form, 'filter');
  if (button === 'ambiguous' || effectOfSubmitting(page, form, button)) return [];
  const { method, url } = requestOf(page.view, form, button?.element);
  if (method !== 'get' || url?.origin !== page.view.url.origin) return [];
  const fields = form.fields.filter((field) => field.element !== queryBox);
  if (fields.some(isMessageField)) return [];

  const says = (concept: 'filter' | 'search'): boolean => mentions(button?.wording.join(' ') ?? '', concept, 'sort');
  const isNamed =
    says('filter') ||
    MARKUP.filter.test(`${form.code} ${attribute(form.element, 'action')}`) ||
    mentions(form.caption, 'filter');
  // A search form in the site's header is not a filter of whatever list this page happens to show.
  const { pathname, searchParams } = page.view.url;
  if (
    queryBox &&
    !isNamed &&
    !((hasResults || searchParams.has(attribute(queryBox, 'name'))) && url.pathname === pathname)
  )
    return [];
  // "Place bid" and "Submit" say nothing about filtering, so then a hint from one field is not enough.
  const [wording = ''] = button?.wording ?? [];
  const onlyApplies =
    !wording ||
    hasAttribute(form.element, 'method') ||
    (isExactly(wording, 'apply') && !/^s(ubmit|end)/i.test(wording));
  const searches = says('search') || form.inSearchLandmark || queryBox !== undefined;
  const evidence = isNamed
    ? 'The form says that it filters'
    : searches
      ? 'It is part of a search form'
      : fields
          .slice(0, 30)
          .map((field) => filterEvidence(page, field, hasResults && onlyApplies))
          .find(Boolean);
  const parts = evidence ? partsOf(page, form, button?.element, evidence, queryBox) : [];
  return parts.map((part) => ({ ...part, isInClearForm: isNamed || searches }));
}
