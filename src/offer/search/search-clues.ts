import type { Field } from '../../controls/field.js';
import { asQueryBox } from '../../controls/text.js';
import { requestOf, type FormFacts } from '../../detect/forms.js';
import type { Page } from '../../detect/page.js';
import { chromeAround, isInPicker, purposeAround } from '../../detect/regions.js';
import { attribute, matches, referenced } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import { foldCode, mentions } from '../../lexicon/match.js';
import { sumOf, weigh, type Clue, type Ground, type Sign, type Weighed } from '../../model/clue.js';
import { best } from '../../model/collections.js';
import { fieldCode, isPageBox } from '../../safety/field-rules.js';
import { isMessageField } from '../../safety/form-rules.js';
import { codeOf, MENUS } from '../../tree/roles.js';
import { closest, contains, surroundings } from '../../tree/structure.js';

interface Subject {
  page: Page;
  form: FormFacts;
  field: Field;
}

export const ENOUGH_FOR_SEARCH = 2;
const STRONG = 3;
const CLEAR = 4;

const labelSaysSearch = ({ labels }: Field): boolean => mentions(labels.join(' '), 'search');

/** Libraries also give `type=search` to a box that picks a value. Its prompt then asks for a choice, or is not its own. */
const showsExample = ({ element }: Field): boolean =>
  matches(element, '[type=search i][placeholder]') && /[:=<>"]|^e\.?g\b/i.test(attribute(element, 'placeholder'));

const FIELD_CLUES: Clue<Subject>[] = [
  {
    id: 'hint-submit',
    reason: 'A hint names the control that runs it',
    weight: 4,
    holds: ({ page, field }) => page.hints?.submitterOf(field),
  },
  {
    id: 'box-marked',
    reason: 'The box is marked as a search box',
    weight: 3,
    holds: ({ field }) => matches(field.element, '[type=search i],[role=searchbox],[enterkeyhint=search]'),
  },
  {
    id: 'box-label',
    reason: 'The label says search',
    weight: 3,
    holds: ({ field }) =>
      mentions([...field.labels, attribute(field.element, 'value').slice(0, 60)].join(' '), 'search'),
  },
  {
    id: 'box-name',
    reason: 'The field is named like a query',
    weight: 2,
    holds: ({ field, form }) => form.isForm && MARKUP.queryName.test(attribute(field.element, 'name')),
  },
  {
    id: 'box-markup',
    reason: "The field's markup says search",
    weight: 2,
    holds: ({ field }) => MARKUP.search.test(fieldCode(field)),
  },
  {
    id: 'box-filters',
    reason: 'The box filters the results',
    weight: 2,
    holds: ({ page: { list }, field, form }) =>
      list &&
      !form.isForm &&
      field.type === 'text' &&
      (mentions(field.labels.join(' '), 'filter') ||
        referenced(field.element, 'aria-controls').some((target) => contains(target, list.container))),
  },
];

const BUTTON_CLUE: Clue<Subject> = {
  id: 'search-button',
  reason: 'Its button says search',
  weight: 3,
  holds: ({ form }) =>
    form.buttons.some(({ wording, code }) => mentions(wording.join(' '), 'search') || MARKUP.search.test(code)),
};

const FORM_CLUES: Clue<Subject>[] = [
  {
    id: 'search-landmark',
    reason: 'It is in a search landmark',
    weight: 3,
    holds: ({ form }) => form.inSearchLandmark,
  },
  BUTTON_CLUE,
  {
    id: 'search-address',
    reason: 'Its address says search',
    weight: 2,
    holds: ({ page, form }) =>
      MARKUP.search.test(foldCode(requestOf(page.tree, form).action.replace(/^\w*:?\/\/[^/]*\.[^/]*\//, ''))),
  },
  {
    id: 'search-form',
    reason: "The form's markup or heading says search",
    weight: 2,
    holds: ({ form }) => MARKUP.search.test(form.code) || mentions(form.caption, 'search'),
  },
  {
    id: 'search-around',
    reason: 'The markup around it says search',
    weight: 1,
    holds: ({ form }) =>
      surroundings(form.element, 2)
        .slice(1)
        .some((near) => MARKUP.search.test(codeOf(near))),
  },
];

function writesMessage({ page: { tree }, form, field }: Subject): boolean {
  // In a folded form, the fields that would be shown with the box count.
  const isBeside = ({ element }: Field): boolean =>
    tree.isShown(field.element) ? tree.isShown(element) : !tree.concealment(element) || element === field.element;
  const messages = form.fields.filter((each) => isMessageField(each) && isBeside(each));
  return messages.some((each) => each !== field || !labelSaysSearch(field));
}

function hasEnough(query: Subject & { clues: Weighed[] }): boolean {
  const { page, form, clues } = query;
  const weight = sumOf(clues);
  if (writesMessage(query))
    return weight >= 6 && clues.some(({ id }) => id === BUTTON_CLUE.id) && requestOf(page.tree, form).method === 'get';
  const saysSearch = clues.some((clue) => clue.weight >= STRONG);
  const sends = form.buttons.some(({ wording }) => mentions(wording.join(' '), 'commit', 'collect'));
  return (
    weight >= ENOUGH_FOR_SEARCH &&
    (saysSearch ||
      (!sends && (form.isForm || weight > ENOUGH_FOR_SEARCH || page.list !== undefined)) ||
      weight >= CLEAR)
  );
}

/** Any of these means that a box is no search, whatever its clues. */
const DOUBTS: Sign<Subject & { clues: Weighed[] }>[] = [
  {
    id: 'box-in-menu',
    reason: 'The box filters a menu',
    holds: ({ form, field }) => !form.isForm && closest(field.element, MENUS) && !labelSaysSearch(field),
  },
  {
    id: 'box-picks',
    reason: 'The box picks a value',
    holds: ({ form, field }) =>
      !form.isForm &&
      !form.inSearchLandmark &&
      !showsExample(field) &&
      ((field.type !== 'text' && !labelSaysSearch(field)) || isInPicker(field.element)),
  },
  {
    id: 'box-in-filters',
    reason: 'The box is among the filters',
    holds: ({ page, form, field: { element } }) =>
      !form.isForm && purposeAround(page.tree, element) === 'filter' && chromeAround(element) && !page.list,
  },
  { id: 'few-clues', reason: 'Too little says search', holds: (query) => !hasEnough(query) },
];

export interface Query {
  field: Field;
  clues: Weighed[];
  /** Whether the clues leave no doubt, so that its script may post. */
  isClear: boolean;
  /** Why it is no search after all. */
  doubt: Ground | undefined;
}

export const confidenceIn = (clues: Weighed[]): number => Math.min(0.5 + sumOf(clues) * 0.06, 0.99);

/** The box that would take the query, with the clues that the form searches. */
export function findQuery(page: Page, form: FormFacts): Query | undefined {
  const boxes = form.fields
    .filter(
      (field) =>
        asQueryBox(field) &&
        !isPageBox(field) &&
        !matches(field.element, ':disabled,[aria-hidden=true][tabindex="-1"]'),
    )
    .slice(0, 30);
  const chosen = best(
    boxes.map((field) => ({ field, own: weigh(FIELD_CLUES, { page, form, field }) })),
    ({ field, own }) =>
      1 + sumOf(own) + (page.tree.isShown(field.element) ? 20 : 0) - (isMessageField(field) ? 0.5 : 0),
  );
  if (!chosen) return undefined;
  const { field, own } = chosen;
  const clues = [...own, ...weigh(FORM_CLUES, { page, form, field })];
  // A button that says "Find" is also on forms that do more, such as choosing a shop for an order.
  const isClear = sumOf(clues) >= CLEAR || own.some(({ weight }) => weight >= STRONG);
  return { field, clues, isClear, doubt: DOUBTS.find((doubt) => doubt.holds({ page, form, field, clues })) };
}
