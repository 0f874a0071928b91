import { inputType, triggersWrite } from '../dom/forms.js';
import { codeOf } from '../dom/names.js';
import { attribute, keyword, matches, referenced } from '../dom/node.js';
import { closest, contains, surroundings } from '../dom/tree.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, mentions } from '../lexicon/match.js';
import { best } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import type { Field } from '../scan/field.js';
import { requestOf, type FormFacts } from '../scan/forms.js';
import type { Page } from '../scan/page.js';
import { chromeAround, isInPicker, MENUS, purposeAround } from '../scan/regions.js';
import { fieldCode, isPageBox, judgeField } from './fields.js';
import { chooseButton, effectOfSubmitting, isMessageField } from './forms.js';
import { named, type Target } from './target.js';
import type { Verdict } from './verdict.js';

export interface SearchTarget extends Target {
  /** Absent where the box is created only when `opener` is pressed. */
  box?: { form: FormFacts; field: Field; submitter: Element | undefined };
  opener?: Element;
  /** Equal for twins, such as the desktop and mobile copies of one form. */
  key: string;
  posts: boolean;
}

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

const FORM_CLUES: Clue[] = [
  { evidence: 'It is in a search landmark', weight: 3, holds: ({ form }) => form.inSearchLandmark },
  {
    evidence: 'Its button says search',
    weight: 3,
    holds: ({ form }) =>
      form.buttons.some(({ wording, code }) => mentions(wording.join(' '), 'search') || MARKUP.search.test(code)),
  },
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

function hasEvidence({ page, form, field }: Subject, clues: Clue[]): boolean {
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
  const messages = form.fields.filter((each) => isMessageField(each) && page.view.isShown(each.element));
  const writesMessage = messages.some((each) => each !== field || !mentions(label, 'search'));
  if (writesMessage)
    return weight >= 6 && clues.some((clue) => clue === FORM_CLUES[1]) && requestOf(page.view, form).method === 'get';
  const sends = form.buttons.some(({ wording }) => mentions(wording.join(' '), 'commit', 'collect'));
  return (
    weight >= ENOUGH &&
    (saysSearch || (!sends && (form.isForm || weight > ENOUGH || page.list !== undefined)) || weight >= CLEAR)
  );
}

export function searchOn(
  page: Page,
  form: FormFacts,
  field: Field,
  submitter: Element | undefined,
  evidence: string[],
  confidence: number,
): SearchTarget {
  const { method, url } = requestOf(page.view, form, submitter);
  const others = form.fields.filter(
    (other) =>
      other !== field &&
      !isPageBox(other) &&
      !judgeField(page, other) &&
      (other.type !== 'one' || other.choices.length !== 1),
  );
  const query: Field = {
    ...field,
    widget: field.widget === 'combobox' ? 'text' : field.widget,
    type: 'text',
    choices: [],
    value: field.widget === 'combobox' ? (field.element as HTMLInputElement).value : field.value,
  };
  const entries = named(
    others.slice(0, LIMITS.properties - 1).map((other) => ({ field: other })),
    ['query'],
  );
  const scope = [...page.inventory.controls.slice(0, LIMITS.controls)].filter(
    (control) =>
      inputType(control) === 'hidden' &&
      contains(form.element, control) &&
      /type|scope|section|cat|in$/i.test(attribute(control, 'name')),
  );
  const sent = attribute(field.element, 'name');
  return {
    name: 'search',
    label: [...field.labels, form.caption, ...form.buttons.flatMap((button) => button.wording)].find(Boolean) ?? '',
    properties: [{ name: 'query', field: query }, ...entries].map((property) => ({ ...property, form, submitter })),
    evidence,
    confidence,
    box: { form, field: query, submitter },
    key:
      form.isForm && sent
        ? [
            method,
            url?.origin,
            url?.pathname,
            method === 'get' ? '' : url?.search,
            sent,
            ...scope.map((control) => keyword(control, 'value')),
          ].join(' ')
        : `box ${field.labels[0] ?? ''}`,
    posts: method !== 'get' || triggersWrite(field.element),
  };
}

/** A search, a reason to withhold what looks like one, or undefined if it does not look like one. */
export function judgeSearch(page: Page, form: FormFacts, allowPost: boolean): SearchTarget | Verdict | undefined {
  const found = findQuery(page, form);
  if (!found || !hasEvidence({ page, form, field: found.field }, found.clues)) return undefined;
  const { field, clues } = found;
  const button = chooseButton(page, form, 'search');
  if (button === 'ambiguous') return { code: 'ambiguous', sideEffect: 'persistent' };
  const effect = effectOfSubmitting(page, form, button);
  if (effect) return { code: 'changes_state', sideEffect: effect };
  const verdict = judgeField(page, field);
  if (verdict && verdict.code !== 'hidden' && verdict.code !== 'not_get') return verdict;
  if (form.fields.some((other) => other.value === true && judgeField(page, other)?.code === 'setting'))
    return { code: 'setting', sideEffect: 'persistent' };

  const weight = weightOf(clues);
  const search = searchOn(
    page,
    form,
    field,
    button?.element,
    clues.map((clue) => clue.evidence),
    Math.min(0.5 + weight * 0.06, 0.99),
  );
  const { method, url } = requestOf(page.view, form, button?.element);
  if (url && !/^https?:$/.test(url.protocol) && !/^javascript:\s*(void|;|$)/i.test(url.href))
    return { code: 'scripted', sideEffect: 'persistent' };
  if (!search.posts) return search;
  // A button that says "Find" is also on forms that do more, such as choosing a shop for an order.
  const isClear = weight >= CLEAR || clues.some((clue) => clue.weight >= 3 && FIELD_CLUES.includes(clue));
  if (!isClear || form.wrapsPage || (method !== 'post' && method !== 'get'))
    return { code: 'not_get', sideEffect: 'persistent' };
  return allowPost ? search : { code: 'post_search', sideEffect: 'persistent' };
}
