import type { Field } from '../../controls/field.js';
import { isDummy, requestOf, type FormFacts } from '../../detect/forms.js';
import type { Page } from '../../detect/page.js';
import { purposeAround } from '../../detect/regions.js';
import { namesFilters } from '../../detect/view-controls.js';
import { attribute, hasAttribute, keyword, referenced } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import { beginsWith, fold, isExactly, mentions } from '../../lexicon/match.js';
import type { Ground, Sign } from '../../model/clue.js';
import { fieldCode, isPageBox, judgeField } from '../../safety/field-rules.js';
import { chooseButton, effectOfSubmitting, isMessageField } from '../../safety/form-rules.js';
import { codeOf } from '../../tree/roles.js';
import { contains, precedes, surroundings } from '../../tree/structure.js';
import { captionOf, headingAbove, headingText } from '../../tree/titles.js';
import type { Property } from '../target.js';

export interface FilterPart extends Omit<Property, 'name'> {
  ground: Ground;
}

type Subject = Page & { field: Field };

export const liftsFirst = ({ type, choices }: Field): boolean =>
  type !== 'boolean' && beginsWith(choices[0]?.label ?? '', 'all');

function namesFacet({ tree, list, field }: Subject): boolean {
  const label = field.range?.label ?? field.setLabel ?? field.labels.join(' ');
  const facets = ['category', 'price', 'facet'] as const;
  const isFacet =
    field.type !== 'text' &&
    ((label.length <= 30 && mentions(label, ...facets)) || isExactly(headingAbove(tree, field.element, 3), ...facets));
  const isRange = field.range ?? (field.bounds?.format === 'date' && /^(from|to)\b/i.test(label));
  const bare = fold(label).replace(/ (from|to)$/, '');
  const isColumn = list?.headings.some((heading) => label && fold(headingText(tree, heading)) === bare);
  return (
    Boolean(isFacet || isRange || (isColumn && (field.type !== 'text' || field.bounds?.format))) &&
    (!list || (!list.isSuggested && precedes(field.element, list.container)))
  );
}

/** The markup itself says that the field narrows or orders a list. */
const STATEMENTS: Sign<Subject>[] = [
  {
    id: 'among-filters',
    reason: 'It is among the filters',
    holds: ({ tree, field }) => purposeAround(tree, field.element) === 'filter',
  },
  {
    id: 'controls-results',
    reason: 'It controls the results',
    holds: ({ list, field }) =>
      list &&
      [field, ...field.choices.slice(0, 8)]
        .flatMap(({ element }) => referenced(element, 'aria-controls'))
        .some((target) => contains(target, list.container)),
  },
  {
    id: 'in-heading',
    reason: "It is in a column's heading",
    holds: ({ list, field }) =>
      field.type !== 'boolean' && list?.headings.some((heading) => contains(heading, field.element)),
  },
  {
    id: 'filter-label',
    reason: 'Its label says filter or sort',
    // A checkbox's label can be anything, such as the to-do "Sort the mail".
    holds: ({ field }) =>
      field.type !== 'boolean' &&
      (mentions(field.labels.join(' '), 'filter', 'sort') || MARKUP.sort.test(fieldCode(field))),
  },
];

/** A ticket has a "Category" too, and an auction a "Price". A filter can be lifted, or stands before its results. */
const HINTS: Sign<Subject>[] = [
  { id: 'filter-lifts', reason: 'Its first choice lifts it', holds: ({ field }) => liftsFirst(field) },
  { id: 'filter-facet', reason: 'It names a facet of the results', holds: namesFacet },
];

const PREFERENCE = ['default|preferred|predeterminad*|par défaut'];

const NAMED_FORM: Ground = { id: 'filter-form', reason: 'The form says that it filters' };
const SEARCH_FORM: Ground = { id: 'in-search-form', reason: 'It is part of a search form' };

/** A control's own words, as in "Default sort order", do not lift it out of a page of settings. */
function isAmongSettings({ tree, list }: Page, field: Field): boolean {
  const purpose = purposeAround(tree, field.element);
  const isSettingsPage = mentions(tree.heading().slice(0, 40), 'settings') && !(purpose === 'filter' && list?.isClear);
  return purpose === 'settings' || isSettingsPage || beginsWith(field.labels[0] ?? '', PREFERENCE);
}

/** Whether something besides the control's own name says that it narrows or orders the list. */
export function isPlacedAsFilter(page: Page, field: Field): boolean {
  const { tree } = page;
  const own = fold(field.labels[0] ?? '');
  // The wrappers of one control share its name.
  const group = surroundings(field.element).find(
    (near, index) => index > 0 && !(own && fold(captionOf(tree, near)) === own) && !(own && codeOf(near).includes(own)),
  );
  const isInGroup =
    (group !== undefined && purposeAround(tree, group, true) === 'filter') ||
    isExactly(headingAbove(tree, field.element).replace(/ by\W*$/i, ''), 'filter');
  return (
    !isAmongSettings(page, field) &&
    (isInGroup ||
      STATEMENTS.some(({ id, holds }) => /^(controls-results|in-heading)$/.test(id) && holds({ ...page, field })))
  );
}

/** What shows that a field narrows or orders a list, if anything does. */
export function filterGround(page: Page, field: Field, takesHints: boolean): Ground | undefined {
  if (isAmongSettings(page, field)) return undefined;
  const mayBeHinted = takesHints && keyword(field.element, 'role') !== 'switch' && !isMessageField(field);
  return [...STATEMENTS, ...(mayBeHinted ? HINTS : [])].find((sign) => sign.holds({ ...page, field }));
}

export function partsIn(
  page: Page,
  form: FormFacts,
  submitter: Element | undefined,
  ground: Ground,
  except?: Element,
): FilterPart[] {
  return form.fields
    .filter((field) => field.element !== except && !isPageBox(field) && !judgeField(page, field))
    .map((field) => ({ field, form, submitter, ground }));
}

/** The filters in a form that submits by GET. In a search form, `queryBox` is left to the search. */
export function filtersIn(page: Page, form: FormFacts, hasResults: boolean, queryBox?: Element): FilterPart[] {
  const button = chooseButton(page, form, 'filter');
  if (button === 'ambiguous' || effectOfSubmitting(page, form, button)) return [];
  const { method, url } = requestOf(page.tree, form, button?.element);
  if (method !== 'get' || url?.origin !== page.tree.url.origin) return [];
  const fields = form.fields.filter((field) => field.element !== queryBox);
  if (fields.some(isMessageField)) return [];

  const says = (concept: 'filter' | 'search'): boolean => mentions(button?.wording.join(' ') ?? '', concept, 'sort');
  const isNamed =
    says('filter') ||
    MARKUP.filter.test(`${form.code} ${attribute(form.element, 'action')}`) ||
    mentions(form.caption, 'filter') ||
    (hasResults && form.buttons.some(({ wording, submits }) => !submits && wording.some(namesFilters)));
  // A search form in the site's header is not a filter of whatever list this page happens to show.
  const { pathname, searchParams } = page.tree.url;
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
  const ground = isNamed
    ? NAMED_FORM
    : searches
      ? SEARCH_FORM
      : fields
          .slice(0, 30)
          .map((field) => filterGround(page, field, hasResults && onlyApplies))
          .find(Boolean);
  const submitter = button && !isDummy(page.tree, button.element) ? button.element : undefined;
  const parts = ground ? partsIn(page, form, submitter, ground, queryBox) : [];
  return parts.map((part) => ({ ...part, isInClearForm: isNamed || searches }));
}
