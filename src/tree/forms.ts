import { attribute, hasAttribute, keyword, matches, query, referenced, tagOf } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, mentions } from '../lexicon/match.js';
import { closest, lineage } from './structure.js';

export type NativeControl = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The form that a control submits with, also from inside a custom element's shadow root. */
export function formOf(element: Element): HTMLFormElement | undefined {
  // A custom element's own `form` getter is the page's code, and may throw.
  const own = tagOf(element).includes('-') ? referenced(element, 'form')[0] : (element as Partial<NativeControl>).form;
  return own instanceof HTMLFormElement ? own : (closest(element, 'form') as HTMLFormElement | undefined);
}

export function controlsOf(form: Element, most?: number): HTMLInputElement[] {
  return Array.prototype.slice.call(
    Reflect.get(HTMLFormElement.prototype, 'elements', form),
    0,
    most,
  ) as HTMLInputElement[];
}

export const inputType = (element: Element): string =>
  tagOf(element) === 'input' ? (element as HTMLInputElement).type : tagOf(element);

const REQUEST_VERBS = ['post', 'put', 'patch', 'delete'];
const SCRIPTED_WRITE = REQUEST_VERBS.map((verb) => `[hx-${verb}],[data-hx-${verb}]`).join();
const METHOD_ATTRIBUTES = ['data-method', 'data-turbo-method', 'data-ajax-method', 'up-method'];

/** Whether markup tells a library to send something other than GET when this element is used. */
function declaresWrite(element: Element): boolean {
  return matches(element, SCRIPTED_WRITE) || METHOD_ATTRIBUTES.some((name) => !/^(get)?$/.test(keyword(element, name)));
}

/** The same, for an element whose events bubble to such markup. A form's own markup is about submitting it. */
export function triggersWrite(element: Element): boolean {
  return lineage(element).some(
    (near) =>
      declaresWrite(near) && (tagOf(near) !== 'form' || /change|input|key|click/.test(attribute(near, 'hx-trigger'))),
  );
}

export const overridden = (form: Element, submitter: Element | null | undefined, name: string): string =>
  submitter && hasAttribute(submitter, `form${name}`) ? attribute(submitter, `form${name}`) : attribute(form, name);

export const actionOf = (form: Element, submitter?: Element | null): string =>
  overridden(form, submitter, 'action').trim();

/** What submitting would send, by every means that markup has to say so. */
export function methodOf(form: Element, submitter?: Element | null): string {
  const override = query(form, 'input[name=_method i]');
  const tunnelled = override ? keyword(override, 'value') : '';
  if (tunnelled && tunnelled !== 'get') return tunnelled;
  if (declaresWrite(form) || (submitter && declaresWrite(submitter))) return 'post';
  return overridden(form, submitter, 'method').trim().toLowerCase() === 'post' ? 'post' : 'get';
}

/** Whether a control holds a credential or payment details. `label` is what the page calls it. */
export function secretIn(element: Element, label: string): 'credentials' | 'payment' | undefined {
  const autocomplete = keyword(element, 'autocomplete');
  const code = foldCode(`${attribute(element, 'name')} ${attribute(element, 'id')}`);
  const type = inputType(element);
  // A list of choices asks for a new password only to keep the browser's own suggestions away.
  const isRuse = autocomplete === 'new-password' && matches(element, '[role=combobox],[aria-autocomplete=list]');
  if (type === 'password' || (/password|one-time-code/.test(autocomplete) && !isRuse)) return 'credentials';
  if (/\bcc-/.test(autocomplete)) return 'payment';
  if (!/^(text|tel|number|textarea)$/.test(type)) return undefined;
  if (MARKUP.payment.test(`${code} ${foldCode(label)}`) || mentions(label, 'payment')) return 'payment';
  return MARKUP.secret.test(code) || mentions(label, 'secret') ? 'credentials' : undefined;
}
