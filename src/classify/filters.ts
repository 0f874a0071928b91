import { attribute, keyword, referenced } from '../dom/node.js';
import { contains } from '../dom/tree.js';
import { MARKUP } from '../lexicon/markup.js';
import { beginsWith, mentions } from '../lexicon/match.js';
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

/** What shows that a field narrows or orders a list, if anything does. */
export function filterEvidence(page: Page, field: Field, hasResults: boolean): string | undefined {
  const { view, list } = page;
  const purpose = purposeAround(view, field.element);
  if (purpose) return purpose === 'filter' ? 'It is among the filters' : undefined;
  if (beginsWith(view.heading().slice(0, 60), 'settings')) return undefined;
  if (list && referenced(field.element, 'aria-controls').some((target) => contains(target, list.container)))
    return 'It controls the results';

  const label = field.labels.join(' ');
  // A checkbox's label can be anything, such as the to-do "Sort the mail".
  const isChoice = field.type !== 'boolean';
  if (isChoice && (mentions(label, 'filter', 'sort') || MARKUP.sort.test(fieldCode(field))))
    return 'Its label says filter or sort';
  if (!hasResults || keyword(field.element, 'role') === 'switch' || isMessageField(field)) return undefined;
  if (field.type !== 'text' && label.length <= 30 && mentions(label, 'category', 'price', 'facet'))
    return 'It names a facet of the results';
  return isChoice && beginsWith(field.choices[0]?.label ?? '', 'all') ? 'Its first choice lifts it' : undefined;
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
  if (queryBox && !isNamed && !(hasResults && url.pathname === page.view.url.pathname)) return [];
  const evidence = isNamed
    ? 'The form says that it filters'
    : says('search') || form.inSearchLandmark || queryBox
      ? 'It is part of a search form'
      : fields
          .slice(0, 30)
          .map((field) => filterEvidence(page, field, hasResults))
          .find(Boolean);
  return evidence ? partsOf(page, form, button?.element, evidence, queryBox) : [];
}
