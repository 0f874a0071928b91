import { parseAddress } from '../dom/address.js';
import { actionOf, formOf, inputType, methodOf } from '../dom/forms.js';
import { captionOf, codeOf, wordingOf } from '../dom/names.js';
import { attribute, matches, query, tagOf } from '../dom/node.js';
import { closest, contains, lineage } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { foldCode } from '../lexicon/match.js';
import type { Field } from './field.js';
import { MAIN, SEARCH_LANDMARKS } from './regions.js';

export interface Button {
  element: Element;
  wording: string[];
  /** The words of its name, id and classes. */
  code: string;
  submits: boolean;
}

/** A form, or controls that work together without one. */
export interface FormFacts {
  /** The form, or the nearest element around the controls. */
  element: Element;
  isForm: boolean;
  fields: Field[];
  buttons: Button[];
  caption: string;
  code: string;
  inSearchLandmark: boolean;
  /** Whether it wraps the whole page, as server-side form frameworks do. */
  wrapsPage: boolean;
}

export function buttonOf(view: View, element: Element): Button {
  const isNativeButton = /^(input|button)$/.test(tagOf(element));
  const icon = query(element, 'i,svg,img,span');
  return {
    element,
    wording: wordingOf(view, element),
    code: [
      foldCode(`${attribute(element, 'name')} ${attribute(element, 'src').replace(/.*\//, '')}`),
      codeOf(element),
      icon && codeOf(icon),
    ].join(' '),
    submits:
      isNativeButton && /^(submit|image)$/.test((element as HTMLButtonElement).type) && formOf(element) !== undefined,
  };
}

export function formFacts(view: View, element: Element, fields: Field[], buttons: Element[]): FormFacts {
  const isForm = tagOf(element) === 'form';
  const hasViewState = (): boolean =>
    Boolean(query(element, 'input[name=__VIEWSTATE]') && query(element, 'a[href] ~ a[href],li a[href]'));
  return {
    element,
    isForm,
    fields,
    buttons: buttons
      .filter((button) => inputType(button) !== 'reset' && !matches(button, '[type=reset],summary'))
      .slice(0, 30)
      .map((button) => buttonOf(view, button)),
    caption: captionOf(view, element),
    code: `${codeOf(element)} ${foldCode(attribute(element, 'name'))}`,
    inSearchLandmark: Boolean(closest(fields[0]?.element ?? element, SEARCH_LANDMARKS)),
    wrapsPage: isForm && (Boolean(query(element, MAIN)) || hasViewState()),
  };
}

/** A control outside any form, with the buttons that stand right beside it. */
export function boxAround(view: View, field: Field, buttons: Element[]): FormFacts {
  const around = lineage(field.element, 4).slice(1);
  const small = around.filter(
    (near) => !matches(near, `body,${MAIN}`) && Reflect.get(Element.prototype, 'childElementCount', near) <= 6,
  );
  const holder = small.find((near) => buttons.some((button) => contains(near, button)));
  const beside = holder
    ? buttons.filter((button) => contains(holder, button))
    : buttons.filter((button) => lineage(button, 2)[1] === around[0]);
  return formFacts(view, holder ?? small[0] ?? field.element, [field], beside);
}

/** Where, and by which method, a form goes when it is submitted with that button. */
export function requestOf(
  view: View,
  form: FormFacts,
  submitter?: Element,
): { method: string; action: string; url: URL | undefined } {
  if (!form.isForm) return { method: 'get', action: '', url: undefined };
  const action = actionOf(form.element, submitter);
  return {
    method: methodOf(form.element, submitter),
    action,
    url: action ? parseAddress(action, view.base) : view.url,
  };
}
