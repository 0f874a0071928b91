import { labelOf, type Field } from '../controls/field.js';
import { requestOf, type Button, type FormFacts } from '../detect/forms.js';
import type { Page } from '../detect/page.js';
import { parseAddress } from '../dom/address.js';
import { attribute, hasAttribute } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, isExactly, mentions } from '../lexicon/match.js';
import { best } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import { worstOf, type SideEffect } from '../model/risk.js';
import { controlsOf, inputType } from '../tree/forms.js';
import { judgeAddress } from './address-rules.js';
import { fieldCode, secretOf } from './field-rules.js';
import { effectOfWording, firstVerdict, type Rule, type Verdict } from './verdict.js';

export const submitButtons = (form: FormFacts): Button[] => form.buttons.filter((button) => button.submits);

export function formLabel(form: FormFacts): string {
  return form.caption || submitButtons(form)[0]?.wording[0] || form.fields.map(labelOf).find(Boolean) || 'Form';
}

export const isMessageField = (field: Field): boolean =>
  field.type === 'text' &&
  (/^(email|tel|file|textarea)$/.test(inputType(field.element)) ||
    /\b(e ?mail|comment|message|phone)\b/.test(fieldCode(field)) ||
    mentions(field.labels.join(' '), 'message', 'newsletter'));

function signsIn(page: Page, form: FormFacts): boolean {
  const submits = submitButtons(form);
  const said = [form.caption, ...submits.flatMap((button) => button.wording)].join(' ');
  const path = requestOf(page.tree, form)
    .action.replace(/[?#].*/, '')
    .split('/')
    .filter(Boolean)
    .slice(-2)
    .join(' ');
  const code = `${form.code} ${foldCode(path)}`;
  const asksWho = form.fields.some(
    (field) => isMessageField(field) || /\b(user|login|account|code)/.test(fieldCode(field)),
  );
  const isNewsletter = mentions(`${said} ${code}`, 'newsletter');
  return (
    asksWho &&
    !isNewsletter &&
    (mentions(said, 'signIn', 'secret') || MARKUP.signIn.test(code) || /password/.test(code))
  );
}

const SENSITIVITY_RULES: Rule<{ page: Page; form: FormFacts; secrets: unknown[] }>[] = [
  {
    id: 'form-payment',
    code: 'payment',
    evaluate: ({ secrets }) => secrets.includes('payment') && 'destructive_or_financial',
  },
  {
    id: 'form-credentials',
    code: 'credentials',
    evaluate: ({ secrets }) => secrets.includes('credentials') && 'persistent',
  },
  { id: 'form-signs-in', code: 'credentials', evaluate: ({ page, form }) => signsIn(page, form) && 'persistent' },
];

/** Whether a form signs somebody in or up, recovers an account, or takes credentials or a payment. */
export function judgeSensitivity(page: Page, form: FormFacts): Verdict | undefined {
  return firstVerdict(SENSITIVITY_RULES, { page, form, secrets: form.fields.map(secretOf) });
}

/** What submitting the form with that button would do, where something shows that it writes. */
export function effectOfSubmitting(page: Page, form: FormFacts, button: Button | undefined): SideEffect | undefined {
  const { url, action } = requestOf(page.tree, form, button?.element);
  // "Send" and "Submit" are on search forms too.
  const wording = (button?.wording ?? []).filter(
    (text) => !isExactly(text, 'apply') && !mentions(text, 'search', 'filter'),
  );
  const saves = button?.wording.some(
    (text) =>
      mentions(text, 'destroy') ||
      (mentions(text, 'search', 'filter') && mentions(text, 'commit') && !mentions(text, 'apply')),
  );
  const target = url && parseAddress(url.href);
  const hidden = form.isForm
    ? controlsOf(form.element, LIMITS.controls).filter((control) => inputType(control) === 'hidden')
    : [];
  for (const control of [...hidden, ...(button ? [button.element] : [])]) {
    const name = attribute(control, 'name');
    if (MARKUP.actionKey.test(name) || MARKUP.changes.test(foldCode(name)))
      target?.searchParams.append(name, attribute(control, 'value'));
  }
  const byAddress =
    target && (action || target.search !== url.search)
      ? judgeAddress(target, { here: page.tree.url, isSignedIn: () => false })
      : undefined;
  return worstOf([effectOfWording(saves ? (button?.wording ?? []) : wording), byAddress?.sideEffect]);
}

/** The button that runs a search or filter. `ambiguous` where it cannot be told from one that might do more. */
export function chooseButton(
  page: Page,
  form: FormFacts,
  purpose: 'search' | 'filter',
): Button | 'ambiguous' | undefined {
  const other = purpose === 'search' ? 'filter' : 'search';
  const says = (button: Button, concept: 'search' | 'filter'): boolean =>
    button.wording.some((text) => mentions(text, concept)) ||
    (button.wording.length === 0 && MARKUP[concept].test(button.code));
  const candidates = form.buttons.filter(
    (button) =>
      !button.wording.some((text) => mentions(text, 'reset')) &&
      !/\b(clear|reset|close|toggle|voice)\b/.test(button.code) &&
      !hasAttribute(button.element, 'aria-expanded') &&
      !hasAttribute(button.element, 'aria-haspopup'),
  );
  const submits = candidates.filter((button) => button.submits);
  const rank = (button: Button): number => {
    const isSafe =
      !effectOfSubmitting(page, form, button) &&
      requestOf(page.tree, form, button.element).method === requestOf(page.tree, form).method;
    const fit = says(button, purpose)
      ? 8
      : says(button, other) && button.submits
        ? 4
        : Number(button.wording.some((text) => isExactly(text, 'apply')));
    const isPlain = button.wording.some((text) => isExactly(text, purpose));
    return isSafe && fit > 0 ? fit + Number(isPlain) + (page.tree.isRendered(button.element) ? 0.5 : 0) : 0;
  };
  const chosen = best(submits.length > 0 ? submits : candidates, rank);
  if (chosen || submits.length < 2) return chosen ?? submits[0];
  const differ =
    new Set(
      submits.map(({ element }) =>
        ['name', 'value', 'formaction', 'formmethod'].map((name) => attribute(element, name)).join(),
      ),
    ).size > 1;
  return differ ? 'ambiguous' : submits[0];
}

const LEFTOVER_RULES: Rule<{ method: string; effect: SideEffect | undefined }>[] = [
  {
    id: 'form-not-get',
    code: 'not_get',
    evaluate: ({ method, effect }) => method !== 'get' && (effect ?? 'persistent'),
  },
  { id: 'form-changes-state', code: 'changes_state', evaluate: ({ effect }) => effect },
];

/** What shows that a form that is neither a search nor a filter writes, if anything does. */
export function judgeLeftover(page: Page, form: FormFacts): Verdict | undefined {
  const buttons = submitButtons(form);
  const effect = worstOf(
    (buttons.length > 0 ? buttons : [undefined]).map((button) => effectOfSubmitting(page, form, button)),
  );
  return firstVerdict(LEFTOVER_RULES, { method: requestOf(page.tree, form, buttons[0]?.element).method, effect });
}
