import type { Field } from '../controls/field.js';
import { parseAddress } from '../dom/address.js';
import { attribute, matches, query, tagOf } from '../dom/node.js';
import { foldCode } from '../lexicon/match.js';
import { actionOf, formOf, inputType, methodOf } from '../tree/forms.js';
import { wordingOf } from '../tree/names.js';
import type { PageTree } from '../tree/page-tree.js';
import { codeOf, isDisabled, MAIN } from '../tree/roles.js';
import {
  boxOf,
  childrenOf,
  closest,
  contains,
  groupOf,
  onlyChildOf,
  surroundings,
  wrappedBy,
} from '../tree/structure.js';
import { captionOf } from '../tree/titles.js';
import { SEARCH_LANDMARKS } from './regions.js';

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

/** The element that draws a button's icon, and its wrappers. */
export function iconOf(button: Element): Element[] {
  const icon = query(button, 'i,svg,img,span');
  return icon ? wrappedBy(icon) : [];
}

export function buttonOf(tree: PageTree, element: Element): Button {
  const isNativeButton = /^(input|button)$/.test(tagOf(element));
  const icon = iconOf(element);
  return {
    element,
    wording: wordingOf(tree, element),
    code: [
      foldCode(`${attribute(element, 'name')} ${attribute(element, 'src').replace(/.*\//, '')}`),
      codeOf(element),
      ...icon.map(codeOf),
    ].join(' '),
    submits:
      isNativeButton && /^(submit|image)$/.test((element as HTMLButtonElement).type) && formOf(element) !== undefined,
  };
}

/** A form that applies itself may keep a hidden, disabled button, so that Enter does nothing. */
export const isDummy = (tree: PageTree, button: Element): boolean => isDisabled(button) && !tree.isRendered(button);

export function formFacts(tree: PageTree, element: Element, fields: Field[], buttons: Element[]): FormFacts {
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
      .map((button) => buttonOf(tree, button)),
    caption: captionOf(tree, element),
    code: `${wrappedBy(element)
      .filter((inner) => inner === element || !isForm)
      .map(codeOf)
      .join(' ')} ${foldCode(attribute(element, 'name'))}`,
    inSearchLandmark: Boolean(closest(fields[0]?.element ?? element, SEARCH_LANDMARKS)),
    wrapsPage: isForm && (Boolean(query(element, MAIN)) || hasViewState()),
  };
}

/** A control outside any form, with the buttons that stand right beside it. */
export function boxAround(tree: PageTree, field: Field, buttons: Element[]): FormFacts {
  const groups = surroundings(field.element, 3).filter((near) => near !== field.element && !onlyChildOf(near));
  const small = groups.filter((near) => childrenOf(near, 7).length <= 6);
  const holder = small.find((near) => buttons.some((button) => contains(near, button)));
  const beside = buttons.filter((button) =>
    holder ? contains(holder, button) : groupOf(button) === groupOf(field.element),
  );
  const own = boxOf(holder ?? (boxOf(field.element) === field.element ? small[0] : undefined) ?? field.element);
  return formFacts(tree, own, [field], beside);
}

/** Where, and by which method, a form goes when it is submitted with that button. */
export function requestOf(
  tree: PageTree,
  form: FormFacts,
  submitter?: Element,
): { method: string; action: string; url: URL | undefined } {
  if (!form.isForm) return { method: 'get', action: '', url: undefined };
  const action = actionOf(form.element, submitter);
  return {
    method: methodOf(form.element, submitter),
    action,
    url: action ? parseAddress(action, tree.base) : tree.url,
  };
}
