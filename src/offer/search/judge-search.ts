import { labelOf, type Field } from '../../controls/field.js';
import { asQueryBox } from '../../controls/text.js';
import { buttonOf, requestOf, type FormFacts } from '../../detect/forms.js';
import type { Page } from '../../detect/page.js';
import { chromeAround } from '../../detect/regions.js';
import { isWeb } from '../../dom/address.js';
import { attribute, keyword, queryAll } from '../../dom/node.js';
import type { Ground } from '../../model/clue.js';
import { isPageBox, judgeField } from '../../safety/field-rules.js';
import { chooseButton, effectOfSubmitting } from '../../safety/form-rules.js';
import { judgeLink } from '../../safety/link-rules.js';
import { firstVerdict, type Rule, type Verdict } from '../../safety/verdict.js';
import { triggersWrite } from '../../tree/forms.js';
import { closest } from '../../tree/structure.js';
import { captionOf } from '../../tree/titles.js';
import { named, type Target } from '../target.js';
import { confidenceIn, findQuery } from './search-clues.js';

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

/** The name of the part of the content that a box is in, which tells two like boxes apart. */
export function paneOf({ tree }: Page, box: Element): string {
  const pane =
    tree.isShown(box) && !chromeAround(box) ? closest(box, 'section,[role=region],[role=tabpanel]') : undefined;
  return pane ? captionOf(tree, pane) : '';
}

/** Forms are twins if they send the query to the same place, with the same hidden scope. */
function keyOf(page: Page, form: FormFacts, field: Field, submitter: Element | undefined): string {
  const sent = attribute(field.element, 'name');
  if (!form.isForm || !sent) return `box ${labelOf(field)} ${paneOf(page, field.element)}`.trim();
  const { method, url } = requestOf(page.tree, form, submitter);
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
  grounds: Ground[],
  confidence: number,
): SearchTarget {
  const others = form.fields.filter(
    (other) =>
      other !== field &&
      !isPageBox(other) &&
      !judgeField(page, other) &&
      (other.type !== 'one' || other.choices.length !== 1),
  );
  const query = asQueryBox(field) ?? field;
  const entries = named(
    others.map((other) => ({ field: other })),
    ['query'],
  );
  return {
    name: 'search',
    label: [...field.labels, form.caption, ...form.buttons.flatMap((button) => button.wording)].find(Boolean) ?? '',
    properties: [{ name: 'query', field: query }, ...entries].map((property) => ({ ...property, form, submitter })),
    grounds,
    confidence,
    box: { form, field: query, submitter },
    key: keyOf(page, form, field, submitter),
    posts: requestOf(page.tree, form, submitter).method !== 'get' || triggersWrite(field.element),
  };
}

const BUTTON_RULES: Rule<{ page: Page; form: FormFacts; button: ReturnType<typeof chooseButton> }>[] = [
  { id: 'search-ambiguous', code: 'ambiguous', evaluate: ({ button }) => button === 'ambiguous' && 'persistent' },
  {
    id: 'search-changes-state',
    code: 'changes_state',
    evaluate: ({ page, form, button }) => button !== 'ambiguous' && effectOfSubmitting(page, form, button),
  },
];

interface Subject extends ReturnType<typeof requestOf> {
  page: Page;
  form: FormFacts;
  search: SearchTarget;
  allowPost: boolean;
}

const REQUEST_RULES: Rule<Subject>[] = [
  {
    id: 'search-setting',
    code: 'setting',
    evaluate: ({ page, form }) =>
      form.fields.some((other) => other.value === true && judgeField(page, other)?.code === 'setting') && 'persistent',
  },
  {
    id: 'search-scripted',
    code: 'scripted',
    evaluate: ({ url }) => url && !isWeb(url) && !/^javascript:\s*(void|;|$)/i.test(url.href) && 'persistent',
  },
  {
    id: 'search-not-get',
    code: 'not_get',
    evaluate: ({ search, form, method }) =>
      search.posts && (!search.isClear || form.wrapsPage || (method !== 'post' && method !== 'get')) && 'persistent',
  },
  {
    id: 'search-posts',
    code: 'post_search',
    evaluate: ({ search, allowPost }) => search.posts && !allowPost && 'persistent',
  },
];

/** A search, a reason to withhold what looks like one, or undefined if it does not look like one. */
export function judgeSearch(
  page: Page,
  form: FormFacts,
  allowPost: boolean,
  query = findQuery(page, form),
): SearchTarget | Verdict | undefined {
  if (!query || query.doubt) return undefined;
  const { field, clues, isClear } = query;
  const hinted = page.hints?.submitterOf(field);
  const button = hinted ? buttonOf(page.tree, hinted) : chooseButton(page, form, 'search');
  const verdict =
    (hinted && !form.isForm ? judgeLink(page, hinted, 'control') : undefined) ??
    firstVerdict(BUTTON_RULES, { page, form, button }, hinted && page.hints?.waiverFor(hinted)) ??
    judgeField(page, field);
  // An opener may show a hidden box, and the rules below weigh a box that posts.
  if (verdict && verdict.code !== 'hidden' && verdict.code !== 'not_get') return verdict;
  const submitter = button === 'ambiguous' ? undefined : button?.element;
  const search = { ...searchOn(page, form, field, submitter, clues, confidenceIn(clues)), isClear };
  return (
    firstVerdict(REQUEST_RULES, { page, form, search, allowPost, ...requestOf(page.tree, form, submitter) }) ?? search
  );
}
