import { inputType } from '../dom/forms.js';
import { codeOf } from '../dom/names.js';
import { attribute, matches, referenced } from '../dom/node.js';
import { closest, contains, surroundings } from '../dom/tree.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, mentions } from '../lexicon/match.js';
import { best } from '../model/collections.js';
import type { Field } from '../scan/field.js';
import { requestOf, type FormFacts } from '../scan/forms.js';
import type { Page } from '../scan/page.js';
import { chromeAround, isInPicker, MENUS, purposeAround } from '../scan/regions.js';
import { fieldCode, isPageBox } from './fields.js';
import { isMessageField } from './forms.js';

interface Subject {
  page: Page;
  form: FormFacts;
  field: Field;
}

interface Clue {
  evidence: string;
  weight: number;
  holds(subject: Subject): unknown;
}

const ENOUGH = 2;
const CLEAR = 4;

const FIELD_CLUES: Clue[] = [
  {
    evidence: 'The box is marked as a search box',
    weight: 3,
    holds: ({ field }) => matches(field.element, '[type=search i],[role=searchbox],[enterkeyhint=search]'),
  },
  {
    evidence: 'The label says search',
    weight: 3,
    holds: ({ field }) =>
      mentions([...field.labels, attribute(field.element, 'value').slice(0, 60)].join(' '), 'search'),
  },
  {
    evidence: 'The field is named like a query',
    weight: 2,
    holds: ({ field, form }) => form.isForm && MARKUP.queryName.test(attribute(field.element, 'name')),
  },
  { evidence: "The field's markup says search", weight: 2, holds: ({ field }) => MARKUP.search.test(fieldCode(field)) },
  {
    evidence: 'The box filters the results',
    weight: 2,
    holds: ({ page: { list }, field, form }) =>
      list &&
      !form.isForm &&
      field.widget !== 'combobox' &&
      (mentions(field.labels.join(' '), 'filter') ||
        referenced(field.element, 'aria-controls').some((target) => contains(target, list.container))),
  },
];

const BUTTON_CLUE: Clue = {
  evidence: 'Its button says search',
  weight: 3,
  holds: ({ form }) =>
    form.buttons.some(({ wording, code }) => mentions(wording.join(' '), 'search') || MARKUP.search.test(code)),
};

const FORM_CLUES: Clue[] = [
  { evidence: 'It is in a search landmark', weight: 3, holds: ({ form }) => form.inSearchLandmark },
  BUTTON_CLUE,
  {
    evidence: 'Its address says search',
    weight: 2,
    holds: ({ page, form }) =>
      MARKUP.search.test(foldCode(requestOf(page.view, form).action.replace(/^\w*:?\/\/[^/]*\.[^/]*\//, ''))),
  },
  {
    evidence: "The form's markup or heading says search",
    weight: 2,
    holds: ({ form }) => MARKUP.search.test(form.code) || mentions(form.caption, 'search'),
  },
  {
    evidence: 'The markup around it says search',
    weight: 1,
    holds: ({ form }) =>
      surroundings(form.element, 3)
        .slice(1)
        .some((near) => MARKUP.search.test(codeOf(near))),
  },
];

const weightOf = (clues: Clue[]): number => clues.reduce((sum, clue) => sum + clue.weight, 0);

export const confidenceIn = (clues: Clue[]): number => Math.min(0.5 + weightOf(clues) * 0.06, 0.99);

/** A button that says "Find" is also on forms that do more, such as choosing a shop for an order. */
export const isClearSearch = (clues: Clue[]): boolean =>
  weightOf(clues) >= CLEAR || clues.some((clue) => clue.weight >= 3 && FIELD_CLUES.includes(clue));

export function acceptsQuery({ element, widget, type }: Field): boolean {
  if (widget === 'combobox') return inputType(element) !== 'div' && matches(element, 'input:not([readonly])');
  return type === 'text' && (widget === 'editable' || /^(text|search|textarea)$/.test(inputType(element)));
}

/** The box that takes the query, with the evidence that the form searches. */
export function findQuery(page: Page, form: FormFacts): { field: Field; clues: Clue[] } | undefined {
  const boxes = form.fields
    .filter(
      (field) =>
        acceptsQuery(field) &&
        !isPageBox(field) &&
        !matches(field.element, ':disabled,[aria-hidden=true][tabindex="-1"]'),
    )
    .slice(0, 30);
  const scored = boxes.map((field) => ({
    field,
    clues: FIELD_CLUES.filter((clue) => clue.holds({ page, form, field })),
  }));
  const chosen = best(
    scored,
    ({ field, clues }) =>
      1 + weightOf(clues) + (page.view.isShown(field.element) ? 20 : 0) - (isMessageField(field) ? 0.5 : 0),
  );
  return (
    chosen && {
      ...chosen,
      clues: [...chosen.clues, ...FORM_CLUES.filter((clue) => clue.holds({ page, form, field: chosen.field }))],
    }
  );
}

export function hasEvidence({ page, form, field }: Subject, clues: Clue[]): boolean {
  const weight = weightOf(clues);
  const label = field.labels.join(' ');
  if (!form.isForm) {
    const narrowsMenu = closest(field.element, MENUS) && !mentions(label, 'search');
    // A combobox among the filters picks a value; it does not search.
    const picks = field.widget === 'combobox' && !mentions(label, 'search') && !form.inSearchLandmark;
    if (
      narrowsMenu ||
      picks ||
      (isInPicker(field.element) && !form.inSearchLandmark) ||
      (purposeAround(page.view, field.element) === 'filter' && chromeAround(field.element) && !page.list)
    )
      return false;
  }
  const saysSearch = clues.some((clue) => clue.weight >= 3);
  // In a folded form, the fields that would be shown with the box count.
  const isBeside = ({ element }: Field): boolean =>
    page.view.isShown(field.element)
      ? page.view.isShown(element)
      : !page.view.concealment(element) || element === field.element;
  const messages = form.fields.filter((each) => isMessageField(each) && isBeside(each));
  const writesMessage = messages.some((each) => each !== field || !mentions(label, 'search'));
  if (writesMessage) return weight >= 6 && clues.includes(BUTTON_CLUE) && requestOf(page.view, form).method === 'get';
  const sends = form.buttons.some(({ wording }) => mentions(wording.join(' '), 'commit', 'collect'));
  return (
    weight >= ENOUGH &&
    (saysSearch || (!sends && (form.isForm || weight > ENOUGH || page.list !== undefined)) || weight >= CLEAR)
  );
}
