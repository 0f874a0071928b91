import { readFields } from '../controls/drivers.js';
import { distinct, type Field } from '../controls/field.js';
import { formFacts, requestOf, type Button, type FormFacts } from '../detect/forms.js';
import type { Page } from '../detect/page.js';
import { chromeAround } from '../detect/regions.js';
import { finish } from '../dom/steps.js';
import { READING_MARKUP } from '../lexicon/markup.js';
import { isExactly, mentions } from '../lexicon/match.js';
import { once } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import type { OptIn } from '../model/opt-in.js';
import { worstOf, type SideEffect } from '../model/risk.js';
import { fieldCode, isUsable } from '../safety/field-rules.js';
import {
  effectOfSubmitting,
  formLabel,
  isMessageField,
  judgeSensitivity,
  submitButtons,
} from '../safety/form-rules.js';
import { commandIn } from '../safety/link-rules.js';
import type { Verdict } from '../safety/verdict.js';
import { formOf, inputType } from '../tree/forms.js';
import { codeOf, HEADINGS } from '../tree/roles.js';
import { closest, contains, lineage, within } from '../tree/structure.js';
import { textOf } from '../tree/text.js';
import { named, type Target } from './target.js';

/** One form of a tool that writes, as it is now. */
export interface WriteForm extends Target {
  form: FormFacts;
  button: Button | undefined;
  sideEffect: SideEffect;
}

export interface WriteTarget extends WriteForm {
  mode: 'prepare' | 'confirm';
  /** Where `for` matches several forms: each one by the title of its card, classified on demand. */
  items?: { label: string; element: Element; resolve: () => WriteForm | Verdict }[];
}

const MOVES_MONEY = [
  'transfer|withdraw|send money|bid|complete order|confirm order|submit order|complete purchase', // en
  'transferir|virement|überweis*|bonifico|overmaken|przelew|havale|перевести|振込|转账|송금', // others
];

export const invalid = (message: string): Verdict => ({ code: 'invalid_opt_in', sideEffect: 'none', message });

/** The facts of a form or container, also of one in a result, which the scan itself leaves alone. */
export function factsFor(page: Page, matched: Element): FormFacts {
  const isControl = page.inventory.controls.includes(matched);
  const inner = within(matched, 'form');
  const element = (isControl && formOf(matched)) || (inner.length === 1 && inner[0]) || matched;
  const belongs = (control: Element): boolean => formOf(control) === element || contains(element, control);
  const buttons = page.inventory.buttons.filter(belongs);
  const toggles = buttons.filter((button) => button.hasAttribute('aria-pressed'));
  const controls = [
    ...page.inventory.controls.filter((control) => inputType(control) !== 'hidden' && belongs(control)),
    ...toggles,
  ];
  const fields = [...finish(readFields(page.tree, controls.slice(0, LIMITS.controls))).values()].flat();
  return formFacts(
    page.tree,
    element,
    fields,
    buttons.filter((button) => !toggles.includes(button)),
  );
}

/** A container that is only a part of a form is as sensitive as that form. */
export function judgeOptedIn(page: Page, form: FormFacts): Verdict | undefined {
  const outer = form.isForm ? undefined : closest(form.element, 'form');
  // With no password field, only the page's heading may say what a form with an address in it is for.
  const isForAccount =
    mentions(page.tree.heading(), 'signIn', 'secret') &&
    form.fields.some(isMessageField) &&
    !chromeAround(form.element);
  if (isForAccount) return { code: 'credentials', sideEffect: 'persistent' };
  return judgeSensitivity(page, form) ?? (outer && judgeSensitivity(page, factsFor(page, outer)));
}

function writeForm(page: Page, element: Element, optIn: OptIn): WriteForm | Verdict {
  const form = factsFor(page, element);
  const sensitivity = judgeOptedIn(page, form);
  if (sensitivity) return sensitivity;
  const candidates =
    submitButtons(form).length > 0
      ? submitButtons(form)
      : form.buttons.filter(({ wording }) => !mentions(wording.join(' '), 'reset')).reverse();
  const button = candidates.find((each) => page.tree.isRendered(each.element)) ?? candidates[0];
  const isCaptcha = (field: Field): boolean =>
    READING_MARKUP.captcha.test(
      `${fieldCode(field)} ${field.labels.join(' ').toLowerCase()} ${lineage(field.element, 3).map(codeOf).join(' ')}`,
    );
  const fields = form.fields.filter((field) => isUsable(page, field) && !isCaptcha(field));
  // A choice such as "Delete selected" makes the whole form as risky as it is.
  const commands = form.fields
    .flatMap((field) => [...field.labels, ...field.choices.slice(0, 60).map((choice) => choice.label)])
    .filter((label) => mentions(label, 'destroy'))
    .map((label) => commandIn(label));
  const { method } = requestOf(page.tree, form, button?.element);
  const byButton = effectOfSubmitting(page, form, button);
  const isBasket =
    mentions(button?.wording.join(' ') ?? '', 'collect', 'react') && byButton !== 'destructive_or_financial';
  const spends =
    !isBasket &&
    (isExactly(page.tree.heading(), 'spend') ||
      mentions([formLabel(form), ...(button?.wording ?? [])].join(' '), MOVES_MONEY));
  const sideEffect =
    worstOf([
      isBasket ? 'reversible_account' : byButton,
      method === 'delete' || spends ? 'destructive_or_financial' : undefined,
      ...commands,
    ]) ?? 'persistent';
  if (optIn.mode === 'confirm' && sideEffect === 'destructive_or_financial')
    return { code: 'critical_action', sideEffect };
  if (optIn.mode === 'confirm' && !form.isForm && !button)
    return invalid('There is no button in it to submit with. Widen for, or use mode="prepare".');
  return {
    name: optIn.name,
    label: button?.wording[0] ?? formLabel(form),
    description: optIn.description,
    properties: named(
      fields.slice(0, LIMITS.properties).map((field) => ({ field })),
      ['item'],
    ),
    grounds: [{ id: 'opted-in', reason: 'The owner opted in with <wcc-tool>' }],
    confidence: 1,
    form,
    button,
    sideEffect,
  };
}

/** The title of the card that a form is in: the nearest heading or link that no other matched form shares. */
function cardTitle(page: Page, element: Element, shared: Set<Element>): string {
  for (const card of lineage(element, 6)) {
    if (shared.has(card)) break;
    const title = [HEADINGS, 'a[href],th,strong,b', 'td']
      .flatMap((selector) => within(card, selector, 60))
      .map((each) => (page.tree.isShown(each) ? textOf(page.tree, each) : ''))
      .find(Boolean);
    if (title) return title;
  }
  return '';
}

export function judgeWrite(page: Page, elements: [Element, ...Element[]], optIn: OptIn): WriteTarget | Verdict {
  const mode = optIn.mode as WriteTarget['mode'];
  const shown =
    elements.length > 1
      ? elements.slice(0, LIMITS.controls).filter((element) => page.tree.isRendered(element))
      : elements;
  const first = writeForm(page, shown[0] ?? elements[0], optIn);
  if ('code' in first) return first;
  const routeOf = (element: Element): string | undefined => {
    const { url, method } = requestOf(page.tree, {
      ...first.form,
      element: first.form.isForm ? (within(element, 'form')[0] ?? element) : element,
    });
    const isId = (segment: string): boolean => /\d/.test(segment);
    return !url || url.origin === page.tree.url.origin
      ? `${method} ${url?.pathname
          .split('/')
          .map((segment) => (isId(segment) ? '' : segment))
          .join('/')}`
      : undefined;
  };
  if (shown.length < 2) return { ...first, mode };
  if (shown.some((element) => routeOf(element) === undefined || routeOf(element) !== routeOf(shown[0] as Element))) {
    return invalid(
      'Its for selector matches forms with different actions, or one on another origin. Narrow it, or use one <wcc-tool> for each.',
    );
  }
  const seen = new Set<Element>();
  const shared = new Set(
    shown.flatMap((element) => lineage(element, 6)).filter((near) => seen.has(near) || !seen.add(near)),
  );
  const cards = distinct(
    shown.map((element) => ({ element, label: cardTitle(page, element, shared) || 'Item', chosen: false })),
  );
  return {
    ...first,
    mode,
    items: cards.map(({ label, element }) => ({
      label,
      element,
      resolve: once(() => writeForm(page, element, optIn)),
    })),
  };
}
