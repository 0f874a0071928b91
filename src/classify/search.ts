import { triggersWrite } from '../dom/forms.js';
import { attribute, keyword, queryAll } from '../dom/node.js';
import { LIMITS } from '../model/limits.js';
import { labelOf, type Field } from '../scan/field.js';
import { requestOf, type FormFacts } from '../scan/forms.js';
import type { Page } from '../scan/page.js';
import { isPageBox, judgeField } from './fields.js';
import { chooseButton, effectOfSubmitting } from './forms.js';
import { confidenceIn, findQuery, hasEvidence, isClearSearch } from './search-evidence.js';
import { named, type Target } from './target.js';
import type { Verdict } from './verdict.js';

export interface SearchTarget extends Target {
  /** Absent where the box is created only when `opener` is pressed. */
  box?: { form: FormFacts; field: Field; submitter: Element | undefined };
  opener?: Element;
  /** Equal for twins, such as the desktop and mobile copies of one form. */
  key: string;
  posts: boolean;
  /** Whether the evidence leaves no doubt, so that its script may post. */
  isClear?: boolean;
  /** Whether the owner has said that it only reads. */
  isVouched?: boolean;
}

/** Forms are twins if they send the query to the same place, with the same hidden scope. */
function keyOf(page: Page, form: FormFacts, field: Field, submitter: Element | undefined): string {
  const sent = attribute(field.element, 'name');
  if (!form.isForm || !sent) return `box ${labelOf(field)}`;
  const { method, url } = requestOf(page.view, form, submitter);
  const scope = queryAll(form.element, 'input[type=hidden i]')
    .filter((control) => /type|scope|section|cat|in$/i.test(attribute(control, 'name')))
    .map((control) => keyword(control, 'value'));
  return [method, url?.origin, url?.pathname, method !== 'get' && url?.search, sent, scope].join(' ');
}

export function searchOn(
  page: Page,
  form: FormFacts,
  field: Field,
  submitter: Element | undefined,
  evidence: string[],
  confidence: number,
): SearchTarget {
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
  return {
    name: 'search',
    label: [...field.labels, form.caption, ...form.buttons.flatMap((button) => button.wording)].find(Boolean) ?? '',
    properties: [{ name: 'query', field: query }, ...entries].map((property) => ({ ...property, form, submitter })),
    evidence,
    confidence,
    box: { form, field: query, submitter },
    key: keyOf(page, form, field, submitter),
    posts: requestOf(page.view, form, submitter).method !== 'get' || triggersWrite(field.element),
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

  const evidence = clues.map((clue) => clue.evidence);
  const isClear = isClearSearch(clues);
  const search = { ...searchOn(page, form, field, button?.element, evidence, confidenceIn(clues)), isClear };
  const { method, url } = requestOf(page.view, form, button?.element);
  if (url && !/^https?:$/.test(url.protocol) && !/^javascript:\s*(void|;|$)/i.test(url.href))
    return { code: 'scripted', sideEffect: 'persistent' };
  if (!search.posts) return search;
  if (!isClear || form.wrapsPage || (method !== 'post' && method !== 'get'))
    return { code: 'not_get', sideEffect: 'persistent' };
  return allowPost ? search : { code: 'post_search', sideEffect: 'persistent' };
}
